"""GIF and MP4, drawn from the replay by the live panels."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from asnviz.core.errors import InputError
from asnviz.core.files import require_writable, write_atomically
from asnviz.core.playback import FOLLOWABLE
from asnviz.core.replay import Replay
from asnviz.core.scenario import MAX_STEPS, whole_number
from asnviz.panels import dashboard
from asnviz.panels.export import Sheet, format_of
from asnviz.panels.pixels import Surface

FORMATS = ("gif", "mp4")
MOST_FRAMES = 3000
MOST_GIF_PIXELS = 600_000_000  # over all frames: Pillow holds them until it writes, at a byte each
SEEK_STEPS = 200_000  # between calls of `progress`

Progress = Callable[[int, int], None]  # frames done, and of how many. It may raise, to cancel.


@dataclass(frozen=True)
class Film:
    sheet: Sheet
    run: Replay  # ours to move about
    first: int
    last: int
    frames: int = 150
    fps: int = 25
    rival: Replay | None = None

    @cached_property
    def steps(self) -> list[int]:
        whole_number("The first step", self.first, MAX_STEPS)
        whole_number("The last step", self.last, MAX_STEPS, low=self.first + 1)
        whole_number("The number of frames", self.frames, MOST_FRAMES, low=2)
        whole_number("The frame rate", self.fps, 50, low=1)
        return np.unique(np.linspace(self.first, self.last, self.frames).round().astype(np.int64)).tolist()


class _Camera:
    """Draws the sheet at any step, reusing each panel's backdrop."""

    def __init__(self, film: Film, waiting: Callable[[], None]) -> None:
        sheet = film.sheet
        self._film, self._waiting = film, waiting
        self._fast = (film.last - film.first) / (len(film.steps) - 1) * film.fps > FOLLOWABLE
        self._page = Surface(sheet.width // 2 * 2, sheet.height // 2 * 2)  # MP4 needs even sizes
        self._panels, self._boxes = sheet.panels(), sheet.boxes()
        self._surfaces = {name: Surface(box.width, box.height) for name, box in self._boxes.items()}

    def shoot(self, step: int) -> Image.Image:
        film = self._film
        for run in filter(None, (film.run, film.rival)):
            while run.step != step:
                run.seek(step, most=SEEK_STEPS)
                self._waiting()
        rival = film.rival.frame() if film.rival else None
        scene = replace(film.sheet.scene, frame=film.run.frame(), rival=rival, live=False, fast=self._fast)
        sheet = replace(film.sheet, scene=scene)
        with QPainter(self._page.image) as painter:
            sheet.draw_page(painter)
            for name, box in self._boxes.items():
                with self._surfaces[name].canvas(sheet.theme, sheet.em) as canvas:
                    self._panels[name].paint(canvas, dashboard.scene_for(name, scene))
                painter.drawImage(QPointF(box.left, box.top), self._surfaces[name].image)
        height, width = self._page.pixels.shape
        return Image.frombytes("RGB", (width, height), self._page.pixels.tobytes(), "raw", "BGRX")


def save(film: Film, path: str | Path, progress: Progress = lambda done, total: None) -> None:
    ending, steps, done = format_of(path, FORMATS), film.steps, 0
    if ending == "gif" and len(steps) * film.sheet.width * film.sheet.height > MOST_GIF_PIXELS:
        raise InputError("That is too large for a GIF; use fewer frames, a smaller size, or MP4.")
    require_writable(path)
    camera = _Camera(film, lambda: progress(done, len(steps)))

    def pictures() -> Iterator[Image.Image]:
        nonlocal done
        for step in steps:
            yield camera.shoot(step)
            done += 1
            progress(done, len(steps))

    file = io.BytesIO()  # the encoders would bury a full disk under errors of their own
    if ending == "gif":
        _write_gif(file, film, [camera.shoot(steps[n * (len(steps) - 1) // 3]) for n in (1, 2, 3)], pictures())
    else:
        _write_mp4(file, film, pictures())
    write_atomically(path, file.getvalue())


def _write_gif(file: BinaryIO, film: Film, samples: list[Image.Image], pictures: Iterator[Image.Image]) -> None:
    # One palette for all frames is many times quicker than one each, and does not flicker.
    strip = Image.fromarray(np.concatenate([np.asarray(sample) for sample in samples]))
    palette = Image.new("P", (1, 1))
    shading, details = strip.quantize(127, Image.Quantize.MEDIANCUT), strip.quantize(127, Image.Quantize.FASTOCTREE)
    palette.putpalette([255, 255, 255, *(shading.getpalette() or [])[:381], *(details.getpalette() or [])[:381]])
    frames = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    durations = [round(100 / film.fps) * 10] * (len(film.steps) - 1) + [1500]  # ms; it rests on the last
    next(frames).save(
        file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0, optimize=True,
        comment=film.sheet.description,
    )  # fmt: skip


def _write_mp4(file: BinaryIO, film: Film, pictures: Iterator[Image.Image]) -> None:
    try:
        import av
    except ImportError:
        raise InputError('MP4 needs an extra: run  pip install ".[mp4]"  in the asnviz folder, or use .gif.') from None
    with av.open(file, "w", format="mp4") as container:
        container.metadata["comment"] = film.sheet.description
        stream = container.add_stream("h264", rate=film.fps, options={"crf": "20", "preset": "veryfast"})
        stream.width, stream.height, stream.pix_fmt = (film.sheet.width // 2 * 2, film.sheet.height // 2 * 2, "yuv420p")
        for picture in pictures:
            container.mux(stream.encode(av.VideoFrame.from_image(picture)))
        container.mux(stream.encode())
