"""Anderson's crossbar: the inputs cross the elements, whose outputs cross the four actions."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from asnviz.core.notation import figure, subscript
from asnviz.panels import marks
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.plane_scale import full_scale
from asnviz.panels.theme import faded, mix
from asnviz.plane import explain, measures
from asnviz.plane.state import ACTIONS

W2_SCALE = 1.0  # r predicts d and so does w2 r, whatever the size of d


def _crossings(xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """(len(xs) * len(ys), 2), with y changing fastest."""
    return np.column_stack([np.repeat(xs, len(ys)), np.tile(ys, len(xs))])


def _lines(x1: Any, y1: Any, x2: Any, y2: Any) -> np.ndarray:
    return np.column_stack(np.broadcast_arrays(x1, y1, x2, y2))


class WeightsPanel(Panel):
    name = "weights"
    room = (31.0, 19.0)
    shape = 1.45

    def title(self, scene: Scene) -> str:
        return {"both": "Weights", "layer1": "Weights of layer 1", "layer2": "Weights of layer 2"}[scene.view.layers]

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        p, em, layers = scene.frame.parameters, canvas.em, scene.view.layers
        count = p.elements if p.layer1 else 0
        direct = 4 if (p.direct or not p.layer1) and layers != "layer2" else 0
        inputs, actions = (0 if layers == "layer2" else 12), (0 if layers == "layer1" or not count else 4)
        self._legend = Box(box.left, box.bottom - 1.5 * em, box.width, 1.5 * em)
        self._bars = Box(box.left, box.top + 1.1 * em, box.width, 1.1 * em)
        grid = self._grid = box.inset(0, 2.3 * em, 0, (1.7 + 2.5 * bool(actions)) * em)
        # In columns: the inputs, a gap between x1's and x2's, the elements, and the wider-spaced actions.
        input_columns = np.arange(inputs) + 0.6 + 0.3 * (np.arange(inputs) >= 6)
        element_column = 13.4 if inputs else 0.7
        action_columns = element_column + 1.6 + 1.55 * np.arange(actions)
        total = action_columns[-1] + 0.7 if actions else element_column + 1.5
        pitch = min(grid.width / total, 5 * em)
        left = grid.middle[0] - pitch * total / 2
        self._left, self._right, self._pitch = left, left + pitch * total, pitch
        self._q_x, self._element_x = left + pitch * input_columns, left + pitch * element_column
        self._action_x = left + pitch * action_columns
        self._row = grid.height / max(count + direct, 1)
        ys = grid.top + self._row * (np.arange(count + direct) + 0.5)
        self._element_y, self._direct_y = ys[:count], ys[count:]
        self._radius = 0.5 * min(pitch, max(self._row, 0.5 * em))
        self._w1_scale = full_scale(scene.frame) / 2
        return count, direct, layers, self._w1_scale

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        theme, em, grid = canvas.theme, canvas.em, self._grid
        wires = [
            _lines(self._q_x, self._bars.bottom, self._q_x, grid.bottom),
            _lines(self._left if len(self._q_x) else self._element_x, self._element_y, self._right, self._element_y),
            _lines(self._left, self._direct_y, self._element_x - 0.5 * self._pitch, self._direct_y),
            _lines(self._action_x, grid.top, self._action_x, grid.bottom + 0.7 * em),
        ]
        canvas.strokes(np.concatenate(wires), theme.rule, min(canvas.line, self._row / 6))
        top = self._bars.top - 0.55 * em
        for i, x in enumerate(self._q_x):
            canvas.text(x, top, "q" + subscript(i + 1), size=0.85, room=1.05 * self._pitch)
        for name, y in zip(ACTIONS, self._direct_y, strict=False):
            canvas.text(self._element_x - 0.4 * self._pitch, y, name, 0, min(0.85, self._row / em))
        for name, x in zip(ACTIONS, self._action_x, strict=False):
            canvas.text(x, grid.bottom + 1.95 * em, name, size=0.85, room=1.42 * self._pitch)
        if len(self._element_y):
            canvas.text(self._element_x, self._bars.middle[1], "r", size=0.85, colour=theme.muted)
        if len(self._action_x):
            canvas.text(self._action_x.mean(), top, "layer 2", size=0.85, colour=theme.muted)

        scale = f"full size: w₁ = {self._w1_scale:g}, w₂ = {W2_SCALE:g}"
        marks.legend(
            canvas, self._legend, [*marks.weight_entries(canvas, min(self._radius, 0.7 * em)), (None, scale)], 1.9
        )

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        theme, em, s, count = canvas.theme, canvas.em, scene.frame.state, len(self._element_y)
        colours = theme.element_colours(count)
        colours[scene.frame.constants["audible"][:count] == 0] = theme.rule
        if scene.view.phase and scene.frame.step:
            q, r, s2 = s["q"], s["r"][:count], s["s2"]
            self._light_phase(canvas, scene)
        else:
            q, r, s2 = measures.response_at(s, scene.frame.constants, *scene.situation)
        if 0 <= scene.lit < count:
            self._light(canvas, self._row_box(scene.lit, self._left, self._right), theme.element(scene.lit))
        calm = scene.fast and not scene.frame.parameters.held
        activity = np.zeros(count) if calm else np.minimum(r[:count] / (2 * self._w1_scale), 1)
        if not theme.ink_only:
            outputs = _lines(self._element_x, self._element_y, self._right, self._element_y)
            canvas.strokes(outputs, colours, activity * min(4 * canvas.line, self._row / 2))
        if len(self._q_x):
            if not calm:
                foot, half = self._bars.bottom, 0.22 * self._pitch
                xs = self._q_x[:, None] + (-half, half, half, -half)
                ys = foot - q[:, None] * self._bars.height * np.array([0, 0, 1, 1])
                canvas.polygons(np.stack([xs, ys], -1), theme.muted, theme.muted)
            shares = s["w1"][:, :count].ravel() / self._w1_scale
            marks.weights(canvas, _crossings(self._q_x, self._element_y), shares, self._radius, np.tile(colours, 12))
            shares = s["wq"][:, : len(self._direct_y)].ravel() / self._w1_scale
            marks.weights(canvas, _crossings(self._q_x, self._direct_y), shares, self._radius, theme.ink)
        if len(self._action_x):
            shares = s["w2"][:count].T.ravel() / W2_SCALE
            marks.weights(
                canvas, _crossings(self._action_x, self._element_y), shares, self._radius, np.tile(colours, 4)
            )
            firing = (s2 - s2[[1, 0, 3, 2]] > scene.frame.parameters.threshold) & (not calm)
            at = _crossings(self._action_x, np.array([self._grid.bottom + 0.7 * em]))
            marks.rings(canvas, at, 0.66 * em, theme.ink, canvas.line, np.where(firing, theme.ink, theme.card))
            way = 0.42 * em * np.array([(-1, 0), (1, 0), (0, 1), (0, -1)])
            marks.arrows(
                canvas, at - way, at + way, np.where(firing, theme.card, theme.ink), 1.2 * canvas.line, 0.4 * em
            )
        self._draw_elements(canvas, colours, activity)

    def _draw_elements(self, canvas: Canvas, colours: np.ndarray, activity: np.ndarray) -> None:
        theme, radius = canvas.theme, min(0.5 * self._row, 0.55 * self._pitch, 1.1 * canvas.em)
        at = _crossings(np.array([self._element_x]), self._element_y)
        active = activity > 0.1
        marks.rings(
            canvas, at, radius, colours, min(1.5 * canvas.line, radius / 3), np.where(active, colours, theme.card)
        )
        size = min(1.0, 1.35 * radius / canvas.em)
        if size * canvas.em >= 6:
            for j, y in enumerate(self._element_y.tolist()):
                ink = theme.card if active[j] else theme.ink
                canvas.text(self._element_x, y, str(j + 1), size=size * (1 if j < 9 else 0.8), colour=ink, bold=True)
        else:
            for j in range(7, len(at), 8):
                canvas.text(self._element_x + 1.5 * radius, self._element_y[j], str(j + 1), 0, 0.7, backing=theme.card)

    def _row_box(self, j: int, left: float, right: float) -> Box:
        return Box(left, self._element_y[j] - self._row / 2, right - left, self._row)

    def _light(self, canvas: Canvas, box: Box, colour: int) -> None:
        canvas.rectangle(box, faded(colour, 0.16), mix(canvas.theme.card, colour, 0.7), 0.3 * canvas.em)

    def _light_phase(self, canvas: Canvas, scene: Scene) -> None:
        s, phase, grid, half, em = (scene.frame.state, scene.view.phase, self._grid, self._pitch * 0.65, canvas.em)
        fired = [x for x, y in zip(self._action_x, s["y"], strict=False) if y]
        lit = []
        if phase == explain.INPUTS:
            lit = [Box(self._left, self._bars.top - 1.2 * em, self._element_x - half - self._left, 2.5 * em)]
        elif phase == explain.LAYER1:
            lit = [Box(self._element_x - half, grid.top, 2 * half, grid.height)]
        elif phase == explain.LAYER2:
            lit = [Box(x - 1.2 * half, grid.bottom, 2.4 * half, 2.55 * em) for x in fired]
        elif phase == explain.LEARN1 and s["rate1"] and s["winner"] < len(self._element_y):
            lit = [self._row_box(s["winner"], self._left, self._element_x + half)]
        elif phase == explain.LEARN2:
            lit = [Box(x - half, grid.top, 2 * half, grid.height) for x in fired]
        for box in lit:
            self._light(canvas, box, canvas.theme.accent)
        if phase >= explain.PAYOFF:
            x, text = (self._element_x + self._right) / 2 + half, f"d = {figure(s['d'], '+.3f')}"
            canvas.text(
                x,
                self._bars.middle[1],
                text,
                size=0.9,
                colour=canvas.theme.card,
                bold=True,
                backing=canvas.theme.accent,
            )

    def element_at(self, scene: Scene, x: float, y: float) -> int:
        row = int((y - self._grid.top) // self._row)
        return row + 1 if 0 <= row < len(self._element_y) and self._left <= x <= self._right else 0

    def tooltip(self, scene: Scene, x: float, y: float) -> str:
        s, row = scene.frame.state, int((y - self._grid.top) // self._row)
        inputs, actions = (np.flatnonzero(np.abs(xs - x) < self._pitch / 2) for xs in (self._q_x, self._action_x))
        k = row - len(self._element_y)
        if len(inputs) and 0 <= k < len(self._direct_y):
            return f"From q{subscript(inputs[0] + 1)} to {ACTIONS[k]}: {figure(s['wq'][inputs[0], k])}"
        if not (number := self.element_at(scene, x, y)):
            return ""
        if len(inputs):
            return f"From q{subscript(inputs[0] + 1)} to element {number}: {figure(s['w1'][inputs[0], row])}"
        if len(actions):
            return f"From element {number} to {ACTIONS[actions[0]]}: {figure(s['w2'][row, actions[0]])}"
        return f"Element {number}. Click to keep it lit; right-click to silence it."

    def table(self, scene: Scene) -> dict[str, Any]:
        state = scene.frame.world.public_state(scene.frame.state, scene.frame.constants)
        rows = [
            (name, i + 1, j + 1, w) for name in ("w1", "w2", "wq") for (i, j), w in np.ndenumerate(getattr(state, name))
        ]
        return dict(zip(("matrix", "from", "to", "weight"), zip(*rows, strict=True), strict=True))
