"""Placing the situation, shaping the payoff, turning the surfaces and picking elements."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from asnviz.core.playback import Playback
from asnviz.gui.gestures import ARROWS, Gestures
from asnviz.gui.session import Session
from asnviz.plane.params import MAX_BUMPS

GRAB_PIXELS = 14


def snapped(value: float, free: bool) -> float:
    value = min(max(value, 0.0), 10.0)
    return round(value, 3) if free else round(2 * value) / 2


def toggle_silence(session: Session, number: int) -> None:
    session.send(lambda p: p.act("set", {"silenced": sorted(set(p.run.parameters.silenced) ^ {number})}))


class ElementGestures(Gestures):
    """For a panel that shows the elements one by one. The arrow keys move the situation from any of them."""

    def release(self, x: float, y: float, dragged: bool) -> None:
        number = self.panel.element_at(self.scene, x, y)
        self.session.show(element=0 if number == self.session.view.element else number)

    def key(self, key: int, free: bool) -> bool:
        if key not in ARROWS:
            return False
        moves = np.array(ARROWS[key]) * (0.1 if free else 0.5)

        def move(playback: Playback) -> None:
            x1, x2 = (snapped(value, free) for value in playback.run.state.x + moves)
            playback.act("place", {"x1": x1, "x2": x2})

        self.session.send(move)
        return True

    def extend_menu(self, menu: QMenu, x: float, y: float) -> None:
        if number := self.panel.element_at(self.scene, x, y):
            verb = "Restore" if number in self.session.frame.parameters.silenced else "Silence"
            menu.addAction(f"{verb} element {number}", lambda: toggle_silence(self.session, number))


class SurfaceGestures(ElementGestures):
    def cursor(self, x: float, y: float) -> Qt.CursorShape:
        return Qt.CursorShape.OpenHandCursor

    def press(self, x: float, y: float, free: bool) -> None:
        self._last = (x, y)

    def drag(self, x: float, y: float, free: bool) -> None:
        self._turn(0.4 * (self._last[0] - x), 0.3 * (y - self._last[1]))
        self._last = (x, y)

    def _turn(self, about: float, down: float) -> None:
        view = self.session.view
        azimuth, elevation = (view.azimuth + about + 180) % 360 - 180, min(max(view.elevation + down, 5), 85)
        self.session.show(azimuth=azimuth, elevation=elevation)

    def release(self, x: float, y: float, dragged: bool) -> None:
        if not dragged:
            self.session.show(enlarged=0 if self.session.view.enlarged else self.panel.surface_at(x, y))

    def key(self, key: int, free: bool) -> bool:
        if key in ARROWS:
            self._turn(-5 * ARROWS[key][0], -5 * ARROWS[key][1])
        return key in ARROWS


class FieldGestures(ElementGestures):
    _placed: tuple[float, float] | None = None
    _holding = False  # used on the simulation thread only
    _editing = ""  # "centre" or "width", while a hill or pit is dragged

    def _data(self, x: float, y: float, free: bool) -> tuple[float, float]:
        x1, x2 = self.panel.axes.data(x, y)
        return snapped(x1, free), snapped(x2, free)

    def cursor(self, x: float, y: float) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor if self.panel.axes.box.holds(x, y) else Qt.CursorShape.ArrowCursor

    def press(self, x: float, y: float, free: bool) -> None:
        if not self.panel.axes.box.holds(x, y):
            return
        if self.session.view.edit_task:
            self._grab_bump(x, y, free)
        else:
            self._place(self._data(x, y, free))

    def drag(self, x: float, y: float, free: bool) -> None:
        if self._editing:
            self._drag_bump(x, y, free)
        elif self._placed and self._data(x, y, free) != self._placed:
            self._place(self._data(x, y, free))
            self.session.send(self._hold)

    def release(self, x: float, y: float, dragged: bool) -> None:
        if self._placed:
            self.session.send(self._let_go)
            self.session.drop_pointer()
        self._placed, self._editing = None, ""

    def _place(self, point: tuple[float, float]) -> None:
        session, frame = self.session, self.session.frame
        scheduled = any(e.kind == "place" and e.step > frame.step for e in frame.scenario.events)
        session.act("place", {"x1": point[0], "x2": point[1]}, continuing=self._placed is not None)
        if not self._placed and (frame.parameters.restart_every or (scheduled and not frame.user_placed)):
            session.said.emit("Your placement replaces the rest of the schedule's. Ctrl+Z brings them back.", False)
        self._placed = point
        session.touch(pointer=np.array(point))

    def _hold(self, playback: Playback) -> None:
        """While it runs, a dragged situation must stay under the pointer."""
        if playback.playing and not playback.run.parameters.held:
            self._holding = True
            playback.act("set", {"held": True}, continuing=True)

    def _let_go(self, playback: Playback) -> None:
        if self._holding and playback.run.world.name == "plane":
            playback.act("set", {"held": False}, continuing=True)
        self._holding = False

    # Editing the payoff.

    def _bumps(self) -> list[dict[str, Any]]:
        return [bump.model_dump() for bump in self.session.frame.parameters.bumps]

    def _bump_at(self, x: float, y: float) -> tuple[int, str]:
        per_unit = self.panel.axes.box.width / 11
        away = [(math.dist((x, y), self.panel.axes.point(b["x1"], b["x2"])), b["width"]) for b in self._bumps()]
        for part, gaps, within in (
            ("centre", [distance for distance, _ in away], 1.4 * GRAB_PIXELS),
            ("width", [abs(distance - width * per_unit) for distance, width in away], 0.6 * GRAB_PIXELS),
        ):
            if gaps and min(gaps) < within:
                return int(np.argmin(gaps)), part
        return -1, ""

    def _edit(self, index: int, change: Any, continuing: bool = False) -> None:
        """Replace one bump by ``change(bump)``, or remove it if that is None."""

        def edit(playback: Playback) -> None:
            bumps = playback.run.parameters.values().get("bumps", [])
            if 0 <= index < len(bumps):
                bumps[index : index + 1] = [changed] if (changed := change(bumps[index])) else []
                playback.act("set", {"bumps": bumps}, continuing)

        self.session.send(edit)

    def _add(self, x1: float, x2: float, height: float) -> None:
        bumps = self._bumps()
        if len(bumps) == MAX_BUMPS:
            self.session.said.emit(f"A task has at most {MAX_BUMPS} hills and pits; delete one first.", True)
            return
        self.session.set(bumps=[*bumps, {"x1": x1, "x2": x2, "height": height, "width": 1.5}])
        self.session.touch(bump=len(bumps))

    def _grab_bump(self, x: float, y: float, free: bool) -> None:
        index, self._editing = self._bump_at(x, y)
        self._begun = index < 0
        if index < 0:
            self._add(*self._data(x, y, free), 1.0)
            self._editing = "centre"
        else:
            self.session.touch(bump=index)

    def _drag_bump(self, x: float, y: float, free: bool) -> None:
        (x1, x2), exact, part = self._data(x, y, free), self.panel.axes.data(x, y), self._editing

        def change(bump: dict[str, Any]) -> dict[str, Any]:
            width = round(min(max(math.dist(exact, (bump["x1"], bump["x2"])), 0.5), 6), 1)
            return bump | ({"x1": x1, "x2": x2} if part == "centre" else {"width": width})

        self._edit(self.session.bump, change, self._begun)
        self._begun = True

    def _invert(self, index: int) -> None:
        self._edit(index, lambda bump: bump | {"height": -bump["height"]})

    def double_click(self, x: float, y: float) -> bool:
        if self.session.view.edit_task:
            self._invert(self._bump_at(x, y)[0])
        return self.session.view.edit_task

    def key(self, key: int, free: bool) -> bool:
        if not self.session.view.edit_task:
            return super().key(key, free)
        index, count = self.session.bump, len(self._bumps())
        if key == Qt.Key.Key_A:
            self._add(5.0, 5.0, 1.0)
        elif key == Qt.Key.Key_C or (key in ARROWS and not 0 <= index < count):
            self.session.touch(bump=(index + 1) % max(count, 1))
        elif key == Qt.Key.Key_I:
            self._invert(index)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._edit(index, lambda bump: None)
            self.session.touch(bump=-1)
        elif key in ARROWS and free:
            self._edit(index, lambda b: b | {"width": min(max(b["width"] + 0.25 * sum(ARROWS[key]), 0.5), 6)})
        elif key in ARROWS:
            moves = dict(zip(("x1", "x2"), ARROWS[key], strict=True))
            self._edit(index, lambda b: b | {name: snapped(b[name] + move / 2, False) for name, move in moves.items()})
        else:
            return False
        return True

    def extend_menu(self, menu: QMenu, x: float, y: float) -> None:
        index, _ = self._bump_at(x, y)
        if index >= 0:
            menu.addAction("Invert this hill or pit", lambda: self._invert(index))
            menu.addAction("Delete this hill or pit", lambda: self._edit(index, lambda bump: None))
        elif self.panel.axes.box.holds(x, y):
            point = self._data(x, y, False)
            menu.addAction("Add a hill here", lambda: self._add(*point, 1.0))
            menu.addAction("Add a pit here", lambda: self._add(*point, -1.0))
