"""Functions of the situation, as 3-D surfaces or heat maps on one scale."""

import math
from collections.abc import Hashable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from asnviz.core.frame import Frame
from asnviz.core.notation import figure, subscript
from asnviz.panels import marks
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.plane_scale import full_scale, grid_columns
from asnviz.panels.theme import faded, mix
from asnviz.plane import kernel, measures
from asnviz.plane.state import ACTIONS

TITLES = {
    "layer1": "Receptive fields of layer 1",
    "payoff": "The payoff",
    "inputs": "The twelve inputs",
    "layer2": "The sums of layer 2",
    "actions": "The two action components",
}
RISE = 0.5  # the height of full scale, as a share of the base's side


def functions(frame: Frame, kind: str, xs1: np.ndarray, xs2: np.ndarray) -> np.ndarray:
    """(count, len(xs1), len(xs2))."""
    if kind == "payoff":
        return kernel.payoff_at(frame.constants, xs1, xs2)[None]
    if kind == "inputs":
        along1, along2 = kernel.inputs_at(xs1).T[:, :, None], kernel.inputs_at(xs2).T[:, None, :]
        return np.concatenate(np.broadcast_arrays(along1, along2))
    r, s2 = kernel.respond(frame.state, frame.constants, xs1, xs2)
    return r if kind == "layer1" else s2 if kind == "layer2" else measures.expected_action(s2)


def _labels(frame: Frame, kind: str) -> list[str]:
    if kind == "layer1":
        return [str(j + 1) for j in range(frame.parameters.elements)]
    inputs = ["q" + subscript(i + 1) for i in range(12)]
    return {"payoff": ["z"], "inputs": inputs, "layer2": list(ACTIONS), "actions": ["dx₁", "dx₂"]}[kind]


def _range(frame: Frame, kind: str) -> tuple[float, float]:
    if kind == "payoff":
        heights = [0.0, *(bump.height for bump in frame.parameters.bumps)]
        return min(heights), max(*heights, 0.0 if min(heights) else 0.1)
    top = 1.0 if kind == "inputs" else full_scale(frame)
    return -top if kind in ("layer2", "actions") else 0.0, top


class Camera(NamedTuple):
    """An orthographic view of the plane, drawn one unit wide about its middle."""

    azimuth: float
    elevation: float

    def floor(self, x1: Any, x2: Any) -> np.ndarray:
        """(..., 2): across and down."""
        turn, a, b = math.radians(self.azimuth), x1 / 10 - 0.5, x2 / 10 - 0.5
        away = b * math.cos(turn) - a * math.sin(turn)
        return np.stack([a * math.cos(turn) + b * math.sin(turn), -away * math.sin(math.radians(self.elevation))], -1)

    @property
    def rise(self) -> float:
        return RISE * math.cos(math.radians(self.elevation))


