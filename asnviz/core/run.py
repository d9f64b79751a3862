"""A Replay that the user can act on: every action starts a new future, and undo brings the old one back."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from asnviz.core import records, savefile
from asnviz.core.errors import DivergedError, InputError
from asnviz.core.replay import Replay
from asnviz.core.savefile import Saved
from asnviz.core.scenario import MAX_EVENTS, Event, Kind, Scenario, check_event, needs_restart
from asnviz.core.timeline import Moment, Timeline

MOST_UNDOS = 50
OLD_BRANCH_CHECKPOINTS = 4  # all but the latest abandoned future keep so few, to bound memory


class Branch(NamedTuple):
    script: Scenario
    actions: list[Event]
    timeline: Timeline
    moment: Moment


class Run(Replay):
    def __init__(self, scenario: Scenario, saved: Saved | None = None) -> None:
        super().__init__(scenario)
        self.edits = 0  # counts the user's changes, so that a window can tell what is unsaved
        self._undo: list[Branch] = []
        self._redo: list[Branch] = []
        self._checker: Replay | None = None
        if saved:
            self._open(saved)

    def place(self, **coordinates: float) -> None:
        """Move the situation. It is never scored as the network's own action."""
        self.act("place", coordinates)

    def push(self, **changes: float) -> None:
        """Shove the cart (``xd``, m/s) or the pole (``thd``, rad/s)."""
        self.act("push", changes)

    def set(self, **changes: Any) -> None:
        """Change parameters from this step on."""
        if self.step == 0 and needs_restart(self.parameters, self.parameters.changed(changes)):
            self.restart(**changes)
        else:
            self.act("set", changes)

    def act(self, kind: Kind, values: dict[str, Any], continuing: bool = False) -> None:
        """``continuing`` joins this to the last action, as the moves of one drag are: one undo for all."""
        changed = check_event(self.world, self.parameters, Event(self.step, kind, values))
        if self._actions_done >= MAX_EVENTS:
            raise InputError(f"A run holds at most {MAX_EVENTS:,} actions. Save it, then restart.")
        if kind == "set":
            plain = changed.values()  # as a file will hold them
            names = [key.removesuffix("_") for key in values]
            if changed.presets.keys() & names:  # spelt out, so that the file never depends on a preset
                names += changed.differences(self.parameters)
            values = {name: plain[name] for name in names}
        else:
            values = {key: float(value) for key, value in values.items()}
        if not continuing or self.step < self.reached or self._actions_done < len(self._actions):
            self._archive()
            self._actions = self._actions[: self._actions_done]
            self._timeline = self._timeline.forked(self.step)
        elif kind != "push" and self._actions:
            last = self._actions[-1]
            anchored = self._timeline.anchor and self._timeline.anchor.actions_done == self._actions_done
            overwrites = last[:2] == (self.step, kind) and last.values.keys() == values.keys()
            if overwrites and not anchored and not any(isinstance(v, bool | str) for v in values.values()):
                self._actions.pop()  # a paused drag leaves one action, not hundreds
                self._actions_done -= 1
        self._actions.append(Event(self.step, kind, values))
        self._apply_actions()
        self.edits += 1

    def restart(self, seed: int | None = None, **changes: Any) -> None:
        """Back to step 0 with the parameters that the user has chosen. Placements and pushes are dropped."""
        parameters = self._script.parameters
        for action in self._actions[: self._actions_done]:
            if action.kind == "set":
                parameters = parameters.changed(action.values)
        scenario = replace(self._script, parameters=parameters).varied(seed, changes)
        self._archive()
        self._begin(scenario)
        self.edits += 1

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        """Return to the moment of the last action, with the future that it replaced."""
        self._switch(self._undo, self._redo, "undo")

    def redo(self) -> None:
        self._switch(self._redo, self._undo, "redo")

    def _switch(self, source: list[Branch], other: list[Branch], verb: str) -> None:
        if not source:
            raise InputError(f"There is nothing to {verb}.")
        self._shelve(other)
        self._script, self._actions, self._timeline, moment = source.pop()
        self._restore(moment)
        self.edits += 1

    def _archive(self) -> None:
        self._shelve(self._undo)
        del self._undo[:-MOST_UNDOS]
        self._redo.clear()

    def _shelve(self, stack: list[Branch]) -> None:
        self._note_marks()
        if stack:
            older = stack[-1].timeline
            spacing = older.spacing
            older.thin(OLD_BRANCH_CHECKPOINTS)
            older.spacing = spacing  # so that a replay lays them again
        stack.append(Branch(self._script, self._actions, self._timeline, self.moment()))

    def to_json(self) -> str:
        saved = Saved(self._state, self._rng.bit_generator.state, self.reached)
        return savefile.encode(self.scenario, saved)

    def save(self, path: str | Path) -> None:
        """Write the scenario and the whole state. The file is replaced whole or not at all."""
        if Path(path).suffix.lower() != ".json":
            raise InputError(f"{path}: A run is saved as a .json file.")
        savefile.write(path, self.to_json())

    def _open(self, saved: Saved) -> None:
        """Take the saved state as it is. The events before it are gone through only for their parameters."""
        step = int(saved.state["step"])
        for event in self._script.events:
            if 0 < event.step < step:
                self.step = event.step
                self._apply_actions()
                self._apply_scheduled(event)
        self.step = step
        self._apply_actions()
        self._state = records.copied(saved.state)
        self._rng.bit_generator.state = saved.generator
        self._timeline.anchor = self.moment()
        self._timeline.marks_ahead = self.world.marks(self._state)
        self._timeline.reached = max(step, saved.reached)
        self._checker = Replay(self.scenario)
        self._checker._timeline = self._timeline  # its checkpoints make our past quick to seek

    @property
    def unchecked_steps(self) -> int:
        """How much of an opened file's past has still to be replayed and compared with its state."""
        anchor = self._timeline.anchor
        return anchor.step - self._checker.step if self._checker and anchor else 0

    def check_past(self, most: int) -> None:
        """Replay up to ``most`` more steps of that past. A mismatch sets ``notice``."""
        checker, anchor = self._checker, self._timeline.anchor
        if checker is None or anchor is None:
            return
        checker._timeline = self._timeline
        try:
            checker.advance(min(most, self.unchecked_steps))
        except DivergedError:
            if checker.step < anchor.step:
                checker.notice = "Replayed on this machine, the past diverges. The saved state is kept."
        self.notice = checker.notice or self.notice
        if checker.notice or not self.unchecked_steps:
            self._checker = None
