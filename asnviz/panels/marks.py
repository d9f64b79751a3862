"""Small things that several panels draw: arrows, dashes, weights, legends."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from asnviz.panels.canvas import Box, Canvas, each

Swatch = Callable[[float, float], None]  # draws a legend's sample, centred on (x, y)


def arrows(canvas: Canvas, tails: Any, tips: Any, colours: Any, width: float, head: float = 0) -> None:
    """A head is ``head`` long, or less on a short arrow."""
    tail, tip = (np.array(points, float, order="C").reshape(-1, 2).view(complex)[:, 0] for points in (tails, tips))
    length = np.maximum(np.abs(tip - tail), 1e-9)
    size = np.minimum(head or 4 * width, 0.6 * length)
    back = (tail - tip) * (size / length)
    canvas.strokes(np.column_stack([tail, tip + 0.8 * back]).view(float), colours, np.minimum(width, 0.45 * size))
    heads = np.column_stack([tip, tip + back * (1 + 0.42j), tip + back * (1 - 0.42j)])
    canvas.polygons(heads.view(float).reshape(-1, 3, 2), colours, colours)


def route(canvas: Canvas, points: Sequence[tuple[float, float]], colour: int, width: float) -> None:
    """A line with corners, and an arrowhead at its end."""
    canvas.polyline(np.array(points[:-1]), colour, width)
    arrows(canvas, points[-2], points[-1], colour, width, max(0.6 * canvas.em, 3.5 * width))


def dashed(canvas: Canvas, points: Any, colour: int, width: float, dash: float = 0.4) -> None:
    """``dash`` is in ems."""
    points = np.asarray(points, float)
    if len(points) < 2:
        return
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    period = max(dash * canvas.em + 2.5 * width, along[-1] / 2000)
    starts = np.arange(0, along[-1], period)
    ends = np.column_stack([starts, starts + period - 2.5 * width]).ravel()
    canvas.strokes(np.column_stack([np.interp(ends, along, points[:, d]) for d in (0, 1)]), colour, width)


def rings(canvas: Canvas, centres: Any, radii: Any, colours: Any, width: float, inside: Any = None) -> None:
    canvas.discs(centres, radii, colours)
    canvas.discs(centres, radii - width, canvas.theme.card if inside is None else inside)


def weights(canvas: Canvas, centres: np.ndarray, shares: np.ndarray, largest: float, colours: Any) -> None:
    """Anderson's notation: radius is magnitude, an open circle is positive and a filled disk negative.
    ``shares`` are of the weight that is drawn ``largest``."""
    radii = np.minimum(np.abs(shares), 1.0) * largest
    seen = radii > 0.3
    centres, radii, positive = centres[seen], radii[seen], shares[seen] > 0
    canvas.discs(centres, radii, each(colours, len(seen), np.uint32)[seen])
    rim = np.minimum(1.6 * canvas.line, 0.42 * radii[positive])
    canvas.discs(centres[positive], radii[positive] - rim, canvas.theme.card)


def situation(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """The marker of where things stand now: a target, clear on any background."""
    theme = canvas.theme
    radii = radius * np.array([1.25, 1.0, 0.68, 0.36])
    canvas.discs([(x, y)] * 4, radii, [theme.card, theme.ink, theme.card, theme.ink])


def outline(box: Box) -> np.ndarray:
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])


def legend(canvas: Canvas, box: Box, entries: Sequence[tuple[Swatch | None, str]], sample: float = 1.7) -> None:
    """Entries in a row, or in two if the box is tall enough and they need it. ``sample`` is in ems."""
    em = canvas.em
    needs = [sample * em * bool(swatch) + canvas.text_width(text, 0.85) + 0.9 * em for swatch, text in entries]
    split = len(entries)
    if sum(needs) > box.width and box.height > 2.2 * em:
        split = int(np.searchsorted(np.cumsum(needs), sum(needs) / 2)) + 1
    lines = [part for part in (range(split), range(split, len(entries))) if part]
    for number, part in enumerate(lines):
        total = sum(needs[i] for i in part)
        squeeze = min(1.0, box.width / total)
        x, y = (box.middle[0] - squeeze * (total - 0.9 * em) / 2, box.top + box.height * (number + 0.5) / len(lines))
        for i in part:
            swatch, text = entries[i]
            offset = sample * em * bool(swatch)
            if swatch:
                swatch(x + (sample - 0.35) * em / 2, y)
            canvas.text(x + offset, y, text, 0, 0.85, canvas.theme.muted, room=squeeze * needs[i] - offset - 0.3 * em)
            x += squeeze * needs[i]


def line_swatch(canvas: Canvas, colour: int, dash: float | None = None, weight: float = 2.0) -> Swatch:
    def draw(x: float, y: float) -> None:
        ends = np.array([(x - 0.65 * canvas.em, y), (x + 0.65 * canvas.em, y)])
        if dash is None:
            canvas.polyline(ends, colour, weight * canvas.line)
        else:
            dashed(canvas, ends, colour, weight * canvas.line, dash)

    return draw


def weight_entries(canvas: Canvas, radius: float) -> list[tuple[Swatch | None, str]]:
    """The legend of ``weights``."""

    def sample(sign: float) -> Swatch:
        return lambda x, y: weights(canvas, np.array([(x, y)]), np.array([sign]), radius, canvas.theme.ink)

    return [(sample(1), "positive"), (sample(-1), "negative")]


def colour_swatch(canvas: Canvas, colour: int) -> Swatch:
    side = 0.95 * canvas.em
    return lambda x, y: canvas.rectangle(Box(x - side / 2, y - side / 2, side, side), colour, canvas.theme.rule)
