"""The payoff under the vector field: pale shading and contour lines."""

from typing import Any

import numpy as np

from asnviz.core.frame import Frame
from asnviz.panels import marks
from asnviz.panels.axes import Axes
from asnviz.panels.canvas import Canvas
from asnviz.panels.theme import mix
from asnviz.plane import kernel

STRENGTH = 0.42  # pale enough for any arrow to stand out
CELLS = 90


def draw_payoff(canvas: Canvas, axes: Axes, frame: Frame) -> None:
    theme = canvas.theme
    step = (axes.x.high - axes.x.low) / CELLS
    edges = np.linspace(axes.x.low, axes.x.high, CELLS + 1)
    tallest = max((abs(bump.height) for bump in frame.parameters.bumps), default=1) or 1
    if not theme.ink_only:
        middles = edges[:-1] + step / 2
        canvas.image(theme.signed(kernel.payoff_at(frame.constants, middles, middles) / tallest, STRENGTH), axes.box)
    z = kernel.payoff_at(frame.constants, edges, edges) / tallest
    for level in (0.1, 0.3, 0.5, 0.7, 0.9):
        for sign, hue in ((1, theme.warm), (-1, theme.cool)):
            ends = _contour(z - sign * level)
            if sign < 0:  # dashed, so that a pit reads without colour
                ends = ends[(ends[:, 0] // 1.5).sum(axis=1) % 2 == 0]
            ends = axes.x.low + step * ends
            colour = theme.rule if theme.ink_only else mix(theme.card, hue, 0.3 + 0.55 * level)
            canvas.strokes(axes.points(ends[..., 0], ends[..., 1]), colour, canvas.line)


def _contour(z: np.ndarray) -> np.ndarray:
    """Marching squares: the segments (n, 2, 2), in cells, along which z is zero."""
    above = z > 0
    sides = above[:-1, :-1].astype(int) + above[1:, :-1] + above[1:, 1:] + above[:-1, 1:]
    cells = np.argwhere(sides % 4 > 0)
    corners = cells[:, None] + np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    values = z[corners[..., 0], corners[..., 1]]
    cell, side = np.nonzero((values[:, :-1] > 0) != (values[:, 1:] > 0))  # two or four a cell
    share = values[cell, side] / (values[cell, side] - values[cell, side + 1])
    start, end = corners[cell, side], corners[cell, side + 1]
    return (start + share[:, None] * (end - start)).reshape(-1, 2, 2)


def draw_handles(canvas: Canvas, axes: Axes, bumps: Any, chosen: int) -> None:
    """For editing: a knob at each centre, and a ring at its width."""
    theme, em = canvas.theme, canvas.em
    turn = np.linspace(0, 2 * np.pi, 73)
    for number, bump in enumerate(bumps):
        colour = theme.accent if number == chosen else theme.ink
        ring = axes.points(bump.x1 + bump.width * np.cos(turn), bump.x2 + bump.width * np.sin(turn))
        marks.dashed(canvas, ring, colour, 1.6 * canvas.line)
        x, y = axes.point(bump.x1, bump.x2)
        marks.rings(canvas, (x, y), 0.95 * em, theme.card, 0.15 * em, colour)
        canvas.text(x, y, "+" if bump.height > 0 else "−", size=1.2, colour=theme.card, bold=True)
