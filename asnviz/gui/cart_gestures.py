"""Placing and shoving the cart and pole."""

import math

import numpy as np
from PySide6.QtCore import Qt

from asnviz.cartpole.state import ANGLE, COORDINATES, TRACK
from asnviz.gui.gestures import ARROWS, Gestures

SHOVES = {"thd": 0.3, "xd": 0.4}  # rad/s and m/s
LIMITS = np.array([0.99 * TRACK, 10, 0.99 * ANGLE, 10])  # just inside failure


class CartPoleGestures(Gestures):
    """The arrow keys shove from any panel, or drive the cart when a volunteer has it."""

    _placing = False
    _key_down = 0

    def key(self, key: int, free: bool) -> bool:
        way = ARROWS.get(key, (0, 0))[0]
        if way and not self.session.frame.parameters.volunteer:
            self._shove("xd" if free else "thd", way)
        elif way and key != self._key_down:
            self._key_down = key
            self.session.act("push", {"hand": way}, continuing=True)
        return bool(way)

    def key_up(self, key: int) -> None:
        if self._key_down and key in (self._key_down, 0):
            self._key_down = 0
            if self.session.frame.world.name == "cartpole":
                self.session.act("push", {"hand": 0}, continuing=True)

    def _shove(self, name: str, way: int) -> None:
        self.session.act("push", {name: way * SHOVES[name]})
        part = "pole" if name == "thd" else "cart"
        self.session.said.emit(f"You shoved the {part} to the {'right' if way > 0 else 'left'}.", False)

    def _place(self, state: np.ndarray) -> None:
        """The simulation waits while the state is held, and goes on from where it is let go."""
        state = np.clip(state, -LIMITS, LIMITS)
        if not self._placing:
            self.session.send(lambda playback: setattr(playback, "suspended", True))
        self.session.act("place", dict(zip(COORDINATES, state.tolist(), strict=True)), continuing=self._placing)
        self.session.touch(pointer=state)
        self._placing = True

    def release(self, x: float, y: float, dragged: bool) -> None:
        if self._placing:
            self.session.send(lambda playback: setattr(playback, "suspended", False))
            self.session.drop_pointer()
        self._placing = False


class CartGestures(CartPoleGestures):
    _part = ""

    def cursor(self, x: float, y: float) -> Qt.CursorShape:
        held = self.panel.part_at(self.scene, x, y)
        return Qt.CursorShape.OpenHandCursor if held else Qt.CursorShape.PointingHandCursor

    def press(self, x: float, y: float, free: bool) -> None:
        self._part, state = self.panel.part_at(self.scene, x, y), self.scene.situation
        self._offset = state[0] - self.panel.to_metres(x)
        if not self._part:
            self._shove("thd" if y < self.panel.hinge_y else "xd", 1 if self._offset > 0 else -1)

    def drag(self, x: float, y: float, free: bool) -> None:
        position, _, angle, _ = self.scene.situation
        if self._part == "cart":
            fallen = abs(angle) > ANGLE  # or it would be let go at the point of failing again
            self._place(np.array([self.panel.to_metres(x) + self._offset, 0, 0 if fallen else angle, 0]))
        elif self._part == "pole":
            angle = math.atan2(x - self.panel.to_pixels(position), max(self.panel.hinge_y - y, 1))
            self._place(np.array([position, 0, angle, 0]))


class RegionGestures(CartPoleGestures):
    def cursor(self, x: float, y: float) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor if self.panel.axes.box.holds(x, y) else Qt.CursorShape.ArrowCursor

    def press(self, x: float, y: float, free: bool) -> None:
        if self.panel.axes.box.holds(x, y):
            self._place(self.panel.state_at(self.scene, x, y))

    def drag(self, x: float, y: float, free: bool) -> None:
        box = self.panel.axes.box
        if self._placing:
            x, y = min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)
            self._place(self.panel.state_at(self.scene, x, y))
