"""Placing the situation, turning the surfaces and picking elements."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from asnviz.core.playback import Playback
from asnviz.core.run import Run
from asnviz.gui.gestures import ARROWS, Gestures
from asnviz.gui.session import Session
from asnviz.gui.task_editor import TaskEditor
from asnviz.panels.field import snapped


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
    _held: Run | None = None  # the run that the drag is holding; used on the simulation thread only

    @cached_property
    def _editor(self) -> TaskEditor:
        return TaskEditor(self.view, self.session)

    def cursor(self, x: float, y: float) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor if self.panel.axes.box.holds(x, y) else Qt.CursorShape.ArrowCursor

    def press(self, x: float, y: float, free: bool) -> None:
        if not self.panel.axes.box.holds(x, y):
            return
        if self.session.view.edit_task:
            self._editor.press(x, y, free)
        else:
            self._place(self.panel.situation_at(x, y, free))

    def drag(self, x: float, y: float, free: bool) -> None:
        self._editor.drag(x, y, free)
        if self._placed and self.panel.situation_at(x, y, free) != self._placed:
            self._place(self.panel.situation_at(x, y, free))
            self.session.send(self._hold)

    def release(self, x: float, y: float, dragged: bool) -> None:
        if self._placed:
            self.session.send(self._let_go)
            self.session.drop_pointer()
        self._placed = None
        self._editor.release(x, y, dragged)

    def double_click(self, x: float, y: float) -> bool:
        return self.session.view.edit_task and self._editor.double_click(x, y)

    def key(self, key: int, free: bool) -> bool:
        return self._editor.key(key, free) if self.session.view.edit_task else super().key(key, free)

    def extend_menu(self, menu: QMenu, x: float, y: float) -> None:
        self._editor.extend_menu(menu, x, y)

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
            self._held = playback.run
            playback.act("set", {"held": True}, continuing=True)

    def _let_go(self, playback: Playback) -> None:
        if self._held is playback.run:
            playback.act("set", {"held": False}, continuing=True)
        self._held = None
