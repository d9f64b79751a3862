"""The vector field: the expected action at each situation, over the payoff."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from asnviz.core import records
from asnviz.core.frame import Frame
from asnviz.core.notation import figure
from asnviz.panels import marks, payoff_map
from asnviz.panels.axes import Axes, Scale
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.plane_scale import full_scale, grid_columns
from asnviz.panels.theme import faded, mix
from asnviz.plane import kernel, measures

RECENT_MOVES = 240
EDITING_HINT = "Click adds a hill. Drag a knob to move it, or a ring to widen it. Double-click inverts; Del removes."
TICKS = tuple(range(11))


def snapped(value: float, free: bool) -> float:
    """Onto the plane and, unless ``free``, onto the half-unit grid."""
    value = min(max(value, 0.0), 10.0)
    return round(value, 3) if free else round(2 * value) / 2


def _grid(count: int) -> np.ndarray:
    return np.linspace(0.0, 10.0, count) if count > 1 else np.full(count, 5.0)


def _shares(frame: Frame, xs1: np.ndarray, xs2: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """At each point: the expected action (n, 2), the outputs (elements, n), and each element's own action."""
    r, s2 = kernel.respond(frame.state, frame.constants, xs1, xs2)
    own = measures.expected_action(frame.state["w2"][: len(r)].T) * frame.constants["audible"][: len(r)]
    return measures.expected_action(s2).reshape(2, -1).T, r.reshape(len(r), -1), own.T


