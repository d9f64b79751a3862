"""A slice through the decoder's regions."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from asnviz.cartpole import measures, regions
from asnviz.cartpole.explain import LABELS, SHOWN_UNITS
from asnviz.cartpole.state import COORDINATES
from asnviz.core import records
from asnviz.core.notation import figure
from asnviz.panels import marks
from asnviz.panels.axes import Axes, Scale
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.theme import Theme, faded, mix

PATH_STEPS = 40
BIRTH_STEPS = 30  # how long a new node is pointed out
SOFT_SAMPLES = 44
TURN = np.linspace(0, 2 * np.pi, 49)
CIRCLE = np.column_stack([np.cos(TURN), np.sin(TURN)])


def shade(theme: Theme, kind: str, values: np.ndarray) -> np.ndarray:
    """``values`` run from -1 to 1 for the action, and from 0 to 1 otherwise."""
    if kind == "action":
        return theme.signed(values, 0.0 if theme.ink_only else 0.5)
    return mix(theme.card, theme.danger if kind == "prediction" else theme.element(2), 0.7 * np.minimum(values, 1))


class RegionsPanel(Panel):
    name = "regions"
    room = (27.0, 20.0)
    shape = 1.15
    axes: Axes

    def title(self, scene: Scene) -> str:
        names = {"boxes": "The boxes", "eucart": "EUCART's regions", "soft": "The soft decoder's regions"}
        return names[scene.frame.parameters.decoder]

    def slice(self, scene: Scene) -> regions.Slice:
        view = scene.view
        across, up = COORDINATES.index(view.across), COORDINATES.index(view.up)
        through = scene.situation if view.follow and not scene.fast else np.zeros(4)
        return regions.Slice(across, across ^ 1 if up == across else up, np.array(through))

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        em, cut = canvas.em, self.slice(scene)
        self._dims = [cut.across, cut.up]
        limits = scene.frame.constants["scale"] * SHOWN_UNITS
        scales = (Scale(-limits[d], limits[d], LABELS[d]) for d in self._dims)
        self.axes = Axes(box.inset(3.6 * em, 1.2 * em, 0.2 * em, 4.0 * em), *scales)
        self._legend = Box(box.left, box.bottom - 1.4 * em, box.width, 1.4 * em)
        return self.axes, scene.view.shade, scene.frame.parameters.decoder

    def to_pixels(self, points: np.ndarray) -> np.ndarray:
        """From (..., 2) in SI units."""
        box, half = self.axes.box, np.array([self.axes.x.high, self.axes.y.high])
        return points * (SHOWN_UNITS[self._dims] / half * (box.width / 2, -box.height / 2)) + box.middle

    def state_at(self, scene: Scene, x: float, y: float) -> np.ndarray:
        return self.slice(scene).states(np.array([self.axes.data(x, y)]) / SHOWN_UNITS[self._dims])[0]

    def _hatch(self, canvas: Canvas, box: Box) -> None:
        theme = canvas.theme
        xs = np.arange(box.left - box.height, box.right, 0.55 * canvas.em)
        with canvas.clipped(box):
            lines = np.column_stack(np.broadcast_arrays(xs, box.bottom, xs + box.height, box.top))
            canvas.strokes(lines, mix(theme.card, theme.rule, 0.75), 0.8 * canvas.line)

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        theme, em, kind = canvas.theme, canvas.em, scene.view.shade
        self._hatch(canvas, self.axes.box)
        self.axes.draw(canvas, grid=False)
        ends = {
            "action": {"◀ push left": -1.0, "▶ push right": 1.0},
            "prediction": {"safe (0)": 0.0, "doomed (−1)": 1.0},
            "experience": {"10 visits": 1 / 6, "a million": 1.0},
        }[kind]
        colours = shade(theme, kind, np.array(list(ends.values())))
        entries: list[tuple[marks.Swatch | None, str]] = [
            (marks.colour_swatch(canvas, colour), text) for colour, text in zip(colours, ends, strict=True)
        ]
        entries.append((lambda x, y: canvas.discs((x, y), 0.5 * em, faded(theme.ink, 0.25)), "trace"))
        if scene.frame.parameters.decoder != "boxes":
            entries.append((lambda x, y: self._hatch(canvas, Box(x - em / 2, y - em / 2, em, em)), "no node"))
        marks.legend(canvas, self._legend, entries, 1.4)

    def _values(self, scene: Scene, seen: np.ndarray) -> np.ndarray:
        """What to shade by, from rows of ``measures.look``."""
        if scene.view.shade == "action":  # about twice the chance of pushing right, less one
            return np.tanh(0.8 * seen[:, 1] / max(scene.frame.parameters.sigma, 1e-9))
        if scene.view.shade == "prediction":
            return np.sqrt(np.maximum(-seen[:, 2], 0))
        return np.log10(1 + scene.frame.state["wins"][seen[:, 0].astype(int)]) / 6

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        theme, frame, cut, box = canvas.theme, scene.frame, self.slice(scene), self.axes.box
        cells = regions.cells(frame.state, frame.constants, cut)
        seen = measures.look(
            frame.state, frame.constants, np.concatenate([cut.states(cells.middles), [scene.situation]])
        )
        seen, here = seen[:-1], seen[-1]
        corners, middles = self.to_pixels(cells.corners), self.to_pixels(cells.middles)
        sizes = np.minimum(*(corners.max(axis=1) - corners.min(axis=1)).T) if len(corners) else np.zeros(0)
        values, edge = self._values(scene, seen), mix(theme.card, theme.ink, 0.55)
        others = ", ".join(
            LABELS[d].replace(" (", f" = {figure(cut.through[d] * SHOWN_UNITS[d], '.2f')} ").rstrip(")")
            for d in range(4)
            if d not in self._dims
        )
        canvas.text(box.left, box.top - 0.8 * canvas.em, f"the slice at {others}", 0, 0.85, theme.muted, room=box.width)
        with canvas.clipped(box):
            if frame.parameters.decoder == "soft":
                self._draw_blend(canvas, scene, cut)
                canvas.polygons(corners, 0, faded(edge, 0.45))
            else:
                canvas.polygons(corners, shade(theme, scene.view.shade, values), edge)
            if not scene.fast:
                self._draw_traces(canvas, scene, middles, cells.nodes, sizes)
            if scene.view.shade == "action":
                pointing = (np.abs(values) > 0.3) & (sizes > 1.1 * canvas.em)
                shape = 0.33 * canvas.em * np.array([(1, 0), (-0.8, 0.9), (-0.8, -0.9)])
                canvas.polygons(middles[pointing, None] + np.sign(values[pointing])[:, None, None] * shape, edge, edge)
            active = (cells.nodes == here[0]) & bool(here[3] and not scene.fast)
            if frame.parameters.decoder != "boxes":
                self._draw_nodes(canvas, scene, cells, active)
            for outline in corners[active]:
                canvas.polyline(np.concatenate([outline, outline[:1]]), theme.ink, 2.2 * canvas.line)
            self._draw_birth(canvas, scene)
        if not scene.fast:
            self._draw_path(canvas, scene)

    def _draw_blend(self, canvas: Canvas, scene: Scene, cut: regions.Slice) -> None:
        """The soft decoder has no edges in what it does, so it is sampled, point by point."""
        frame = scene.frame
        side = min(SOFT_SAMPLES, int(np.sqrt(3e5 / frame.state["nodes"])))
        shares = (np.arange(side) + 0.5) / side * 2 - 1
        points = (
            np.column_stack([np.repeat(shares, side), np.tile(shares, side)]) * frame.constants["scale"][self._dims]
        )
        seen = measures.look(frame.state, frame.constants, cut.states(points))
        colours = shade(canvas.theme, scene.view.shade, self._values(scene, seen))
        canvas.image(faded(colours, 0.35 + 0.65 * seen[:, 3]).reshape(side, side), self.axes.box)

    def _draw_traces(self, canvas: Canvas, scene: Scene, at: np.ndarray, nodes: np.ndarray, sizes: np.ndarray) -> None:
        state = scene.frame.state
        trace = np.minimum(np.abs(measures.weights(state).e[nodes]), 1)
        colour = canvas.theme.danger if measures.is_failure(state["ended"]) else canvas.theme.ink
        radii = np.minimum(2.2 * canvas.em * trace**0.35, sizes / 2) * (trace > 1e-3)
        canvas.discs(at, radii, faded(colour, 0.25))

    def _draw_nodes(self, canvas: Canvas, scene: Scene, cells: regions.Cells, active: np.ndarray) -> None:
        """Balls and bounds: the active node's, or everyone's."""
        state, per_unit = scene.frame.state, 2 * scene.frame.constants["scale"][self._dims]
        sign = np.where(cells.flipped, -1.0, 1.0)[:, None] * per_unit
        low, high = ((state[name][cells.nodes][:, self._dims] - 0.5) * sign for name in ("low", "high"))
        centres, colour = (low + high) / 2, faded(canvas.theme.ink, 0.6)
        shown = active | scene.view.balls
        canvas.polygons(
            self.to_pixels(centres[shown, None] + cells.reach[shown, None, None] * per_unit * CIRCLE), 0, colour
        )
        shown = active | scene.view.bounds
        upper = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], bool)
        canvas.polygons(self.to_pixels(np.where(upper, high[shown, None], low[shown, None])), 0, canvas.theme.accent)
        canvas.discs(self.to_pixels(centres[shown | scene.view.balls]), 1.8 * canvas.line, canvas.theme.accent)

    def _draw_path(self, canvas: Canvas, scene: Scene) -> None:
        state, limits = scene.frame.state, scene.frame.constants["scale"][self._dims]
        recent = records.newest(state["recent"], scene.frame.step, min(PATH_STEPS, state["trial_steps"]))
        # The decoder sees a state that is off the scale as on its edge, and so do we.
        points = self.to_pixels(
            np.clip(np.concatenate([recent[:, :4], [scene.situation]])[:, self._dims], -limits, limits)
        )
        fading = faded(canvas.theme.ink, np.linspace(0.85, 0.05, PATH_STEPS)[: max(len(points) - 2, 0)][::-1])
        canvas.strokes(np.concatenate([points[:-2], points[1:-1]], axis=1), fading, 1.5 * canvas.line)
        marks.situation(canvas, points[-1, 0], points[-1, 1], 0.5 * canvas.em)

    def _draw_birth(self, canvas: Canvas, scene: Scene) -> None:
        state, em, box = scene.frame.state, canvas.em, self.axes.box
        newest = int(state["nodes"]) - 1
        age = scene.frame.step - state["born_at"][newest]
        if not state["born_at"][newest] or age >= BIRTH_STEPS or scene.fast:
            return
        centre = (state["centre"][self._dims, newest] - 0.5) * 2 * scene.frame.constants["scale"][self._dims]
        x, y = self.to_pixels(centre)
        colour = canvas.theme.element(2)
        canvas.polyline((x, y) + em * (1.1 + age / BIRTH_STEPS) * CIRCLE, colour, 2.5 * canvas.line)
        text = f"node {newest + 1} is born"
        side = 0 if x > box.middle[0] else 1  # away from the node
        canvas.text(
            box.left + 0.7 * em + side * (box.width - 1.4 * em),
            box.top + em,
            text,
            side,
            0.9,
            canvas.theme.card,
            True,
            backing=colour,
        )

    def tooltip(self, scene: Scene, x: float, y: float) -> str:
        if not self.axes.box.holds(x, y):
            return ""
        state = scene.frame.state
        node, drive, prediction, covered = measures.look(state, scene.frame.constants, self.state_at(scene, x, y))[0]
        if not covered:
            return "No node covers this state yet.\nClick to place the state here."
        j, boxes = int(node), scene.frame.parameters.decoder == "boxes"
        name = f"Box {j + 1}" if boxes else f"Node {j + 1}, born at step {state['born_at'][j]:,}"
        trace = figure(measures.weights(state).e[j])
        lines = (f"action {figure(drive)}", f"prediction {figure(prediction)}", f"trace {trace}")
        return "\n".join([name, *lines, f"{state['wins'][j]:,} visits"])

    def table(self, scene: Scene) -> dict[str, Any]:
        state = scene.frame.world.public_state(scene.frame.state, scene.frame.constants)
        columns = {"node": np.arange(len(state.w)) + 1, "w": state.w, "v": state.v, "e": state.e, "xbar": state.xbar}
        columns["visits"] = scene.frame.state["wins"][: len(state.w)]
        return columns | (dict(zip(COORDINATES, state.centres.T, strict=True)) if len(state.centres) else {})
