"""Play a Scenario forwards and backwards. The same Scenario gives the same bits by any route."""

from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from asnviz.core import records
from asnviz.core.errors import DivergedError
from asnviz.core.frame import Frame
from asnviz.core.records import Record
from asnviz.core.scenario import MAX_STEPS, Event, Scenario, whole_number
from asnviz.core.timeline import Moment, Timeline
from asnviz.core.world import Happening, World

LONGEST_CALL = 1 << 20  # steps in one call of a kernel, so that Ctrl-C is heard
MOST_EVENT_MARKS = 400  # an hour of dragging has more events than a timeline has pixels
ENDS = Happening.CONVERGENCE | Happening.LAST_TRIAL
EVENT_MARKS = {"place": int(Happening.PLACE), "set": int(Happening.SET), "push": int(Happening.PUSH)}


@lru_cache(maxsize=64)
def _constants(world: World, parameters: Any) -> Record:
    return world.constants(parameters)


def step_of(event: Event) -> int:
    return event.step


class Replay:
    def __init__(self, scenario: Scenario) -> None:
        self.notice = ""  # set if a replay did not arrive at the state that a file held
        self._begin(scenario)

    def _begin(self, scenario: Scenario) -> None:
        self.world = scenario.world
        self._script = replace(scenario, actions=())
        self._actions = list(scenario.actions)
        self._actions_done = 0
        self._user_placed = False
        self._rng = np.random.Generator(np.random.PCG64(scenario.seed))
        self._use(scenario.parameters)
        self._state = self.world.start(self.parameters, self._rng)
        self.step = 0
        self._apply_schedule()
        self._timeline = Timeline([self.moment()])
        self._apply_actions()

    @property
    def scenario(self) -> Scenario:
        """With everything that the user has done."""
        return replace(self._script, actions=tuple(self._actions))

    @property
    def seed(self) -> int:
        return self._script.seed

    @property
    def reached(self) -> int:
        """The furthest step that this future has been run to."""
        return self._timeline.reached

    @property
    def state(self) -> Any:
        """A copy of the situation and the weights."""
        return self.world.public_state(self._state, self._constants)

    @property
    def finished(self) -> bool:
        if self._script.steps is not None:
            return self.step >= self._script.steps
        return self.world.finished(self._state, self.parameters)

    def metrics(self) -> dict[str, Any]:
        return {"step": self.step} | self.world.metrics(self._state, self._constants)

    def curve(self) -> dict[str, np.ndarray]:
        """The learning curve so far, as named columns."""
        return self.world.curve(self._state, self._constants)

    def frame(self) -> Frame:
        at_front = self.step == self.reached
        marks = self.world.marks(self._state) if at_front else self._timeline.marks_ahead
        shown: list[Event] = []
        for events in (self._script.events, self._actions):
            shown += events[:: len(events) // MOST_EVENT_MARKS + 1]
            if events is self._script.events and self._user_placed:
                shown = [event for event in shown if event.kind != "place" or event.step < self.step]
        event_marks = np.array([(e.step, EVENT_MARKS[e.kind]) for e in shown], np.int64).reshape(-1, 2)
        return Frame(
            self._script, self.step, self.parameters, self._constants, records.copied(self._state),
            self.reached, np.concatenate([marks, event_marks]), self._user_placed,
        )  # fmt: skip

    def moment(self) -> Moment:
        state, generator = records.pack(self._state), self._rng.bit_generator.state
        return Moment(self.step, state, generator, self.parameters, self._actions_done, self._user_placed)

    def next_stage(self) -> int | None:
        """The next step at which the schedule does something, or ends."""
        stops = [self._next_event(), self._script.steps or 0]
        return min((step for step in stops if self.step < step <= MAX_STEPS), default=None)

    def advance(self, steps: int = 1, until: Happening = Happening.NOTHING) -> Happening:
        """Make ``steps`` steps, or stop early at one of ``until`` and return what happened there."""
        target = self.step + whole_number("The number of steps", steps, MAX_STEPS - self.step)
        while self.step < target:
            self._refuse_if_diverged()
            if self.step:
                self._apply_schedule()
            stop = min(target, self._next_event(), self._timeline.next_stop(self.step), self.step + LONGEST_CALL)
            if self._actions_done < len(self._actions):
                stop = min(stop, self._actions[self._actions_done].step)
            happened = self.world.advance(self._state, self._constants, self._rng, stop - self.step, int(until))
            self._arrive()
            if happened:
                self._refuse_if_diverged()
                return Happening(happened)
        return Happening.NOTHING

    def finish(self, most: int = MAX_STEPS) -> None:
        """Run to the end of the schedule; the cart-pole, until it converges or has used its trials."""
        limit = min(self.step + most, self._script.steps or MAX_STEPS)
        while not self.finished and self.step < limit:
            self.advance(min(limit - self.step, LONGEST_CALL), ENDS)

    def seek(self, step: int, most: int = MAX_STEPS) -> None:
        """Go to any step, past or future. With ``most``, replay no more steps than that in this call."""
        step = whole_number("The step", step, MAX_STEPS)
        nearest = self._timeline.before(step)
        if step < self.step or nearest.step > self.step:
            self._note_marks()
            self._restore(nearest)
        try:
            self.advance(min(step - self.step, most))
        except DivergedError:
            if self.step < step:  # the step that diverged can itself be looked at
                raise

    def _note_marks(self) -> None:
        if self.step == self.reached:
            self._timeline.marks_ahead = self.world.marks(self._state)

    def _restore(self, moment: Moment) -> None:
        self.step = moment.step
        self._state = records.unpack(moment.state)
        self._rng.bit_generator.state = moment.generator
        self._use(moment.parameters)
        self._actions_done, self._user_placed = moment.actions_done, moment.user_placed
        self._apply_actions()

    def _arrive(self) -> None:
        self.step = int(self._state["step"])
        timeline = self._timeline
        timeline.reached = max(timeline.reached, self.step)
        if timeline.wants(self.step, self._actions_done):
            timeline.keep(self.moment())
        anchor = timeline.anchor
        if anchor and anchor.step == self.step:
            self._apply_actions(anchor.actions_done)
            if self.moment()[:3] != anchor[:3]:
                self.notice = (
                    f"Replayed on this machine, the past does not arrive exactly at the state saved at step "
                    f"{anchor.step:,}. The saved state is kept; earlier steps may differ from the original's."
                )
                self._restore(anchor)
        self._apply_actions()

    def _refuse_if_diverged(self) -> None:
        if self._state["diverged"]:
            raise DivergedError(f"The weights diverged at step {self.step:,}. {self.world.divergence_advice}")

    def _next_event(self) -> int:
        events = self._script.events
        index = bisect_right(events, self.step, key=step_of)
        return events[index].step if index < len(events) else MAX_STEPS + 1

    def _apply_schedule(self) -> None:
        events = self._script.events
        first, last = (bisect_right(events, step, key=step_of) for step in (self.step - 1, self.step))
        for event in events[first:last]:
            self._apply_scheduled(event)

    def _apply_scheduled(self, event: Event) -> None:
        if not self._user_placed:
            self._apply(event)
        elif event.kind != "place":  # once the user has placed it, the schedule moves the situation no more
            kept = {key: value for key, value in event.values.items() if key not in self.world.placing_off}
            self._apply(event._replace(values=kept))

    def _apply_actions(self, last: int | None = None) -> None:
        last = len(self._actions) if last is None else last
        while self._actions_done < last and self._actions[self._actions_done].step <= self.step:
            self._apply_action(self._actions[self._actions_done])

    def _apply_action(self, action: Event) -> None:
        self._actions_done += 1
        self._apply(action)
        if action.kind == "place":
            self._user_placed = True
            off = self.world.placing_off
            if any(getattr(self.parameters, key) != value for key, value in off.items()):
                self._apply(Event(action.step, "set", off))

    def _apply(self, event: Event) -> None:
        if event.kind == "place":
            self.world.place(self._state, event.values)
        elif event.kind == "push":
            self.world.push(self._state, event.values)
        else:
            old = self.parameters
            self._use(old.changed(event.values))
            self.world.adapt(self._state, old, self.parameters)

    def _use(self, parameters: Any) -> None:
        self.parameters: Any = parameters
        self._constants = _constants(self.world, parameters)
