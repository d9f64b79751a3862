"""A rectangle with a scale on each side."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from asnviz.core.notation import compact
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.theme import mix


def rounded_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten. A growing axis then changes seldom."""
    power = 10.0 ** math.floor(math.log10(max(value, 1e-9)))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= value * (1 - 1e-9))


class Scale(NamedTuple):
    low: float
    high: float
    label: str = ""
    log: bool = False
    suffix: str = ""
    ticks: tuple[float, ...] = ()  # chosen to fit, if none are given

    def share(self, values: Any) -> Any:
        if self.log:
            return np.log(np.maximum(values, self.low) / self.low) / math.log(self.high / self.low)
        return (values - self.low) / (self.high - self.low)

    def value(self, share: float) -> float:
        return self.low * (self.high / self.low) ** share if self.log else self.low + share * (self.high - self.low)

    def ticks_for(self, most: float) -> Sequence[float]:
        most = max(most, 1.5)
        if self.ticks:
            return self.ticks
        if self.log:
            first, last = math.ceil(math.log10(self.low)), math.floor(math.log10(self.high) + 1e-9)
            return [10.0**power for power in range(first, last + 1, max(math.ceil((last - first) / most), 1))]
        step = rounded_up((self.high - self.low) / most)
        return [n * step for n in range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)]


class Axes(NamedTuple):
    box: Box
    x: Scale
    y: Scale

    def points(self, xs: Any, ys: Any) -> np.ndarray:
        """(n, 2) in pixels."""
        points = np.empty((np.size(xs), 2))
        points[:, 0] = self.box.left + self.box.width * self.x.share(np.ravel(xs))
        points[:, 1] = self.box.bottom - self.box.height * self.y.share(np.ravel(ys))
        return points

    def point(self, x: float, y: float) -> tuple[float, float]:
        box = self.box
        return float(box.left + box.width * self.x.share(x)), float(box.bottom - box.height * self.y.share(y))

    def data(self, x: float, y: float) -> tuple[float, float]:
        box = self.box
        return self.x.value((x - box.left) / box.width), self.y.value((box.bottom - y) / box.height)

    def span(self, x_low: float, y_low: float, x_high: float, y_high: float) -> Box:
        (left, bottom), (right, top) = self.point(x_low, y_low), self.point(x_high, y_high)
        return Box(left, top, right - left, bottom - top)

    def draw(self, canvas: Canvas, grid: bool = True, x_numbers: bool = True) -> None:
        box, em, theme = self.box, canvas.em, canvas.theme
        faint = mix(theme.card, theme.rule, 0.45) if grid and not theme.ink_only else 0
        widest = 0.0
        for value in self.y.ticks_for(box.height / (2.0 * em)):
            y = self.point(self.x.low, value)[1]
            canvas.strokes(
                [(box.left, y, box.right, y), (box.left - 0.25 * em, y, box.left, y)], [faint, theme.muted], canvas.line
            )
            label = compact(value) + self.y.suffix
            widest = max(widest, canvas.text(box.left - 0.45 * em, y, label, 1, 0.85, theme.muted))
        for value in self.x.ticks_for(box.width / (3.8 * em)):
            x = self.point(value, self.y.low)[0]
            canvas.strokes(
                [(x, box.top, x, box.bottom), (x, box.bottom, x, box.bottom + 0.25 * em)],
                [faint, theme.muted],
                canvas.line,
            )
            if x_numbers:
                canvas.text(x, box.bottom + 0.9 * em, compact(value) + self.x.suffix, 0.5, 0.85, theme.muted)
        canvas.rectangle(box, edge=theme.rule)
        if self.x.label:
            canvas.text(box.middle[0], box.bottom + 2.0 * em, self.x.label, size=0.95, room=box.width + 2 * em)
        if self.y.label:
            x = max(box.left - widest - 1.3 * em, 0.9 * em)
            canvas.text(x, box.middle[1], self.y.label, size=0.95, upright=True, room=box.height + 0.5 * em)
