"""Strip charts of the cart-pole's last five seconds."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from asnviz.cartpole import measures
from asnviz.cartpole.explain import SHOWN_UNITS
from asnviz.cartpole.state import COORDINATES, DT, RECENT_STEPS
from asnviz.core import records
from asnviz.panels.axes import Axes, Scale
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.theme import faded

CHARTS = (  # the label, the column of `recent`, its factor, and the scale
    ("angle θ (°)", 2, SHOWN_UNITS[2], Scale(-14, 14, ticks=(-12, 12))),
    ("prediction p", 4, 1.0, Scale(-1.1, 0.1, ticks=(-1, 0))),
    ("position x (m)", 0, 1.0, Scale(-2.8, 2.8, ticks=(-2.4, 2.4))),
    ("reinforcement r̂", 5, 1.0, Scale(-1.15, 1.15, ticks=(-1, 1))),
)


class StripsPanel(Panel):
    name = "strips"
    room = (28.0, 12.5)
    calm = True
    shape = 2.0

    def title(self, scene: Scene) -> str:
        return "Snapshots of five seconds" if scene.fast else "The last five seconds"

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        em, time = canvas.em, Scale(-RECENT_STEPS * DT, 0, suffix=" s")
        box = box.inset(bottom=1.3 * em)
        cells = [
            box.part(n % 2 / 2, n // 2 / 2, 0.5, 0.5).inset(2.6 * em, 1.1 * em, 0.4 * em, 0.2 * em) for n in range(4)
        ]
        self._charts = [Axes(cell, time, chart[3]) for cell, chart in zip(cells, CHARTS, strict=True)]
        return ()

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        for number, (axes, (label, *_)) in enumerate(zip(self._charts, CHARTS, strict=True)):
            axes.draw(canvas, x_numbers=number >= 2)
            canvas.strokes([*axes.point(axes.x.low, 0), *axes.point(0, 0)], canvas.theme.rule, canvas.line)
            canvas.text(axes.box.left, axes.box.top - 0.6 * canvas.em, label, 0, 0.85)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        theme, recent = canvas.theme, records.newest(scene.frame.state["recent"], scene.frame.step)
        times, ended = (np.arange(len(recent)) + 1 - len(recent)) * DT, recent[:, 6]
        failures = np.flatnonzero(measures.is_failure(ended))
        for axes, (_, column, factor, scale) in zip(self._charts, CHARTS, strict=True):
            points = axes.points(times, np.minimum(np.maximum(recent[:, column] * factor, scale.low), scale.high))
            posts = np.empty((len(failures), 4))
            posts[:, 0::2], posts[:, 1::2] = points[failures, :1], (axes.box.top, axes.box.bottom)
            canvas.strokes(posts, faded(theme.danger, 0.5), canvas.line)
            segments = np.concatenate([points[:-1], points[1:]], axis=1)[ended[:-1] == 0]
            canvas.strokes(segments, theme.accent if column < 4 else theme.ink, 1.4 * canvas.line)

    def tooltip(self, scene: Scene, x: float, y: float) -> str:
        return "An upright line marks a failure."

    def table(self, scene: Scene) -> dict[str, Any]:
        step = scene.frame.step
        recent = records.newest(scene.frame.state["recent"], step)
        names = (*COORDINATES, "prediction", "reinforcement")
        return {"step": np.arange(step - len(recent), step) + 1} | dict(zip(names, recent.T, strict=False))
