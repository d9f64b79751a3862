"""Learning curves: the plane's uphill share by step, and the cart-pole's trial length and nodes by trial."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from asnviz.core import records
from asnviz.core.frame import Frame
from asnviz.core.summary import binned
from asnviz.panels import marks
from asnviz.panels.axes import Axes, Scale, rounded_up
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.theme import mix

LINEAR_STEPS = 20_000  # past this, and past the schedule, a linear axis would squeeze the learning out of sight


def _thinned(points: np.ndarray) -> np.ndarray:
    """Without the points that fall on the same spot as another."""
    if len(points) < 600:
        return points
    spots = (points / 2).astype(np.int64)
    return points[np.sort(np.unique(spots[:, 0] << 20 | spots[:, 1], return_index=True)[1])]


def _frames(scene: Scene) -> list[Frame]:
    return [frame for frame in (scene.ghost, scene.rival, scene.frame) if frame]


class UphillPanel(Panel):
    name = "curves"
    room = (15.0, 12.0)
    shape = 1.6

    def title(self, scene: Scene) -> str:
        return "Arrows uphill"

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        em, planned = canvas.em, scene.frame.scenario.steps or 0
        furthest = max(frame.reached for frame in _frames(scene))
        end = planned if furthest <= planned else rounded_up(furthest)
        steps = (
            Scale(1, end, "step (log scale)", log=True) if end > max(planned, LINEAR_STEPS) else Scale(0, end, "step")
        )
        self._legend = Box(box.left, box.bottom - 1.3 * em, box.width, 1.3 * em)
        self.axes = Axes(box.inset(2.9 * em, 0.5 * em, 0.6 * em, 3.9 * em), steps, Scale(0, 100, suffix="%"))
        return self.axes, scene.ghost is None

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        theme = canvas.theme
        self.axes.draw(canvas)
        entries: list[tuple[marks.Swatch | None, str]] = [
            (lambda x, y: self._flags(canvas, np.array([x]), y + 0.3 * canvas.em, theme.muted), "a recruit")
        ]
        if scene.ghost:
            entries.append((marks.line_swatch(canvas, theme.muted, 0.3, 1.5), "ghost"))
        marks.legend(canvas, self._legend, entries)

    def _flags(self, canvas: Canvas, xs: np.ndarray, y: float, colours: Any) -> None:
        shape = canvas.em * np.array([(-0.33, 0), (0.33, 0), (0, -0.65)])
        canvas.polygons(np.column_stack([xs, np.full(len(xs), y)])[:, None] + shape, colours, colours)

    def _points(self, frame: Frame) -> np.ndarray:
        return self.axes.points(frame.curve["step"], 100 * frame.curve["uphill_share"])

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        theme, state = canvas.theme, scene.frame.state
        if scene.ghost:
            marks.dashed(canvas, self._points(scene.ghost), theme.muted, 1.5 * canvas.line, 0.3)
        steps, elements = records.newest(state["recruited_at"], int(state["recruitments"]), 64).T
        colours = theme.element_colours(64)[elements % 64]
        self._flags(canvas, self.axes.points(steps, 0 * steps)[:, 0], self.axes.box.bottom, colours)
        points = self._points(scene.frame)
        canvas.polyline(points, theme.accent, 2 * canvas.line)
        marks.rings(canvas, points[-1], 0.4 * canvas.em, theme.card, canvas.line, theme.accent)

    def tooltip(self, scene: Scene, x: float, y: float) -> str:
        curve = scene.frame.curve
        nearest = np.abs(curve["step"] - self.axes.data(x, y)[0]).argmin()
        text = f"step {curve['step'][nearest]:,.0f}: {curve['uphill_share'][nearest]:.0%} of the arrows point uphill"
        return text if self.axes.box.holds(x, y) else ""

    def table(self, scene: Scene) -> dict[str, Any]:
        return dict(scene.frame.curve)


class TrialsPanel(Panel):
    name = "curves"
    room = (24.0, 14.0)
    shape = 1.6

    def title(self, scene: Scene) -> str:
        bins = f", in bins of {scene.view.bins}" if scene.view.bins > 1 else ""
        return ("Trial length" if scene.frame.parameters.decoder == "boxes" else "Trial length and nodes") + bins

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        em, frames = canvas.em, _frames(scene)
        last = rounded_up(max(20, *(frame.state["trial"] for frame in frames)))
        growing = [frame.state["nodes"] for frame in frames if frame.parameters.decoder != "boxes"]
        plots = box.inset(4.1 * em, 0.2 * em, 0.5 * em, 2.4 * em)
        with_nodes = scene.frame.parameters.decoder != "boxes"
        ceiling = max(frame.parameters.ceiling for frame in frames)
        self.axes = Axes(
            plots.part(0, 0, 1, 0.59 if with_nodes else 1),
            Scale(0, last, "" if with_nodes else "trial"),
            Scale(1, 4 * max(ceiling, 10), "steps", log=True),
        )
        nodes = Scale(0, rounded_up(max([20, *growing])), "nodes")
        self._nodes = Axes(plots.part(0, 0.7, 1, 0.3), Scale(0, last, "trial"), nodes) if with_nodes else None
        return self.axes, self._nodes, scene.frame.parameters.ceiling, scene.ghost is None

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        theme, box, em = canvas.theme, self.axes.box, canvas.em
        self.axes.draw(canvas, x_numbers=not self._nodes)
        if self._nodes:
            self._nodes.draw(canvas)
        y = self.axes.point(0, scene.frame.parameters.ceiling)[1]
        width = canvas.text(box.left + 0.4 * em, y, "ceiling", 0, 0.8, theme.muted, backing=theme.card)
        marks.dashed(canvas, [(box.left + width + em, y), (box.right, y)], theme.muted, canvas.line)
        if scene.ghost:
            canvas.text(box.right - 0.3 * em, box.bottom - 0.7 * em, "open dots: the ghost", 1, 0.8, theme.muted)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        theme, state = canvas.theme, scene.frame.state
        if scene.ghost:
            self._draw_run(canvas, scene.ghost, scene.view.bins, mix(theme.card, theme.ink, 0.45), ghost=True)
        self._draw_run(canvas, scene.frame, scene.view.bins, theme.accent, ghost=False)
        if state["converged_at"]:
            box, text = self.axes.box, f"converged at trial {state['converged_at']:,}"
            y = box.bottom - (1.9 if scene.ghost else 0.8) * canvas.em
            canvas.text(box.right - 0.6 * canvas.em, y, text, 1, 0.85, theme.accent, True, backing=theme.card)
        if not state["ended"] and not scene.frame.parameters.volunteer:
            now = self.axes.point(state["trial"], min(state["trial_steps"], self.axes.y.high))
            marks.rings(canvas, now, 0.36 * canvas.em, theme.ink, 1.5 * canvas.line)

    def _draw_run(self, canvas: Canvas, frame: Frame, bins: int, colour: int, ghost: bool) -> None:
        trials, steps, nodes = (binned(column, bins) if bins > 1 else column for column in frame.curve.values())
        points = self.axes.points(trials, np.minimum(steps, self.axes.y.high))
        crowded = len(points) > self.axes.box.width / 3
        if not crowded and not ghost:
            canvas.polyline(points, colour if bins > 1 else mix(canvas.theme.card, colour, 0.4), canvas.line)
        radius = (1.4 if crowded else 2.4) * canvas.line
        if ghost:
            marks.rings(canvas, _thinned(points), 1.2 * radius, colour, 0.5 * radius)
        else:
            canvas.discs(_thinned(points), radius, colour)
        if self._nodes and frame.parameters.decoder != "boxes":
            every = len(trials) // 500 + 1
            line = self._nodes.points(
                np.concatenate([[0], trials[::every], [frame.state["trial"]]]),
                np.concatenate([[1], nodes[::every], [frame.state["nodes"]]]),
            )
            canvas.polyline(line, colour if ghost else canvas.theme.ink, (1.2 if ghost else 2) * canvas.line)

    def tooltip(self, scene: Scene, x: float, y: float) -> str:
        trials, steps, nodes = scene.frame.curve.values()
        if not len(trials) or not self.axes.box.left <= x <= self.axes.box.right:
            return ""
        n = np.abs(trials - self.axes.data(x, y)[0]).argmin()
        return f"trial {trials[n]:,}: {steps[n]:,} steps, {nodes[n]:,} regions"

    def table(self, scene: Scene) -> dict[str, Any]:
        bins = scene.view.bins
        return {name: binned(column, bins) if bins > 1 else column for name, column in scene.frame.curve.items()}
