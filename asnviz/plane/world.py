"""The plane as a World."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from asnviz.core import records
from asnviz.core.params import Parameters
from asnviz.core.records import Record
from asnviz.core.scenario import MAX_STEPS
from asnviz.core.world import Happening, Phase
from asnviz.plane import explain, kernel, measures
from asnviz.plane.params import PlaneParameters
from asnviz.plane.state import CONSTANTS, CURVE_POINTS, STATE


class PlaneState(NamedTuple):
    x: np.ndarray  # (x1, x2)
    w1: np.ndarray  # (12, elements)
    w2: np.ndarray  # (elements, 4): −dx1, +dx1, −dx2, +dx2
    wq: np.ndarray  # (12, 4): used when layer 2 reads the inputs


class Plane:
    name = "plane"
    parameters: type[Parameters] = PlaneParameters
    state_type = STATE
    default_steps: int | None = 1000
    limits: Mapping[str, Mapping[str, tuple[float, float]]] = {"place": {"x1": (0, 10), "x2": (0, 10)}}
    placing_off: Mapping[str, Any] = {"restart_every": 0}
    divergence_advice = "Each update overshot the last. Go back or restart, and lower c₁, c₂ or the gain."
    headline = "uphill_share"

    def constants(self, parameters: PlaneParameters) -> Record:
        constants = parameters.as_record(CONSTANTS)
        constants.bump_count = len(parameters.bumps)
        for row, bump in zip(constants.bumps, parameters.bumps, strict=False):
            row[:] = bump.x1, bump.x2, bump.height, -0.5 / bump.width**2
        constants.audible[:] = parameters.layer1
        constants.audible[[number - 1 for number in parameters.silenced]] = 0
        constants.slope[:] = measures.slope(constants, kernel.GRID)
        return constants

    def start(self, parameters: PlaneParameters, rng: np.random.Generator) -> Record:
        state = records.blank(STATE)
        state["x"] = 5.0
        state["since_jump"] = MAX_STEPS  # with jumps on, the first step starts from a random situation
        state["curve_points"] = 1
        if parameters.first_steps:
            earlier = records.copied(state)
            first = {"bumps": parameters.first_bumps, "restart_every": 20, "held": False, "learning": True}
            kernel.advance(earlier, self.constants(parameters.changed(first)), rng, parameters.first_steps, 0)
            for name in ("w1", "w2", "wq", "in_use", "diverged"):
                state[name] = earlier[name]
            uphill, contributions = kernel.measure(state, self.constants(parameters))
            state["curve"][0] = 0, uphill, len(measures.recruits(contributions))
        return state

    def advance(self, state: Record, constants: Record, rng: np.random.Generator, steps: int, stop_on: int) -> int:
        return kernel.advance(state, constants, rng, steps, stop_on)

    def place(self, state: Record, values: Mapping[str, float]) -> None:
        state["x"] = values.get("x1", state["x"][0]), values.get("x2", state["x"][1])
        state["since_jump"] = 0

    def push(self, state: Record, values: Mapping[str, float]) -> None:
        raise AssertionError("`limits` has no push, so no such event is accepted")

    def adapt(self, state: Record, old: PlaneParameters, new: PlaneParameters) -> None:
        """The state holds nothing that depends on a live parameter."""

    def finished(self, state: Record, parameters: PlaneParameters) -> bool:
        return False

    def check(self, state: Record, parameters: PlaneParameters) -> None:
        weight, count = (-1e30, 1e30), (0, 2 * MAX_STEPS)
        records.require_within(
            state, x=(0, 10), path=(0, 10), y=(0, 1), winner=(-1, parameters.elements - 1), w1=weight, w2=weight,
            wq=weight, curve_points=(1, CURVE_POINTS), curve=count, recruitments=count, recruited_at=count,
            since_jump=count, visits=count, success=(0, 2),
        )  # fmt: skip

    def public_state(self, state: Record, constants: Record) -> PlaneState:
        n = constants.elements
        return PlaneState(state.x.copy(), state.w1[:, :n].copy(), state.w2[:n].copy(), state.wq.copy())

    def metrics(self, state: Record, constants: Record) -> dict[str, Any]:
        return measures.metrics(state, constants)

    def curve(self, state: Record, constants: Record) -> dict[str, np.ndarray]:
        uphill, contributions = kernel.measure(state, constants)
        now = [state["step"], uphill, len(measures.recruits(contributions))]
        count = state["curve_points"]
        past = state["curve"][: count - (state["curve"][count - 1, 0] == now[0])]
        steps, shares, recruited = np.concatenate([past, [now]]).T
        return {"step": steps, "uphill_share": shares, "recruited": recruited}

    def marks(self, state: Record) -> np.ndarray:
        marks = records.newest(state["recruited_at"], int(state["recruitments"]))
        marks[:, 1] = Happening.RECRUITMENT
        return marks

    def status(self, state: Record, constants: Record) -> str:
        uphill, contributions = kernel.measure(state, constants)
        count = len(measures.recruits(contributions))
        rules = PlaneParameters.declarations()["rules"].choices[constants.rules]
        return f"uphill {uphill:.0%}  ·  {count} element{'s' * (count != 1)} recruited  ·  {rules} rules"

    def explain(self, state: Record, constants: Record) -> list[Phase]:
        return explain.last_step(state, constants)
