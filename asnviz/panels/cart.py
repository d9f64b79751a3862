"""The cart and pole, side on."""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np

from asnviz.cartpole import measures
from asnviz.cartpole.state import ANGLE, COORDINATES, DWELL_BINS, TRACK
from asnviz.core.notation import figure
from asnviz.panels import marks
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.theme import faded, mix

CART_WIDTH = 0.5  # metres, for the picture only: the physics treats the cart as a point


class CartPanel(Panel):
    name = "cart"
    room = (28.0, 12.5)
    shape = 2.2

    def title(self, scene: Scene) -> str:
        return "Your turn: ← and → push" if scene.frame.parameters.volunteer else "Cart and pole"

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        em = canvas.em
        self._box = box
        self.per_metre = box.width / (2 * TRACK + CART_WIDTH + 0.3)
        self._cart_height = min(0.2 * self.per_metre, box.height / 7)
        room = box.height - 3.4 * em - 1.4 * self._cart_height
        half_length = scene.frame.parameters.half_length
        # True to scale where it fits. A short panel gets a short pole, at the true angle.
        self.pole = max(min(2 * half_length * self.per_metre * 1.5, room), 1.0)
        self._rail = box.bottom - 1.5 * em - (room - self.pole) / 2
        self.hinge_y = self._rail - 1.4 * self._cart_height
        return self.pole, self._rail

    def to_pixels(self, x: Any) -> Any:
        return self._box.middle[0] + x * self.per_metre

    def to_metres(self, x: float) -> float:
        return (x - self._box.middle[0]) / self.per_metre

    def part_at(self, scene: Scene, x: float, y: float) -> str:
        """'pole', 'cart' or ''. The pole is thin, so its whole sweep counts."""
        if abs(self.to_metres(x) - scene.situation[0]) > max(CART_WIDTH * 0.7, 0.3 * self.pole / self.per_metre):
            return ""
        return "cart" if y >= self.hinge_y - 4 else "pole" if y >= self.hinge_y - self.pole - 12 else ""

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        theme, em, rail = canvas.theme, canvas.em, self._rail
        left, right = (self.to_pixels(side * (TRACK + CART_WIDTH / 2)) for side in (-1, 1))
        canvas.strokes([left, rail, right, rail], theme.muted, 2 * canvas.line)
        for x in (left - 0.4 * em, right):
            canvas.rectangle(Box(x, self.hinge_y, 0.4 * em, rail - self.hinge_y + canvas.line), theme.muted)
        for metres in (-TRACK, -TRACK / 2, 0, TRACK / 2, TRACK):
            x = self.to_pixels(metres)
            canvas.strokes([x, rail, x, rail + 0.3 * em], theme.muted, canvas.line)
            canvas.text(x, rail + em, figure(metres, "g") + " m" * bool(metres), size=0.85, colour=theme.muted)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        theme, em, s, box = canvas.theme, canvas.em, scene.frame.state, self._box
        ended = 0 if scene.fast or scene.pointer is not None else s["ended"]
        failed = measures.is_failure(ended)
        if scene.ghost:
            self._draw_cart(canvas, scene.ghost.state["x"], *[mix(theme.card, theme.ink, 0.2)] * 2)
        situation = self._draw_dwell(canvas, s["dwell"]) if scene.fast and s["dwell"].any() else scene.situation
        self._draw_limits(canvas, situation[0])
        self._draw_cart(canvas, situation, theme.accent, theme.danger if failed else theme.warm)
        if s["y"] and s["trial_steps"] and not scene.fast and scene.pointer is None:
            self._draw_force(canvas, situation[0], s["y"], scene.frame.parameters.force)
        y, time = box.top + 0.5 * em, measures.duration(s["trial_steps"])
        if scene.frame.parameters.volunteer:
            best = (
                f"your best {measures.duration(s['volunteer_best'])}, the learner's {measures.duration(s['longest'])}"
            )
            text = f"{time}  ·  {best}"
        else:
            x, angle = figure(situation[0], ".2f"), figure(math.degrees(situation[2]), ".1f")
            state = "too fast to follow: a long exposure" if scene.fast else f"x = {x} m  ·  θ = {angle}°"
            text = f"trial {s['trial']:,}  ·  {time}  ·  {state}"
        if ended:
            colour = theme.danger if failed else theme.accent
            who = "You" if scene.frame.parameters.volunteer else f"Trial {s['trial']:,}"
            text = f"{who} {'failed' if failed else 'ended'} after {time}: {measures.outcome(s)}"
            canvas.text(
                box.left + 0.5 * em, y, text, 0, colour=theme.card, bold=True, room=box.width - em, backing=colour
            )
        else:
            canvas.text(box.left + 0.2 * em, y, text, 0, room=box.width)

    def _tips(self, x: float, angles: Any, length: float) -> np.ndarray:
        return np.column_stack([self.to_pixels(x) + length * np.sin(angles), self.hinge_y - length * np.cos(angles)])

    def _draw_limits(self, canvas: Canvas, x: float) -> None:
        hinge = (self.to_pixels(x), self.hinge_y)
        for side, tip in zip((-1, 1), self._tips(x, np.array([-ANGLE, ANGLE]), self.pole), strict=True):
            marks.dashed(canvas, [hinge, tip], canvas.theme.muted, canvas.line)
            if self._box.holds(tip[0] + side * (2.6 * canvas.em + 0.06 * self.pole), self._box.top):
                text = figure(12 * side, "+d") + "°"
                canvas.text(
                    tip[0] + side * (0.4 * canvas.em + 0.06 * self.pole),
                    tip[1] + 0.4 * canvas.em,
                    text,
                    (1 - side) / 2,
                    0.8,
                    canvas.theme.muted,
                )

    def _draw_cart(self, canvas: Canvas, situation: np.ndarray, body: int, pole: int) -> None:
        x, height, width = self.to_pixels(situation[0]), self._cart_height, CART_WIDTH * self.per_metre
        thickness = max(0.05 * self.pole, 3 * canvas.line)
        canvas.strokes([x, self.hinge_y, *self._tips(situation[0], situation[2], self.pole)[0]], pole, thickness)
        canvas.rectangle(Box(x - width / 2, self.hinge_y, width, height), body, radius=0.2 * height)
        wheels = [(x + side * 0.3 * width, self._rail - 0.3 * height - canvas.line) for side in (-1, 1)]
        marks.rings(canvas, [*wheels, (x, self.hinge_y)], 0.3 * height, mix(body, canvas.theme.ink, 0.6), 0.18 * height)

    def _draw_force(self, canvas: Canvas, x: float, y: float, newtons: float) -> None:
        edge, level = self.to_pixels(x - y * CART_WIDTH / 2) - y * 2, self.hinge_y + self._cart_height / 2
        tail = edge - y * 2.4 * canvas.em
        marks.arrows(canvas, (tail, level), (edge, level), canvas.theme.ink, 2.6 * canvas.line)
        canvas.text((tail + edge) / 2 - y * 0.3 * canvas.em, level - 0.95 * canvas.em, f"{newtons:g} N", size=0.8)

    def _draw_dwell(self, canvas: Canvas, dwell: np.ndarray) -> np.ndarray:
        """Shade where the cart and pole spend their time, and return their mean state."""
        middles = (np.arange(DWELL_BINS) + 0.5) / DWELL_BINS * 2 - 1
        mean_x, mean_th = dwell @ middles / np.maximum(dwell.sum(axis=1), 1e-9) * (TRACK, ANGLE)
        density = np.sqrt(dwell / np.maximum(dwell.max(axis=1, keepdims=True), 1e-9))
        edges = self.to_pixels(np.linspace(-TRACK, TRACK, DWELL_BINS + 1))
        corners = np.empty((DWELL_BINS, 4, 2))
        corners[..., 0] = np.column_stack([edges[:-1], edges[1:], edges[1:], edges[:-1]])
        corners[..., 1] = self.hinge_y, self.hinge_y, *[self._rail - 2 * canvas.line] * 2
        shades = mix(canvas.theme.card, canvas.theme.accent, 0.5 * density[0])
        canvas.polygons(corners, shades, shades)
        tips = self._tips(mean_x, middles * ANGLE, self.pole)
        fan = np.column_stack([np.tile((self.to_pixels(mean_x), self.hinge_y), (DWELL_BINS, 1)), tips])
        canvas.strokes(fan, faded(canvas.theme.warm, 0.4 * density[1]), 4 * math.sin(ANGLE) * self.pole / DWELL_BINS)
        return np.array([mean_x, 0.0, mean_th, 0.0])

    def tooltip(self, scene: Scene, x: float, y: float) -> str:
        part = self.part_at(scene, x, y)
        return (
            f"Drag the {part} to place it."
            if part
            else "Click to shove the pole away (up here) or the cart (down there)."
        )

    def table(self, scene: Scene) -> dict[str, Any]:
        return {name: [value] for name, value in zip(COORDINATES, scene.situation, strict=True)}
