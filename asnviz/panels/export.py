"""Panels as PNG, SVG, PDF or CSV. Every file says which run it shows."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from xml.sax.saxutils import escape

from PySide6.QtCore import QBuffer, QCoreApplication, QIODevice, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from asnviz.catalog import PNG_KEY
from asnviz.core.errors import InputError, unknown
from asnviz.core.files import csv_bytes, write_atomically
from asnviz.panels import dashboard
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.theme import FAMILY, STYLES, Theme, load_fonts, qcolor

FORMATS = ("png", "svg", "pdf", "csv")
SMALLEST, LARGEST, MOST_PIXELS = 200, 8000, 64_000_000
DPI = 96  # Qt's logical pixel; SVG and PDF agree with PNG only at this resolution


def start_qt() -> None:
    """Drawing needs an application and fonts, but no display."""
    if QCoreApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        globals()["_application"] = QGuiApplication(["asnviz"])
    load_fonts()


def style_named(name: str) -> Theme:
    if name not in STYLES:
        raise unknown("style", name, STYLES)
    return STYLES[name]


def natural_size(world: str, names: tuple[str, ...]) -> tuple[int, int]:
    if len(names) > 1:
        return 1600, 900
    shape = dashboard.make_panel(world, names[0]).shape
    return (1200, round(1200 / shape) + 30) if shape > 1.4 else (round(840 * shape), 870)


@dataclass(frozen=True)
class Sheet:
    """Some panels, laid out on a page above a caption."""

    scene: Scene
    names: tuple[str, ...]
    theme: Theme
    width: int
    height: int
    scale: float = 1.0  # of a PNG: pixels to each logical pixel
    heading: str = ""  # the caption starts with this, or with the scenario's title

    def __post_init__(self) -> None:
        if not (SMALLEST <= self.width <= LARGEST and SMALLEST <= self.height <= LARGEST):
            raise InputError(f"The width and height should each be from {SMALLEST} to {LARGEST:,}.")
        if not 0.25 <= self.scale <= 8 or self.width * self.height * self.scale**2 > MOST_PIXELS:
            raise InputError(f"The scale should be from 0.25 to 8, and give at most {MOST_PIXELS // 10**6} megapixels.")

    @property
    def em(self) -> float:
        if len(self.names) > 1:
            return self.theme.type_size * min(self.width / 108, self.height / 61) * (1.4 if len(self.names) == 2 else 1)
        return self.theme.type_size * (self.width * self.height) ** 0.5 / 48

    @property
    def caption(self) -> str:
        frame, study = self.scene.frame, self.scene.study
        facts = [self.heading or frame.scenario.title]
        if study:
            seeds = [member.scenario.seed for group in study.groups for member in group.members]
            facts += [f"seeds {min(seeds)} to {max(seeds)}"] if seeds else []
        else:
            facts += [f"seed {frame.scenario.seed}", frame.status if len(self.names) > 2 else f"step {frame.step:,}"]
        return "  ·  ".join(facts)

    @property
    def description(self) -> str:
        frame = self.scene.frame
        run = {"experiment": frame.scenario.name, "seed": frame.scenario.seed, "step": frame.step}
        return json.dumps(run | {"parameters": frame.parameters.values()})

    def boxes(self) -> dict[str, Box]:
        page = Box(0, 0, self.width, self.height).inset(bottom=round(1.6 * self.em))
        return dashboard.arrange(self.scene.frame.world.name, self.names, page, 0.3 * self.em)

    def panels(self) -> dict[str, Panel]:
        return {name: dashboard.make_panel(self.scene.frame.world.name, name) for name in self.names}

    def draw_page(self, painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, self.width, self.height), qcolor(self.theme.page))
        canvas, em = Canvas(painter, self.theme, self.width, self.height, self.em), self.em
        canvas.text(
            0.8 * em, self.height - 0.9 * em, self.caption, 0, 0.75, self.theme.muted, room=self.width - 1.6 * em
        )

    def draw(self, device: QPaintDevice) -> None:
        panels = self.panels()
        with QPainter(device) as painter:
            self.draw_page(painter)
            for name, box in self.boxes().items():
                painter.save()
                painter.translate(box.left, box.top)
                canvas = Canvas(painter, self.theme, box.width, box.height, self.em)
                panels[name].paint(canvas, replace(dashboard.scene_for(name, self.scene), live=False))
                painter.restore()

    def image(self) -> QImage:
        image = QImage(round(self.width * self.scale), round(self.height * self.scale), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(self.scale)
        self.draw(image)
        image.setDevicePixelRatio(1)
        return image


def _buffered(write: Callable[[QBuffer], object]) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    write(buffer)
    return bytes(buffer.data().data())


def png(sheet: Sheet, run_json: str = "") -> bytes:
    image = sheet.image()
    image.setDotsPerMeterX(round(DPI * sheet.scale / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    image.setText("Description", sheet.description)
    if run_json:
        image.setText(PNG_KEY, run_json)
    return _buffered(lambda buffer: image.save(buffer, "PNG", 75))  # type: ignore[call-overload]


def svg(sheet: Sheet) -> bytes:
    def write(buffer: QBuffer) -> None:
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setOutputDevice(buffer)
        generator.setResolution(DPI)
        generator.setSize(QSize(sheet.width, sheet.height))
        generator.setViewBox(QRect(0, 0, sheet.width, sheet.height))
        generator.setTitle(sheet.caption)
        generator.setDescription(sheet.description)
        sheet.draw(generator)

    # Verdana has nearly the same widths, for a viewer without DejaVu.
    return _buffered(write).replace(
        f'font-family="{FAMILY}"'.encode(), b'font-family="DejaVu Sans, Verdana, sans-serif"'
    )


def pdf(sheet: Sheet) -> bytes:
    def write(buffer: QBuffer) -> None:
        writer = QPdfWriter(buffer)
        writer.setResolution(DPI)
        points = QSizeF(sheet.width, sheet.height) * 72 / DPI
        writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        writer.setTitle(sheet.caption)
        writer.setCreator("asnviz")
        writer.setDocumentXmpMetadata(_xmp(sheet.description))
        sheet.draw(writer)

    return _buffered(write)


def _xmp(description: str) -> bytes:
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:description><rdf:Alt>'
        f'<rdf:li xml:lang="x-default">{escape(description)}</rdf:li>'
        "</rdf:Alt></dc:description></rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def csv(sheet: Sheet) -> bytes:
    """One row a value. The last columns name the run, and the parameters that are not the defaults."""
    if len({name.rpartition(":")[2] for name in sheet.names}) > 1:
        raise InputError("A CSV file holds the numbers of one panel; choose which.")
    rows = []
    for name, panel in sheet.panels().items():
        scene = dashboard.scene_for(name, sheet.scene)
        frame, columns = scene.frame, panel.table(scene)
        source = {
            "experiment": frame.scenario.name,
            "seed": frame.scenario.seed,
            "at_step": frame.step,
            "parameters": frame.parameters.changes_as_json(),
        }
        rows += [dict(zip(columns, row, strict=True)) | source for row in zip(*columns.values(), strict=True)]
    if not rows:
        raise InputError("That panel has no numbers yet; run it first.")
    return csv_bytes(rows)


def format_of(path: str | Path, formats: tuple[str, ...] = FORMATS) -> str:
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in formats:
        raise InputError(f"{path}: The ending picks the format; use {', '.join('.' + f for f in formats)}.")
    return ending


def save(sheet: Sheet, path: str | Path, run_json: Callable[[], str] = str) -> None:
    """A PNG carries ``run_json()``, so that opening it restores the run."""
    ending = format_of(path)
    data = png(sheet, run_json()) if ending == "png" else {"svg": svg, "pdf": pdf, "csv": csv}[ending](sheet)
    write_atomically(path, data)