class FieldPanel(Panel):
    name = "field"
    room = (24.0, 25.0)
    shape = 0.95
    axes: Axes

    def title(self, scene: Scene) -> str:
        return "Expected action" if scene.view.arrows else "Trace of the situation"

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        em, view = canvas.em, scene.view
        plot = box.inset(2.7 * em, 0.1 * em, 0, 5.4 * em).square()
        self.axes = Axes(plot, *(Scale(-0.5, 10.5, label, ticks=TICKS) for label in ("x₁", "x₂")))
        self._legend = Box(box.left, plot.bottom + 2.6 * em, box.width, 2.8 * em)
        self._longest = plot.width / 11 * min(0.95 * 10 / max(view.arrows - 1, 1), 1.0)
        self._scale = full_scale(scene.frame)
        options = (view.arrows, view.trace, view.downhill, view.experience, view.edit_task)
        return scene.frame.parameters.bumps, self._scale, options, scene.ghost is None

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        theme, em, view = canvas.theme, canvas.em, scene.view
        payoff_map.draw_payoff(canvas, self.axes, scene.frame)
        self.axes.draw(canvas, grid=False)
        if view.edit_task:
            canvas.paragraph(self._legend, EDITING_HINT, 0.85, theme.muted)
            return

        def arrow(share: float, colour: int) -> marks.Swatch:
            half = min(self._longest, 4 * em) * share / 2
            return lambda x, y: marks.arrows(canvas, (x - half, y), (x + half, y), colour, 2 * canvas.line)

        entries: list[tuple[marks.Swatch | None, str]] = [
            (lambda x, y: self._marker(canvas, scene, x, y, 0.42), "situation")
        ]
        if not theme.ink_only:
            heights = [bump.height for bump in scene.frame.parameters.bumps]
            for sign, name in ((1, "hill"), (-1, "pit")):
                if any(sign * height > 0 for height in heights):
                    colour = theme.signed(np.array([sign]), payoff_map.STRENGTH)[0]
                    entries.append((marks.colour_swatch(canvas, colour), name))
        if view.trace != "off":
            entries.append(
                (
                    marks.line_swatch(canvas, theme.ink, weight=1.3),
                    "trace" if view.trace == "recent" else "every fifth move",
                )
            )
        if view.downhill:
            entries.append((lambda x, y: self._crosses(canvas, np.array([(x, y)])), "downhill"))
        if view.experience:
            entries.append((lambda x, y: canvas.discs((x, y), 0.45 * em, faded(theme.ink, 0.22)), "steps taken"))
        if scene.ghost:
            entries.append((arrow(0.35, mix(theme.card, theme.ink, 0.3)), "ghost"))
        marks.legend(canvas, self._legend.part(0, 0, 1, 0.5), entries)
        if view.arrows:
            key: list[tuple[marks.Swatch | None, str]] = [(arrow(1.0, theme.ink), f"{self._scale:g} or more")]
            if not theme.ink_only:
                key.append((None, "colour: the leading element"))
            marks.legend(canvas, self._legend.part(0, 0.5, 1, 0.5), key, min(self._longest / em, 4) + 0.6)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        frame, view = scene.frame, scene.view
        with canvas.clipped(self.axes.box):
            if view.experience:
                self._draw_experience(canvas, frame)
            if view.arrows:
                self._draw_field(canvas, scene)
            if view.trace != "off" and not (scene.fast and view.arrows):
                self._draw_trace(canvas, frame, view.trace == "fifth")
            if view.edit_task:
                payoff_map.draw_handles(canvas, self.axes, frame.parameters.bumps, scene.bump)
        if not scene.fast or frame.parameters.held:
            self._draw_situation(canvas, scene)
        untouched = frame.step == 0 and not (view.edit_task or frame.user_placed or frame.parameters.first_steps)
        if scene.live and untouched:
            place, text = self.axes.box.part(0.05, 0.09, 0.9, 0.09), "Click to place the situation, then press Space"
            canvas.text(*place.middle, text, size=1.1, room=place.width, backing=faded(canvas.theme.card, 0.9))

    def _reach(self, actions: np.ndarray) -> np.ndarray:
        """Arrows in pixels. Length goes as the square root, so that weak generalisation can be seen."""
        size = np.maximum(np.hypot(actions[:, 0], actions[:, 1]), 1e-12)
        return actions * (self._longest * np.sqrt(np.minimum(size / self._scale, 1)) / size)[:, None] * (1, -1)

    def _draw_arrows(self, canvas: Canvas, at: np.ndarray, actions: np.ndarray, colours: Any, weight: float) -> None:
        reach = self._reach(actions)
        width = min(weight * canvas.line, self._longest / 9)
        marks.arrows(canvas, at - reach / 2, at + reach / 2, colours, width, min(4.2 * width, 0.45 * self._longest))

    def _draw_field(self, canvas: Canvas, scene: Scene) -> None:
        frame, theme, xs = scene.frame, canvas.theme, _grid(scene.view.arrows)
        at = self.axes.points(*grid_columns(xs).values())
        pale = mix(theme.card, theme.ink, 0.3)
        if scene.ghost:
            self._draw_arrows(canvas, at, _shares(scene.ghost, xs, xs)[0], pale, 3.4)
        actions, r, own = _shares(frame, xs, xs)
        pull = r * np.hypot(own[:, 0], own[:, 1])[:, None]
        colours = np.where(pull.max(axis=0) > 0, theme.element_colours(len(r))[pull.argmax(axis=0)], theme.ink)
        idle = np.hypot(actions[:, 0], actions[:, 1]) < self._scale / 200
        canvas.discs(at[idle], 1.2 * canvas.line, pale)
        if scene.lit < 0:
            self._draw_arrows(canvas, at[~idle], actions[~idle], colours[~idle], 2.3)
        else:
            self._draw_arrows(canvas, at[~idle], actions[~idle], mix(theme.card, theme.ink, 0.18), 2.0)
            self._draw_arrows(canvas, at, r[scene.lit][:, None] * own[scene.lit], theme.element(scene.lit), 3.0)
        if scene.view.downhill:
            climb = (measures.slope(frame.constants, xs).reshape(2, -1).T * actions).sum(axis=1)
            self._crosses(canvas, at[(climb < 0) & ~idle])

    def _crosses(self, canvas: Canvas, at: np.ndarray) -> None:
        arm = min(0.36 * canvas.em, self._longest / 4)
        for across in (arm, -arm):
            ends = np.concatenate([at - (across, arm), at + (across, arm)], axis=1)
            canvas.strokes(ends, canvas.theme.danger, arm / 2.2)

    def _draw_experience(self, canvas: Canvas, frame: Frame) -> None:
        visits = frame.state["visits"].ravel()
        at = self.axes.points(*grid_columns(np.arange(0.25, 10, 0.5)).values())
        radii = self.axes.box.width / 44 * np.sqrt(np.log1p(visits) / np.log1p(max(visits.max(), 50)))
        canvas.discs(at, radii, faded(canvas.theme.ink, 0.22))

    def _draw_trace(self, canvas: Canvas, frame: Frame, fifth: bool) -> None:
        state = frame.state
        past = records.newest(state["path"], frame.step, None if fifth else RECENT_MOVES)
        path = np.concatenate([past, [(*state["x"], state["since_jump"] == 0)]])
        if fifth:
            jumps = np.flatnonzero(past[:, 2])
            path = path[jumps[-1] if len(jumps) else 0 :]
        points = self.axes.points(path[:, 0], path[:, 1])
        moved = np.flatnonzero((path[1:, 2] == 0) & (points[1:] != points[:-1]).any(axis=1))
        if fifth:
            moved = moved[moved % 5 == 0]
            tips = points[moved] + 1.5 * (points[moved + 1] - points[moved])
            marks.arrows(canvas, points[moved], tips, canvas.theme.ink, 1.4 * canvas.line, 0.5 * canvas.em)
        else:
            colours = faded(canvas.theme.ink, 0.75 * (1 - (len(path) - moved) / (RECENT_MOVES + 2)) ** 2 + 0.03)
            canvas.strokes(np.concatenate([points[moved], points[moved + 1]], axis=1), colours, 1.4 * canvas.line)

    def _marker(self, canvas: Canvas, scene: Scene, x: float, y: float, ems: float) -> None:
        radius = ems * canvas.em
        if scene.view.trace != "fifth":
            marks.situation(canvas, x, y, radius)
            return
        arms = 1.2 * radius * np.array([(0, 1), (0.87, 0.5), (0.87, -0.5)])  # the paper's asterisk
        for colour, width in ((canvas.theme.card, 0.8), (canvas.theme.danger, 0.3)):
            canvas.strokes(np.concatenate([(x, y) - arms, (x, y) + arms], axis=1), colour, width * radius)

    def _draw_situation(self, canvas: Canvas, scene: Scene) -> None:
        x1, x2 = scene.situation.tolist()
        x, y = self.axes.point(x1, x2)
        theme, em = canvas.theme, canvas.em
        action = measures.action_at(scene.frame.state, scene.frame.constants, x1, x2)
        reach = self._reach(action[None])[0] / self._longest
        if scene.view.arrows and np.hypot(*action) > self._scale / 200:
            tip = (x, y) + reach * (self.axes.box.width / 11 + 0.7 * em / np.hypot(*reach))
            with canvas.clipped(self.axes.box):
                marks.arrows(canvas, (x, y), tip, theme.ink, 3.4 * canvas.line)
        self._marker(canvas, scene, x, y, 0.62)
        if scene.frame.parameters.held or scene.pointer is not None:
            text = f"({x1:.3g}, {x2:.3g})"
            below = x2 > 9 or (x2 > 1 and reach[1] <= 0)  # away from the arrow, but inside the plot
            y += 1.6 * em if below else -1.6 * em
            half = canvas.text_width(text, 0.9) / 2 + 0.4 * em
            x = min(max(x, self.axes.box.left + half), self.axes.box.right - half)
            canvas.text(x, y, text, size=0.9, backing=faded(theme.card, 0.85))

    def situation_at(self, x: float, y: float, free: bool) -> tuple[float, float]:
        x1, x2 = self.axes.data(x, y)
        return snapped(x1, free), snapped(x2, free)

    def tooltip(self, scene: Scene, x: float, y: float) -> str:
        x1, x2 = self.axes.data(x, y)
        if not (0 <= x1 <= 10 and 0 <= x2 <= 10):
            return ""
        frame = scene.frame
        dx1, dx2 = (figure(value, "+.3f") for value in measures.action_at(frame.state, frame.constants, x1, x2))
        payoff = figure(kernel.payoff(frame.constants, x1, x2), ".3f")
        return f"({x1:.1f}, {x2:.1f})\npayoff {payoff}\nexpected action ({dx1}, {dx2})"

    def table(self, scene: Scene) -> dict[str, Any]:
        frame = scene.frame
        if not scene.view.arrows:
            past = records.newest(frame.state["path"], frame.step)
            return {"step": np.arange(frame.step - len(past), frame.step), "x1": past[:, 0], "x2": past[:, 1]}
        xs = _grid(scene.view.arrows)
        dx1, dx2 = _shares(frame, xs, xs)[0].T
        return grid_columns(xs) | {"payoff": kernel.payoff_at(frame.constants, xs, xs).ravel(), "dx1": dx1, "dx2": dx2}
