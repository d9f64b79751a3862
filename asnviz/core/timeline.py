"""Checkpoints along one future, thinned so that memory stays flat however long it gets."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from asnviz.core.records import Packed

FIRST_SPACING = 65_536  # steps; replaying this many takes 3 to 40 ms
MOST_ACTIONS = 4000  # between checkpoints; a long drag is as slow to replay as those steps
MOST_CHECKPOINTS = 256
MOST_BYTES = 40_000_000


class Moment(NamedTuple):
    """Everything needed to go on from one step."""

    step: int
    state: Packed
    generator: Any  # numpy's bit generator state
    parameters: Any
    actions_done: int
    user_placed: bool


@dataclass
class Timeline:
    checkpoints: list[Moment]  # by step; the first is step 0
    spacing: int = field(default_factory=lambda: FIRST_SPACING)
    reached: int = 0  # the furthest step of this future
    marks_ahead: np.ndarray = field(default_factory=lambda: np.empty((0, 2), np.int64))
    # The state that a file held. It stands even if a replay arrives elsewhere, and is never thinned.
    anchor: Moment | None = None

    def before(self, step: int) -> Moment:
        """The latest moment kept, at or before ``step``."""
        found = self.checkpoints[bisect_right(self.checkpoints, step, key=lambda m: m.step) - 1]
        return self.anchor if self.anchor and found.step <= self.anchor.step <= step else found

    def next_stop(self, step: int) -> int:
        stop = (step // self.spacing + 1) * self.spacing
        return self.anchor.step if self.anchor and step < self.anchor.step < stop else stop

    def wants(self, step: int, actions_done: int) -> bool:
        last = self.before(step)
        return last.step != step and (step % self.spacing == 0 or actions_done - last.actions_done >= MOST_ACTIONS)

    def keep(self, moment: Moment) -> None:
        self.checkpoints.insert(bisect_right(self.checkpoints, moment.step, key=lambda m: m.step), moment)
        self.thin(MOST_CHECKPOINTS)

    def thin(self, most: int) -> None:
        while len(self.checkpoints) > most or sum(m.state.size for m in self.checkpoints) > MOST_BYTES:
            self.spacing *= 2
            self.checkpoints = [m for m in self.checkpoints if m.step % self.spacing == 0]

    def forked(self, step: int) -> "Timeline":
        """The past up to ``step``, with no future."""
        past = [m for m in self.checkpoints if m.step <= step]
        anchor = self.anchor if self.anchor and self.anchor.step <= step else None
        spacing = FIRST_SPACING
        while spacing < self.spacing and spacing * MOST_CHECKPOINTS <= step:
            spacing *= 2
        return replace(self, checkpoints=past, reached=step, anchor=anchor, spacing=spacing)
