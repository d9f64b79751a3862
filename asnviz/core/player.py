"""The simulation thread. Commands go in a queue; one latest Shot comes out. It holds no Qt object."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

from asnviz.core.frame import Frame
from asnviz.core.playback import Playback
from asnviz.core.run import Run
from asnviz.core.scenario import Scenario
from asnviz.core.world import Happening

PUBLISH_SECONDS = 0.006


class Shot(NamedTuple):
    frame: Frame
    rival: Frame | None
    playing: bool
    seeking: int | None
    speed: float
    fast: bool
    edits: int
    can_undo: bool
    can_redo: bool
    pause_on: Happening
    loads: int  # counts the runs that have been loaded


class Player:
    def __init__(self) -> None:
        self.latest: Shot | None = None
        self.messages: queue.SimpleQueue[str | Exception] = queue.SimpleQueue()
        self._commands: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        self._playback: Playback | None = None
        self._published = 0.0
        self._loads = 0
        self._shown: tuple[Any, ...] = ()
        self._stopping = False
        self._thread = threading.Thread(target=self._serve, name="asnviz-player", daemon=True)
        self._thread.start()

    def call(self, task: Callable[[], Any]) -> Future[Any]:
        """Run ``task`` on the thread, in turn. ``latest`` shows its effect by the time the future is done."""
        future: Future[Any] = Future()
        self._commands.put((task, future))
        return future

    def send(self, command: Callable[[Playback], Any]) -> Future[Any]:
        return self.call(lambda: command(self._playback) if self._playback else None)

    def load(self, run: Run, rival: Scenario | None = None) -> Playback:
        """Only for a task given to ``call``."""
        if self._playback is None:
            self._playback = Playback(run, self.messages.put)
        self._playback.load(run, rival)
        self._loads += 1
        return self._playback

    def stop(self) -> None:
        """Drop the commands that have not started, and wait for the thread to end."""
        self._stopping = True
        self._commands.put(None)
        self._thread.join()

    def _serve(self) -> None:
        rest: float | None = None
        while True:
            try:
                command = self._commands.get(block=rest != 0, timeout=rest or None)
            except queue.Empty:
                rest = self._work()
                continue
            if command is None or self._stopping:
                return
            task, future = command
            try:
                result = task()
                self._publish()
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(result)
            rest = 0.0

    def _work(self) -> float | None:
        playback = self._playback
        if playback is None:
            return None
        rest: float | None = 0.0
        try:
            rest = playback.work()
        except Exception as error:  # the run is kept, paused, and the window says why
            playback.pause()
            self.messages.put(error)
            rest = None
        if rest is None or rest > PUBLISH_SECONDS or time.perf_counter() - self._published > PUBLISH_SECONDS:
            self._publish()
        return rest

    def _publish(self) -> None:
        p = self._playback
        if p is None:
            return
        run, rival = p.run, p.rival
        shown = (run, run.step, run.edits, rival, rival and rival.step)
        if self.latest and (
            shown == self._shown or (p.seeking is not None and run is self._shown[0] and self._brief(p))
        ):
            frames = self.latest.frame, self.latest.rival
        else:
            frames, self._shown = (run.frame(), rival.frame() if rival else None), shown
        self.latest = Shot(
            *frames,
            p.playing,
            p.seeking,
            p.pace,
            p.fast,
            run.edits,
            run.can_undo,
            run.can_redo,
            p.pause_on,
            self._loads,
        )
        self._published = time.perf_counter()

    @staticmethod
    def _brief(playback: Playback) -> bool:
        """A seek that is about to land would only flicker if its way there were shown."""
        return playback.seeking is not None and playback.seeking - playback.run.step < 200_000
