import csv
import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import av
import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageFilter

import asnviz
from asnviz import catalog, figures
from asnviz.panels import export, video
from asnviz.panels.panel import Scene
from asnviz.panels.theme import FAMILY, STYLES
from asnviz.view import DASHBOARDS, View

pytestmark = pytest.mark.usefixtures("fonts")


def sheet_of(experiment, style="slide", **view):
    run = asnviz.Run(experiment)
    run.advance(2000)
    scene = Scene(run.frame(), View().changed(view))
    return export.Sheet(scene, DASHBOARDS[run.world.name], STYLES[style], 1280, 720), run


def difference(first, second):
    """The share of pixels that differ plainly, once antialiasing is blurred away."""
    a, b = (np.asarray(image.convert("RGB").filter(ImageFilter.GaussianBlur(1.5)), int) for image in (first, second))
    return (np.abs(a - b).max(axis=2) > 48).mean()


@pytest.mark.parametrize(("experiment", "style"), [("exp4", "slide"), ("exp4", "1982"), ("eucart", "print")])
def test_other_renderers_draw_the_svg_and_pdf_like_the_png(experiment, style):
    sheet, _ = sheet_of(experiment, style)
    png = Image.open(io.BytesIO(export.png(sheet)))
    assert difference(png, Image.new("RGB", png.size, "white")) > 0.03

    svg = export.svg(sheet).decode()
    fonts = [str(path) for path in (catalog.RESOURCES / "fonts").glob("*.ttf")]
    drawn = resvg_py.svg_to_bytes(
        svg_string=svg,
        width=1280,
        height=720,
        dpi=96,
        font_files=fonts,
        sans_serif_family=FAMILY,
        skip_system_fonts=True,
    )
    assert difference(png, Image.open(io.BytesIO(bytes(drawn)))) < 0.002
    texts = [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]
    assert sheet.caption in texts
    assert svg.count("<image") == (experiment == "exp4" and style != "1982")  # only the payoff's shading

    page = pypdfium2.PdfDocument(export.pdf(sheet))[0]
    assert difference(png, page.render(scale=96 / 72).to_pil().resize(png.size)) < 0.002
    assert "step 2,000" in page.get_textpage().get_text_range()


@pytest.mark.parametrize("experiment", ["exp4", "eucart", "soft"])
def test_the_screens_rasteriser_agrees_with_the_vector_picture(experiment):
    sheet, run = sheet_of(experiment)
    on_screen = video._Camera(video.Film(sheet, run, 1999, 2000), int).shoot(2000)
    assert difference(on_screen, Image.open(io.BytesIO(export.png(sheet)))) < 0.002


def test_a_title_stays_text():
    sheet, _ = sheet_of("exp1")
    title = '<script>alert("é")</script> & 日本語'
    root = ElementTree.fromstring(export.svg(replace(sheet, heading=title)))
    assert not list(root.iter("{http://www.w3.org/2000/svg}script"))
    assert any((element.text or "").startswith(title) for element in root.iter())


def test_an_exported_png_restores_its_run(tmp_path, cli):
    assert cli("figure", "exp2", "--seed", 5, "--steps", 321, "--panel", "field", "-o", tmp_path / "f.png")[0] == 0
    run = asnviz.Run("exp2", seed=5)
    run.advance(321)
    assert asnviz.Run(tmp_path / "f.png").to_json() == run.to_json()
    assert json.loads(Image.open(tmp_path / "f.png").info["Description"])["seed"] == 5


def test_csv_holds_the_numbers_behind_the_plot():
    sheet, run = sheet_of("exp4")
    rows = list(csv.DictReader(io.StringIO(export.csv(replace(sheet, names=("weights",))).decode())))
    w1 = [float(row["weight"]) for row in rows if row["matrix"] == "w1"]
    assert (np.reshape(w1, (12, 9)) == run.state.w1).all() and rows[0]["seed"] == str(run.seed)


@pytest.mark.parametrize("ending", ["png", "svg", "pdf"])
def test_all_43_figures(tmp_path, cli, ending):
    assert cli("figure", "--all", "-o", tmp_path / "all", "--format", ending, "--scale", 0.5)[0] == 0
    written = {path.stem: path.read_bytes() for path in (tmp_path / "all").iterdir()}
    assert written.keys() == figures.FIGURES.keys() and len(set(written.values())) == 43


def test_videos_have_their_frames_and_move(tmp_path, cli):
    for name in ("v.gif", "v.mp4"):
        arguments = ("--panel", "field", "--frames", 12, "--size", "301x301", "-o", tmp_path / name)
        assert cli("video", "section7", *arguments)[0] == 0
    assert Image.open(tmp_path / "v.gif").n_frames == 12
    with av.open(str(tmp_path / "v.mp4")) as film:
        pictures = [frame.to_image() for frame in film.decode(video=0)]
    assert len(pictures) == 12 and difference(pictures[0], pictures[-1]) > 0.005


@pytest.mark.parametrize("name", ["v.gif", "v.mp4"])
def test_a_cancelled_video_leaves_the_old_file(tmp_path, name):
    def cancel(done, total):
        if done == 3:
            raise KeyboardInterrupt

    (tmp_path / name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        video.save(video.Film(*sheet_of("exp1"), 0, 100), tmp_path / name, cancel)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
