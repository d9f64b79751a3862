"""A Canvas on pixels in memory, for the screen and for video: the same picture, many times sooner."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from PySide6.QtGui import QImage, QPainter

from asnviz.panels import raster
from asnviz.panels.canvas import Box, Canvas, each
from asnviz.panels.theme import Theme


class Surface:
    """Pixels that last from frame to frame, with a copy of the backdrop."""

    def __init__(self, width: float, height: float, ratio: float = 1.0) -> None:
        self.size = (width, height, ratio)
        self.pixels = np.zeros((max(round(height * ratio), 1), max(round(width * ratio), 1)), np.uint32)
        self.image = QImage(self.pixels.data, self.pixels.shape[1], self.pixels.shape[0], QImage.Format.Format_RGB32)
        self.image.setDevicePixelRatio(ratio)
        self.backdrop = self.pixels[:0]
        self.backdrop_key: Hashable = None

    @contextmanager
    def canvas(self, theme: Theme, em: float) -> Iterator["PixelCanvas"]:
        with QPainter(self.image) as painter:
            yield PixelCanvas(painter, theme, em, self)


class PixelCanvas(Canvas):
    def __init__(self, painter: QPainter, theme: Theme, em: float, surface: Surface) -> None:
        width, height, ratio = surface.size
        super().__init__(painter, theme, width, height, em)
        self._surface, self._ratio = surface, float(ratio)
        self._clip = (0, 0, surface.pixels.shape[1], surface.pixels.shape[0])

    def backdrop(self, key: Hashable, draw: Callable[[], None]) -> None:
        surface, key = self._surface, (key, self.theme, self.em)
        if key == surface.backdrop_key:
            np.copyto(surface.pixels, surface.backdrop)
        else:
            surface.pixels.fill(self.theme.page)
            draw()
            surface.backdrop, surface.backdrop_key = surface.pixels.copy(), key

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer = self._clip
        left, top, right, bottom = (round(edge * self._ratio) for edge in (box.left, box.top, box.right, box.bottom))
        self._clip = (
            max(left, outer[0]),
            max(top, outer[1]),
            max(min(right, outer[2]), 0),
            max(min(bottom, outer[3]), 0),
        )
        try:
            with super().clipped(box):
                yield
        finally:
            self._clip = outer

    def strokes(self, segments: Any, colours: Any, widths: Any) -> None:
        segments = np.array(segments, float, order="C").reshape(-1, 4)
        count = len(segments)
        widths, colours = each(widths, count, float), each(colours, count, np.uint32)
        raster.strokes(self._surface.pixels, self._clip, self._ratio, segments, widths, colours)

    def polyline(self, points: np.ndarray, colour: int, width: float) -> None:
        self.strokes(np.concatenate([points[:-1], points[1:]], axis=1), colour, width)

    def discs(self, centres: Any, radii: Any, colours: Any) -> None:
        centres = np.asarray(centres, float).reshape(-1, 2)
        self.strokes(np.concatenate([centres, centres], axis=1), colours, 2 * radii)

    def polygons(self, corners: np.ndarray, fills: Any, edges: Any) -> None:
        fills, edges = each(fills, len(corners), np.uint32), each(edges, len(corners), np.uint32)
        corners = np.ascontiguousarray(corners, float)
        raster.polygons(self._surface.pixels, self._clip, self._ratio, corners, fills, edges)
