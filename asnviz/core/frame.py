"""A picture of one moment, safe to hand to another thread."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from asnviz.core.records import Record
from asnviz.core.scenario import Scenario
from asnviz.core.world import World


@dataclass(frozen=True, eq=False)
class Frame:
    scenario: Scenario  # without the user's actions
    step: int
    parameters: Any
    constants: Record
    state: Record  # a private copy: nothing done to it can reach the run
    reached: int
    marks: np.ndarray  # (n, 2): a step and its Happening, the future's too
    user_placed: bool

    @property
    def world(self) -> World:
        return self.scenario.world

    @cached_property
    def metrics(self) -> dict[str, Any]:
        return {"step": self.step} | self.world.metrics(self.state, self.constants)

    @cached_property
    def curve(self) -> dict[str, np.ndarray]:
        return self.world.curve(self.state, self.constants)

    @property
    def status(self) -> str:
        return f"step {self.step:,}  ·  {self.world.status(self.state, self.constants)}"

    @property
    def guidance(self) -> str:
        """What the schedule has to say at this step."""
        scenario = self.scenario
        if self.step == 0:
            return scenario.hint
        if self.step == scenario.steps:
            return scenario.ending or "The schedule has ended. Play goes on from here."
        if self.user_placed:
            return ""
        return next((event.note for event in scenario.events if event.step == self.step and event.note), "")