@lru_cache(maxsize=8)
def _mesh(camera: Camera, side: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The sample positions; the quads' corners (quads, 4) as indices of samples, farthest first; and
    those corners on the floor (quads, 4, 2)."""
    xs = np.linspace(0.0, 10.0, side)
    floor = camera.floor(*grid_columns(xs).values())
    index = np.arange(side * side).reshape(side, side)
    quads = np.stack([index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]], -1).reshape(-1, 4)
    quads = quads[np.argsort(floor[quads, 1].sum(axis=1), kind="stable")]
    return xs, quads, floor[quads]


class SurfacesPanel(Panel):
    name = "surfaces"
    room = (26.0, 15.0)
    shape = 1.5

    def title(self, scene: Scene) -> str:
        return TITLES[scene.view.surfaces]

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        view, em = scene.view, canvas.em
        self._labels = _labels(scene.frame, view.surfaces)
        count = len(self._labels)
        self._shown = [view.enlarged - 1] if 0 < view.enlarged <= count else list(range(count))
        self._low, self._high = _range(scene.frame, view.surfaces)
        self._camera = Camera(view.azimuth, view.elevation)
        self._caption = Box(box.left, box.bottom - 1.3 * em, box.width, 1.3 * em)
        key = (tuple(self._shown), count, view.surfaces, view.heat_maps, self._camera, self._low, self._high)
        if (key, box, em) != getattr(self, "_arranged", None):
            self._arranged = (key, box, em)
            self._place(box.inset(bottom=1.9 * em), em, view.heat_maps)
        return key

    def _place(self, box: Box, em: float, flat: bool) -> None:
        """Choose the rows and columns that let the surfaces be largest."""
        count, camera = len(self._shown), self._camera
        self._roomy = count <= 4
        margin = (5.5 if self._roomy else 1.6 if flat else 0.5) * em * min(1, 4 / math.sqrt(count))
        depth = 1.35 * math.sin(math.radians(camera.elevation))
        wide, tall = (1.0, 1.06) if flat else (1.38, depth + camera.rise * (1.0 if self._roomy else 0.85))

        def side(columns: int) -> float:
            height = box.height / math.ceil(count / columns) - 2.5 * em * self._roomy
            return max(min((box.width / columns - margin) / wide, height / tall), 1.0)

        even = [columns for columns in range(1, count + 1) if count % columns == 0]
        columns, tidy = max(range(1, count + 1), key=side), max(even, key=side)
        columns = tidy if side(tidy) > 0.75 * side(columns) else columns
        rows, self._side = math.ceil(count / columns), side(columns)
        self._cells = [
            box.part(n % columns / columns, n // columns / rows, 1 / columns, 1 / rows) for n in range(count)
        ]
        # The floor sits low in its cell when the values only rise from it.
        lift = 0.0 if flat else (self._high + self._low) / (self._high - self._low) * (tall - depth) / 2
        self._origins = np.array([cell.middle for cell in self._cells]) + (
            0,
            lift * self._side - 0.6 * em * self._roomy,
        )
        self._per_value = self._side * camera.rise / (self._high - self._low) * (1.15 if self._low else 1.0)

    def _colour(self, canvas: Canvas, scene: Scene, index: int) -> int:
        return canvas.theme.element(index) if scene.view.surfaces == "layer1" else canvas.theme.ink

    def _map_box(self, number: int) -> Box:
        x, y = self._origins[number] - self._side / 2
        return Box(x, y, self._side, self._side)

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        theme, flat = canvas.theme, scene.view.heat_maps
        span = f"{figure(self._low, 'g')} to {figure(self._high, 'g')}"
        text = f"x₁ across, x₂ up; shading runs from {span}" if flat else f"the post runs from {span}"
        text += "; the pin is the situation" if not flat else ""
        canvas.text(*self._caption.middle, text, size=0.85, colour=theme.muted, room=self._caption.width)
        for number in range(len(self._shown)):
            if not flat:
                self._draw_axes(canvas, number)

    def _draw_axes(self, canvas: Canvas, number: int) -> None:
        theme, origin, em = canvas.theme, self._origins[number], canvas.em

        def at(x1: float, x2: float) -> np.ndarray:
            return origin + self._side * self._camera.floor(np.array(x1), np.array(x2))

        x, y = min((at(x1, x2) for x1 in (0, 10) for x2 in (0, 10)), key=lambda point: point[0])
        ends = [y - value * self._per_value for value in (self._low, self._high)]
        canvas.strokes(
            [(x, ends[0], x, ends[1]), *((x - 0.2 * em, end, x, end) for end in ends)], theme.muted, canvas.line
        )
        if self._roomy:
            for value, end in zip((self._low, self._high), ends, strict=True):
                canvas.text(x - 0.4 * em, end - 0.2 * em, figure(value, "g"), 1, 0.85, theme.muted)
        if not self._roomy and number != len(self._shown) - 1:
            return
        origin = origin - (0, self._low * self._per_value)  # under the lowest value, where nothing hides the labels
        if self._low:
            floor = np.array([at(x1, x2) for x1, x2 in ((0, 0), (10, 0), (10, 10), (0, 10), (0, 0))])
            canvas.polyline(floor, theme.rule, canvas.line)
        # Each axis is named along whichever of its two edges is nearer the viewer.
        near2, near1 = max((0, 10), key=lambda x2: at(5, x2)[1]), max((0, 10), key=lambda x1: at(x1, 5)[1])
        labels = ((1, "0"), (5, ""), (9, "10")) if self._roomy else ((5, ""),)
        for along, text in labels:
            for name, point, middle in (("x₁", at(along, near2), at(along, 5)), ("x₂", at(near1, along), at(5, along))):
                outward = (point - middle) / max(np.hypot(*(point - middle)), 1e-9)
                x, y = point + em * (0.7 * outward + (0, 0.45))
                canvas.text(x, y, text or name, size=0.85 if text or not self._roomy else 1.0, colour=theme.muted)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        theme, em, frame, kind = canvas.theme, canvas.em, scene.frame, scene.view.surfaces
        layer1 = kind == "layer1"
        colours = np.array([self._colour(canvas, scene, index) for index in self._shown], np.uint32)
        silent = frame.constants["audible"][self._shown] == 0 if layer1 else np.zeros(len(colours), bool)
        colours[silent] = theme.rule
        if layer1 and scene.lit in self._shown and len(self._shown) > 1:
            colour, cell = theme.element(scene.lit), self._cells[self._shown.index(scene.lit)]
            canvas.rectangle(cell, faded(colour, 0.1), colour, 0.4 * em, 1.5 * canvas.line)
        draw = self._draw_maps if scene.view.heat_maps else self._draw_surfaces
        draw(canvas, scene, colours, not scene.fast or frame.parameters.held)
        size = min(1.0, self._cells[0].height / (3 * em))
        offset = (-0.5 * self._side - 0.9 * size * em, -0.5 * self._side + 0.8 * size * em)
        if not scene.view.heat_maps:
            offset = (0.62 * self._side, -min(0.45 * self._cells[0].height, 0.55 * self._side) + 0.8 * size * em)
        corners = (self._origins if scene.view.heat_maps else np.array([c.middle for c in self._cells])) + offset
        if layer1:
            canvas.discs(corners, 0.75 * size * em, colours)
        for (x, y), index, quiet in zip(corners.tolist(), self._shown, silent, strict=True):
            ink = theme.card if layer1 and not quiet else theme.ink
            align = 0.5 if layer1 else 0.9 if scene.view.heat_maps else 0.6
            canvas.text(x, y, self._labels[index], align, size * (0.95 if index < 9 or not layer1 else 0.75), ink, True)
            if quiet:
                canvas.text(x - size * em, y, "silent", 1, 0.85 * size, theme.muted)

    def _fills(self, canvas: Canvas, scene: Scene, colours: np.ndarray, shares: np.ndarray) -> np.ndarray:
        """For values (surfaces, n) as shares of full scale."""
        theme = canvas.theme
        if scene.view.surfaces == "layer1":
            return mix(theme.card, colours[:, None], 0.04 + 0.9 * np.sqrt(np.abs(shares)))
        return theme.signed(np.sign(shares) * np.sqrt(np.abs(shares)), 0.9)

    def _values(self, scene: Scene, xs1: np.ndarray, xs2: np.ndarray) -> np.ndarray:
        values = functions(scene.frame, scene.view.surfaces, xs1, xs2)[self._shown].reshape(len(self._shown), -1)
        return np.minimum(np.maximum(values, 1.6 * self._low), 1.6 * self._high)  # a diverging run stays in view

    def _draw_surfaces(self, canvas: Canvas, scene: Scene, colours: np.ndarray, pins: bool) -> None:
        theme = canvas.theme
        side = 31 if self._side > 330 else 21 if self._side > 150 else 16 if self._side > 70 else 11
        xs, quads, floor = _mesh(self._camera, side)
        heights = self._values(scene, xs, xs)[:, quads]  # (surfaces, quads, 4)
        corners = np.empty((*heights.shape, 2))
        corners[..., 0] = self._origins[:, 0, None, None] + self._side * floor[..., 0]
        corners[..., 1] = self._origins[:, 1, None, None] + self._side * floor[..., 1] - self._per_value * heights
        fills: Any = theme.card
        edges = theme.ink
        if not theme.ink_only:
            shares = (heights[..., 0] + heights[..., 2]) / (2 * max(self._high, -self._low))
            fills = self._fills(canvas, scene, colours, shares).ravel()
            edges = mix(fills, theme.ink, 0.22)
        canvas.polygons(corners.reshape(-1, 4, 2), fills, edges)
        if pins:
            x1, x2 = (np.array([value]) for value in scene.situation)
            feet = self._origins + self._side * self._camera.floor(x1, x2)
            feet[:, 1] -= self._per_value * self._values(scene, x1, x2)[:, 0]
            radius = min(0.3 * canvas.em, self._side / 16)
            heads = feet - (0, 3 * radius)
            canvas.strokes(np.concatenate([feet, heads], axis=1), theme.ink, 0.4 * radius)
            marks.rings(canvas, heads, 1.25 * radius, theme.card, 0.3 * radius, theme.ink)

    def _draw_maps(self, canvas: Canvas, scene: Scene, colours: np.ndarray, pins: bool) -> None:
        side = 50 if self._roomy else 25
        xs = (np.arange(side) + 0.5) * 10 / side
        fills = self._fills(canvas, scene, colours, self._values(scene, xs, xs) / max(self._high, -self._low))
        for number, fill in enumerate(fills):
            canvas.image(fill.reshape(side, side), self._map_box(number))
        if self._low:
            self._draw_signs(canvas, scene)
        frames = np.array([marks.outline(self._map_box(number))[:4] for number in range(len(fills))])
        canvas.polygons(frames, 0, canvas.theme.muted)
        if pins:
            at = self._origins + self._side * (scene.situation / 10 - 0.5) * (1, -1)
            marks.rings(canvas, at, 0.33 * canvas.em, canvas.theme.card, canvas.line, canvas.theme.ink)

    def _draw_signs(self, canvas: Canvas, scene: Scene) -> None:
        """A grid of pluses and minuses, since warm and cool are the same grey."""
        xs = np.arange(0.5, 8) * 10 / 8
        shares = self._values(scene, xs, xs) / max(self._high, -self._low)
        at = self._origins[:, None] + self._side * (np.column_stack([*grid_columns(xs).values()]) / 10 - 0.5) * (1, -1)
        arm = self._side / 45
        for points, reach in ((at[np.abs(shares) > 0.03], (arm, 0)), (at[shares > 0.03], (0, arm))):
            canvas.strokes(np.concatenate([points - reach, points + reach], axis=1), canvas.theme.muted, canvas.line)

    def surface_at(self, x: float, y: float) -> int:
        """Its number, or 0."""
        return next((index + 1 for index, cell in zip(self._shown, self._cells, strict=True) if cell.holds(x, y)), 0)

    def element_at(self, scene: Scene, x: float, y: float) -> int:
        return self.surface_at(x, y) if scene.view.surfaces == "layer1" else 0

    def tooltip(self, scene: Scene, x: float, y: float) -> str:
        if not (number := self.surface_at(x, y)) or number > len(_labels(scene.frame, scene.view.surfaces)):
            return ""
        value = functions(scene.frame, scene.view.surfaces, *(np.array([x]) for x in scene.situation))[number - 1]
        name = ("Element " if scene.view.surfaces == "layer1" else "") + self._labels[number - 1]
        return f"{name}: {figure(value.item(), '.3f')} at the situation\nClick to enlarge or shrink; drag to turn."

    def table(self, scene: Scene) -> dict[str, Any]:
        xs, kind = np.linspace(0.0, 10.0, 21), scene.view.surfaces
        values = functions(scene.frame, kind, xs, xs)
        return grid_columns(xs) | {f"{kind}_{number}": z.ravel() for number, z in enumerate(values, 1)}
