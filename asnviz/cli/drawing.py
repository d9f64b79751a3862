"""`figure` and `video`. They need no display."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from asnviz.cli.options import Output, Seed, Settings, ViewOptions, changes_from, progress
from asnviz.cli.running import run_to

if TYPE_CHECKING:
    from asnviz.panels.export import Sheet

Style = Annotated[str, Parameter(help="slide, print or 1982.")]
Size = Annotated[str | None, Parameter(help="WIDTHxHEIGHT, such as 1600x900.")]
Panels = Annotated[
    tuple[str, ...],
    Parameter(
        name="--panel",
        negative="",
        help="field, surfaces, weights, cart, strips, regions, curves or diagram. All of them if not given.",
    ),
]


def _resized(sheet: "Sheet", size: str | None, view: tuple[str, ...], scale: float = 1.0) -> "Sheet":
    from asnviz.core.errors import InputError, brief

    try:
        width, height = map(int, size.lower().replace("×", "x").split("x")) if size else (sheet.width, sheet.height)
    except ValueError:
        raise InputError(f"--size takes WIDTHxHEIGHT, such as 1600x900, not {brief(size)}.") from None
    scene = replace(sheet.scene, view=sheet.scene.view.changed(changes_from(view, "--view")))
    return replace(sheet, scene=scene, width=width, height=height, scale=scale)


def _sheet(run: Any, panels: tuple[str, ...], style: str) -> "Sheet":
    from asnviz.panels import export
    from asnviz.panels.panel import Scene
    from asnviz.view import DASHBOARDS, check_panels

    world = run.world.name
    names = tuple(dict.fromkeys(name for name in panels if name != "all")) or DASHBOARDS[world]
    check_panels(world, names)
    return export.Sheet(Scene(run.frame()), names, export.style_named(style), *export.natural_size(world, names))


def figure(
    source: str | None = None, /, *, output: Output, panels: Panels = (),
    every: Annotated[bool, Parameter(name="--all", negative="")] = False, format: str | None = None,
    style: Style = "slide", size: Size = None, scale: float = 1.5, seed: Seed = None, steps: int | None = None,
    settings: Settings = (), view: ViewOptions = (),
) -> None:  # fmt: skip
    """Draw a figure of the papers, all of them, or panels of any run.

    Parameters
    ----------
    source
        A figure (anderson-1 to anderson-38, marriott-1 to marriott-5), an experiment or a file.
    output
        A .png, .svg, .pdf or .csv file; with --all, a folder.
    every
        Draw all 43 figures.
    format
        With --all: png (the default), svg or pdf.
    scale
        A PNG's pixels for each unit of its size.
    steps
        Make this many steps first. Without it, the source's end or saved step is drawn.
    """
    from asnviz import figures
    from asnviz.core import files
    from asnviz.core.errors import InputError, unknown
    from asnviz.panels import export, gallery

    if every == (source is not None):
        raise InputError("Give either a figure, an experiment or a file to draw, or --all.")
    export.start_qt()
    theme = export.style_named(style)
    if source is None:
        if format not in (None, "png", "svg", "pdf"):
            raise unknown("format", format, ("png", "svg", "pdf"))
        files.make_folder(output)
        jobs = {name: str(Path(output, f"{name}.{format or 'png'}")) for name in figures.FIGURES}
    else:
        if format not in (None, export.format_of(output)):
            raise InputError(f"--format {format} disagrees with the ending of {output}.")
        jobs = {source: output}
    with progress("Drawing") as report:
        for done, (name, path) in enumerate(jobs.items()):
            report(done, len(jobs))
            files.require_writable(path)
            if figures.looks_like_figure(name):
                if panels or steps is not None:
                    raise InputError("A paper's figure has its own panel and step; name its experiment instead.")
                scene, run = gallery.stage(name, seed, changes_from(settings))
                sheet = gallery.sheet(name, scene, theme)
            else:
                run = run_to(name, seed, steps, settings)
                sheet = _sheet(run, panels, style)
            export.save(_resized(sheet, size, view, scale), path, run.to_json)
    print(f"Wrote {len(jobs)} figures to {output}" if every else f"Wrote {output}")


def video(
    source: str, /, *, output: Output, panels: Panels = (), first: int = 0, last: int | None = None,
    frames: int = 150, fps: int = 25, style: Style = "slide", size: Size = None, seed: Seed = None,
    settings: Settings = (), view: ViewOptions = (),
) -> None:  # fmt: skip
    """Film a run as a GIF or an MP4.

    Parameters
    ----------
    source
        An experiment's name or a file.
    output
        A .gif or .mp4 file.
    first
        The step to start at.
    last
        The step to end at. Without it, the source's end or saved step.
    frames
        How many pictures, evenly spaced; never more than one a step.
    fps
        Pictures a second.
    """
    from asnviz.core import files
    from asnviz.panels import export
    from asnviz.panels import video as videos

    export.format_of(output, videos.FORMATS)
    files.require_writable(output)
    export.start_qt()
    run = run_to(source, seed, None if last is None else 0, settings)
    sheet = _sheet(run, panels, style)
    sheet = _resized(sheet, size or f"{sheet.width * 4 // 5}x{sheet.height * 4 // 5}", view)
    with progress("Filming") as report:
        videos.save(videos.Film(sheet, run, first, run.step if last is None else last, frames, fps), output, report)
    print(f"Wrote {output}")
