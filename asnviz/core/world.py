"""What a Run needs from a world."""

from collections.abc import Mapping
from enum import IntFlag
from typing import Any, NamedTuple, Protocol

import numpy as np

from asnviz.core.params import Parameters
from asnviz.core.records import Record


class Happening(IntFlag):
    """What a step can bring. A kernel can be told to stop at any of these."""

    NOTHING = 0
    RECRUITMENT = 1
    BIRTH = 2
    FAILURE = 4
    CEILING = 8
    CONVERGENCE = 16
    LAST_TRIAL = 32
    NODE_LIMIT = 64
    DIVERGENCE = 128
    # The last three come from events, and only ever mark the timeline.
    PLACE = 256
    SET = 512
    PUSH = 1024


class Phase(NamedTuple):
    """One part of the last step, as a class would follow it."""

    title: str
    equation: str
    table: list[list[str]]  # a header row, then rows that each start with a label
    remark: str = ""


class World(Protocol):
    name: str
    parameters: type[Parameters]
    state_type: np.dtype  # has at least `step` and `diverged`
    default_steps: int | None  # the length of a schedule that gives none; None if the world ends by itself
    limits: Mapping[str, Mapping[str, tuple[float, float]]]  # what "place" and "push" take
    placing_off: Mapping[str, Any]  # parameter values under which only the user moves the situation
    divergence_advice: str
    headline: str  # the metric that a study plots

    def __hash__(self) -> int: ...

    def constants(self, parameters: Any) -> Record:
        """The parameters as the kernel reads them."""

    def start(self, parameters: Any, rng: np.random.Generator) -> Record: ...

    def advance(self, state: Record, constants: Record, rng: np.random.Generator, steps: int, stop_on: int) -> int:
        """Make up to ``steps`` steps (at least one). Return the Happenings of the last, if it stopped there."""

    def place(self, state: Record, values: Mapping[str, float]) -> None: ...

    def push(self, state: Record, values: Mapping[str, float]) -> None: ...

    def adapt(self, state: Record, old: Any, new: Any) -> None:
        """Follow a change of parameters."""

    def finished(self, state: Record, parameters: Any) -> bool: ...

    def check(self, state: Record, parameters: Any) -> None:
        """Refuse a state from a file that the kernel could not run safely."""

    def public_state(self, state: Record, constants: Record) -> Any: ...

    def metrics(self, state: Record, constants: Record) -> dict[str, Any]: ...

    def curve(self, state: Record, constants: Record) -> dict[str, np.ndarray]:
        """The learning curve as columns: the x axis, then the headline, then any others."""

    def marks(self, state: Record) -> np.ndarray:
        """(n, 2): a step and its Happening."""

    def status(self, state: Record, constants: Record) -> str: ...

    def explain(self, state: Record, constants: Record) -> list[Phase]: ...
