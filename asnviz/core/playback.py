"""Pacing: decides how many steps a Run makes next, and when it stops. It never changes what they do."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from asnviz.core.errors import DivergedError, InputError
from asnviz.core.replay import ENDS
from asnviz.core.run import Run
from asnviz.core.scenario import MAX_STEPS, Kind, Scenario, whole_number
from asnviz.core.world import Happening

CHUNK_SECONDS = 0.002  # the longest that a command waits for the kernel
FOLLOWABLE = 600  # steps a second, above which single steps mean nothing to the eye
LINGER_SPEED, LINGER_SECONDS = 100, 0.9  # up to this speed, a failure stays on screen for a moment
CHECKED_PAST = 200_000_000  # steps of an opened file's past that are replayed unasked
SAYINGS = {
    Happening.NODE_LIMIT: "The decoder has reached its limit of 4,096 nodes and will add no more. "
    "A larger radius needs fewer.",
    Happening.CONVERGENCE: "It has converged. Play goes on from here.",
    Happening.LAST_TRIAL: "That was the last trial. Play goes on from here.",
    Happening.RECRUITMENT: "Paused: an element was recruited.",
    Happening.BIRTH: "Paused: a node was born.",
    Happening.FAILURE: "Paused: the trial failed.",
    Happening.CEILING: "Paused: the trial reached the ceiling.",
}


class Playback:
    def __init__(self, run: Run, say: Callable[[str], None], clock: Callable[[], float] = time.perf_counter) -> None:
        self._say, self._clock = say, clock
        self.pause_on = Happening.NOTHING
        self.load(run)

    def load(self, run: Run, rival: Scenario | None = None) -> None:
        self.run, self.speed = run, run.scenario.speed
        self.suspended = False  # while the user holds the cart
        self._chunk, self._owed, self._last = 256, 0.0, self._clock()
        self.pause()
        self.race(rival)

    def race(self, scenario: Scenario | None) -> None:
        """A rival runs on the same seed and clock, and meets the same placements and pushes."""
        self._rival_setup = scenario
        self.rival: Run | None = None
        if scenario:
            if scenario.world is not self.run.world:
                self._rival_setup = None
                raise InputError("Both runs of a race must be in the same world.")
            shared = tuple(action for action in self.run.scenario.actions if action.kind != "set")
            self.rival = Run(replace(scenario, seed=self.run.seed, actions=shared))

    def play(self, steps: int | None = None, until: Happening = Happening.NOTHING, speed: float | None = None) -> None:
        """With ``steps`` or ``until``, stop there; with neither, at the end of the stage. ``speed`` is for
        this once."""
        self._arrive()
        if steps is not None:
            steps = whole_number("The number of steps", steps, MAX_STEPS - self.run.step)
        self._stop_at = None if steps is None else self.run.step + steps
        self._until, self._once = until, speed
        self._owed, self._last = 1.0, self._clock()
        self.playing = steps != 0

    def pause(self) -> None:
        self.playing = False
        self.seeking: int | None = None
        self._stop_at = None
        self._until = Happening.NOTHING
        self._once = None

    def set_speed(self, speed: float) -> None:
        self.speed, self._once, self._owed = speed, None, 0.0

    def seek(self, step: int) -> None:
        self.pause()
        self.seeking = whole_number("The step", step, MAX_STEPS)

    def step_by(self, steps: int) -> None:
        self.seek(max((self.run.step if self.seeking is None else self.seeking) + steps, 0))

    def act(self, kind: Kind, values: dict[str, Any], continuing: bool = False) -> None:
        self._arrive()
        self.run.act(kind, values, continuing)
        if self.rival and kind != "set":
            if self.rival.step == self.run.step:
                self.rival.act(kind, values, continuing)
            else:
                self.race(self._rival_setup)

    def rewrite(self, change: Callable[[Run], object]) -> None:
        """Undo, redo or restart."""
        self.pause()
        change(self.run)
        self.race(self._rival_setup)

    @property
    def pace(self) -> float:
        return self._once or self.speed

    @property
    def fast(self) -> bool:
        return self.playing and not self.suspended and self.pace > FOLLOWABLE

    def work(self) -> float | None:
        """Do one chunk. Return the seconds until there is more to do, or None if there is nothing."""
        if self.rival and self.rival.step != self.run.step and self.seeking is None and not self._rival_follows():
            return 0.0
        try:
            if self.seeking is not None:
                self._seek_on(self.seeking)
                return 0.0
            if self.playing and not self.suspended:
                return self._play_on()
        except InputError:
            self.pause()
            raise
        finally:
            if self.run.notice:
                self._say(self.run.notice)
                self.run.notice = ""
        if 0 < self.run.unchecked_steps <= CHECKED_PAST:
            self.run.check_past(8192)
            return 0.0
        return None

    def _arrive(self) -> None:
        """Let a seek land before acting, so that the action falls on the step asked for. A long one is dropped."""
        deadline = self._clock() + 0.25
        while self.seeking is not None and self._clock() < deadline:
            self._seek_on(self.seeking)
        self.seeking = None

    def _seek_on(self, step: int) -> None:
        self.run.seek(step, most=16_384)
        if self.run.step == step:
            self.seeking = None

    def _rival_follows(self) -> bool:
        """Whether it has caught up, or never will."""
        assert self.rival
        with suppress(DivergedError):
            self.rival.seek(self.run.step, most=max(self._chunk, 16_384))
            return self.rival.step == self.run.step
        return True

    def _play_on(self) -> float:
        run, now, pace = self.run, self._clock(), self.pace
        if math.isinf(pace):
            self._owed = self._chunk
        else:  # never more than a tenth of a second in debt, or a stall would end in a rush
            self._owed = min(self._owed + (now - self._last) * pace, 1 + pace / 10)
        self._last = now
        if self._owed < 1:
            return (1 - self._owed) / pace
        stop_at = self._stop_at if self._stop_at is not None or self._until else run.next_stage()
        steps = min(int(self._owed), self._chunk, (stop_at or MAX_STEPS) - run.step)
        stops = self.pause_on | self._until | (ENDS if self._stop_at is None else Happening.NOTHING)
        lingers = Happening.FAILURE if pace <= LINGER_SPEED else Happening.NOTHING
        first = run.step
        happened = run.advance(steps, stops | lingers | Happening.NODE_LIMIT)
        if not run.finished:  # it may be set to play on after converging
            stops &= ~ENDS | self._until
        if self.rival:
            self._rival_follows()
        self._owed -= run.step - first
        if run.step - first == self._chunk:
            ratio = CHUNK_SECONDS / max(self._clock() - now, 1e-5)
            self._chunk = max(int(self._chunk * min(max(ratio, 0.5), 2)), 64)
        for happening, saying in SAYINGS.items():
            if happening & happened & (stops | Happening.NODE_LIMIT):
                self._say(saying)
                break
        if happened & stops or run.step == stop_at:
            self.pause()
        elif happened & lingers:
            self._owed = -LINGER_SECONDS * pace
        return 0.0 if self._owed >= 1 or math.isinf(pace) else max((1 - self._owed) / pace, 0.001)
