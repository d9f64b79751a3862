"""What a panel draws with: a few shapes, in bulk, on any QPainter."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QPen, QPolygonF

from asnviz.panels.theme import Theme, font, qcolor


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.left + left, self.top + top, max(width, 1), max(height, 1))

    def part(self, left: float, top: float, width: float, height: float) -> "Box":
        """A box inside this one, in shares of it."""
        return Box(
            self.left + left * self.width, self.top + top * self.height, width * self.width, height * self.height
        )

    def square(self) -> "Box":
        side = min(self.width, self.height)
        return Box(self.middle[0] - side / 2, self.middle[1] - side / 2, side, side)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@lru_cache(maxsize=4096)
def _text_width(text: str, pixels: int, bold: bool) -> float:
    return QFontMetricsF(font(pixels, bold)).horizontalAdvance(text)


def each(values: Any, count: int, dtype: Any) -> np.ndarray:
    """One value for all shapes, or one each, as a plain array."""
    array = np.empty(count, dtype)
    array[:] = values
    return array


def _polygon(points: np.ndarray) -> QPolygonF:
    from pyqtgraph import functions  # slow to import, and the first frame does not need it

    polygon = functions.create_qpolygonf(len(points))
    functions.ndarray_from_qpolygonf(polygon)[:] = points
    return polygon


class Canvas:
    """Draws true vector shapes and real text. Lengths are in logical pixels; text sizes are in ``em``."""

    def __init__(self, painter: QPainter, theme: Theme, width: float, height: float, em: float) -> None:
        self.painter, self.theme, self.box, self.em = painter, theme, Box(0, 0, width, height), em
        hints = QPainter.RenderHint
        painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform | hints.LosslessImageRendering)

    @property
    def line(self) -> float:
        """The width of an ordinary line."""
        return max(self.em / 13, 0.9) * self.theme.line_weight

    def backdrop(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Draw what lies behind everything else, and stays the same for as long as ``key`` does."""
        draw()

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(QRectF(*box), Qt.ClipOperation.IntersectClip)
        try:
            yield
        finally:
            self.painter.restore()

    def _use(self, fill: int = 0, edge: int = 0, width: float = 1.0) -> None:
        # Never a cosmetic pen: other renderers would draw it too thin, or as a blot.
        style, cap, join = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
        self.painter.setPen(QPen(qcolor(edge), width, style, cap, join) if edge else Qt.PenStyle.NoPen)
        self.painter.setBrush(qcolor(fill) if fill else Qt.BrushStyle.NoBrush)

    def text_width(self, text: str, size: float = 1.0, bold: bool = False) -> float:
        return _text_width(text, round(size * self.em), bold)

    def text(
        self, x: float, y: float, text: str, align: float = 0.5, size: float = 1.0, colour: int = 0,
        bold: bool = False, upright: bool = False, room: float = 0, backing: int = 0,
    ) -> float:  # fmt: skip
        """One line, centred on y; ``align`` 0 starts at x and 1 ends there. It shrinks to fit ``room``.
        Returns its width."""
        pixels = round(size * self.em)
        width = _text_width(text, pixels, bold)
        if 0 < room < width:
            pixels = max(int(pixels * room / width), round(0.6 * pixels))
            if _text_width(text, pixels, bold) > room:
                text = QFontMetricsF(font(pixels, bold)).elidedText(text, Qt.TextElideMode.ElideRight, room)
            width = _text_width(text, pixels, bold)
        if backing:
            pad = 0.35 * pixels
            self.rectangle(
                Box(x - align * width - pad, y - 0.7 * pixels, width + 2 * pad, 1.4 * pixels), backing, 0, pad
            )
        painter = self.painter
        painter.setFont(font(pixels, bold))
        painter.setPen(qcolor(int(colour) or self.theme.ink))
        if upright:
            painter.save()
            painter.translate(x, y)
            painter.rotate(-90)
            painter.drawText(QPointF(-align * width, 0.36 * pixels), text)
            painter.restore()
        else:
            painter.drawText(QPointF(x - align * width, y + 0.36 * pixels), text)
        return width

    def wrapped(self, text: str, room: float, size: float = 1.0) -> list[str]:
        lines = [""]
        for word in text.split():
            if lines[-1] and self.text_width(f"{lines[-1]} {word}", size) > room:
                lines.append(word)
            else:
                lines[-1] = f"{lines[-1]} {word}".strip()
        return lines

    def paragraph(self, box: Box, text: str, size: float = 1.0, colour: int = 0, backing: int = 0) -> None:
        """Wrapped, and centred in the box."""
        lines = self.wrapped(text, box.width, size)
        x, y = box.middle
        for number, line in enumerate(lines):
            offset = (number - (len(lines) - 1) / 2) * 1.35 * size * self.em
            self.text(x, y + offset, line, size=size, colour=colour, room=box.width, backing=backing)

    def rectangle(self, box: Box, fill: int = 0, edge: int = 0, radius: float = 0, width: float = 0) -> None:
        self._use(int(fill), int(edge), width or self.line)
        if radius:
            self.painter.drawRoundedRect(QRectF(*box), radius, radius)
        else:
            self.painter.drawRect(QRectF(*box))

    def image(self, colours: np.ndarray, box: Box) -> None:
        """Stretch ``colours`` over the box; they are indexed [across, up]."""
        rows = np.ascontiguousarray(colours.T[::-1], np.uint32)
        image = QImage(rows.data, rows.shape[1], rows.shape[0], QImage.Format.Format_ARGB32)
        self.painter.drawImage(QRectF(*box), image.copy())

    def strokes(self, segments: Any, colours: Any, widths: Any) -> None:
        """Segments (n, 4), with round ends."""
        segments = np.asarray(segments, float).reshape(-1, 4)
        count = len(segments)
        styles = zip(each(colours, count, np.uint32).tolist(), each(widths, count, float).tolist(), strict=True)
        last = None
        for segment, style in zip(segments.tolist(), styles, strict=True):
            if style[1] > 0 and segment[:2] != segment[2:]:
                if style != last:
                    self._use(0, *(last := style))
                self.painter.drawLine(QLineF(*segment))

    def polyline(self, points: np.ndarray, colour: int, width: float) -> None:
        if len(points) > 1:
            self._use(0, int(colour), width)
            self.painter.drawPolyline(_polygon(points))

    def discs(self, centres: Any, radii: Any, colours: Any) -> None:
        centres = np.asarray(centres, float).reshape(-1, 2)
        count = len(centres)
        styles = zip(each(radii, count, float).tolist(), each(colours, count, np.uint32).tolist(), strict=True)
        for centre, (radius, colour) in zip(centres.tolist(), styles, strict=True):
            if radius > 0:
                self._use(colour)
                self.painter.drawEllipse(QPointF(*centre), radius, radius)

    def polygons(self, corners: np.ndarray, fills: Any, edges: Any) -> None:
        """Convex polygons (n, k, 2), back to front, with hairline edges. A fill is opaque, or 0 for none."""
        count = len(corners)
        styles = zip(each(fills, count, np.uint32).tolist(), each(edges, count, np.uint32).tolist(), strict=True)
        for points, (fill, edge) in zip(corners, styles, strict=True):
            self._use(fill, edge, max(0.8, self.em / 22))
            self.painter.drawPolygon(_polygon(points))

    def area(self, outline: np.ndarray, fill: int) -> None:
        """Any one shape, of any opacity."""
        self._use(int(fill))
        self.painter.drawPolygon(_polygon(outline))
