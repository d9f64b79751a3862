"""What the window knows: the player's latest shot, how to show it, and the way to ask for changes."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, Future
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from asnviz.core.errors import InputError
from asnviz.core.frame import Frame
from asnviz.core.playback import Playback
from asnviz.core.player import Player, Shot
from asnviz.core.scenario import Kind
from asnviz.panels.panel import Scene
from asnviz.panels.theme import LIGHT, Theme
from asnviz.view import View

FRAME_MS = 16
WORDS_SECONDS = 0.12  # while it plays, text changes no faster than it can be read
Then = Callable[[Any], object] | None


class Session(QObject):
    redraw = Signal()  # the scene has changed
    refresh = Signal()  # so has what the controls show; at most 8 times a second while it plays
    loaded = Signal()  # another run has taken this one's place
    said = Signal(str, bool)  # a message, and whether it tells of a fault
    crashed = Signal(object)  # an exception that is not the user's doing

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.player = Player()
        self.shot: Shot | None = None
        self.scene: Scene | None = None
        self.view = View()
        self.theme: Theme = LIGHT
        self.ghost: Frame | None = None
        self.pointer: np.ndarray | None = None
        self.hovered = 0
        self.bump = -1
        self.rate = 0.0  # steps a second, as measured
        self._rate_since = (0.0, 0)
        self._waiting: deque[tuple[Future[Any], Then]] = deque()
        self._stale = False
        self._refreshed = 0.0
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)
        self._timer.start()

    @property
    def frame(self) -> Frame:
        assert self.shot, "nothing is enabled before the first run has loaded"
        return self.shot.frame

    @property
    def busy(self) -> bool:
        """Whether anything asked for has yet to show."""
        return (
            bool(self._waiting)
            or self.shot is not self.player.latest
            or bool(self.shot and self.shot.seeking is not None)
        )

    def call(self, task: Callable[[], Any], then: Then = None) -> None:
        """Run ``task`` on the simulation thread, and ``then`` with its result on this one."""
        self._waiting.append((self.player.call(task), then))

    def send(self, command: Callable[[Playback], Any], then: Then = None) -> None:
        """``command`` is dropped if the world that the user saw has been replaced by the time its turn comes."""
        seen = self.shot.frame.world if self.shot else None

        def if_still_there(playback: Playback) -> Any:
            if seen not in (None, playback.run.world):
                raise CancelledError
            return command(playback)

        self._waiting.append((self.player.send(if_still_there), then))

    def act(self, kind: Kind, values: Mapping[str, Any], continuing: bool = False) -> None:
        self.send(lambda playback: playback.act(kind, dict(values), continuing))

    def set(self, **changes: Any) -> None:
        self.act("set", changes)

    def show(self, **changes: Any) -> None:
        """Change view options."""
        self.view = self.view.changed(changes)
        self.touch()

    def touch(self, **attributes: Any) -> None:
        """Set any of ghost, pointer, hovered, bump, view and theme, and have the next tick draw."""
        for name, value in attributes.items():
            setattr(self, name, value)
        self._stale = True

    def drop_pointer(self) -> None:
        """Once the simulation has taken the last position, so that the marker never jumps back."""
        pointer = self.pointer
        self.call(lambda: None, lambda _: self.touch(pointer=None) if self.pointer is pointer else None)

    def fail(self, error: BaseException) -> None:
        if isinstance(error, InputError):
            self.said.emit(str(error), True)
        elif not isinstance(error, CancelledError):
            self.crashed.emit(error)

    def tick(self) -> None:
        done = []
        while self._waiting and self._waiting[0][0].done():
            done.append(self._waiting.popleft())
        old, shot = self.shot, self.player.latest  # read after the futures, so that it shows their effects
        self.shot = shot
        if shot and old and shot.frame.world is not old.frame.world:
            self.ghost, self.pointer, self.hovered = None, None, 0
        if shot and (not old or shot.loads != old.loads):
            self._build_scene(shot)
            self.loaded.emit()
        for future, then in done:
            if error := future.exception():
                self.fail(error)
            elif then:
                then(future.result())
        while not self.player.messages.empty():
            message = self.player.messages.get()
            self.said.emit(message, False) if isinstance(message, str) else self.fail(message)
        if self.shot and (self.shot is not old or self._stale or done):
            self._announce(self.shot, urgent=self._stale or bool(done) or not self.shot.playing)

    def _build_scene(self, shot: Shot) -> None:
        self.scene = Scene(
            shot.frame, self.view, self.ghost, shot.rival, pointer=self.pointer, hovered=self.hovered, fast=shot.fast,
            live=True, bump=self.bump,
        )  # fmt: skip

    def _announce(self, shot: Shot, urgent: bool) -> None:
        now, self._stale = time.perf_counter(), False
        if not shot.playing:
            self.rate, self._rate_since = 0.0, (now, shot.frame.step)
        elif now - self._rate_since[0] > 0.5:
            self.rate = (shot.frame.step - self._rate_since[1]) / (now - self._rate_since[0])
            self._rate_since = (now, shot.frame.step)
        self._build_scene(shot)
        self.redraw.emit()
        if urgent or now - self._refreshed > WORDS_SECONDS:
            self._refreshed = now
            self.refresh.emit()

    @property
    def closed(self) -> bool:
        return not self._timer.isActive()

    def close(self) -> None:
        self._timer.stop()
        self.player.stop()
