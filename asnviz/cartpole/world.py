"""The cart-pole as a World."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from asnviz.cartpole import explain, kernel, measures
from asnviz.cartpole.params import MAX_NODES, CartPoleParameters
from asnviz.cartpole.state import ANGLE, AT_CEILING, CONSTANTS, COORDINATES, LOGGED_TRIALS, STATE, TRACK
from asnviz.core import records
from asnviz.core.params import Parameters
from asnviz.core.records import Record
from asnviz.core.scenario import MAX_STEPS
from asnviz.core.world import Happening, Phase


class CartPoleState(NamedTuple):
    x: np.ndarray  # (x, xd, th, thd) in SI units
    w: np.ndarray  # the ASE's weights, one a node
    v: np.ndarray  # the ACE's
    e: np.ndarray  # the ASE's traces
    xbar: np.ndarray  # the ACE's
    centres: np.ndarray  # (nodes, 4) in SI units; empty for boxes


class CartPole:
    name = "cartpole"
    parameters: type[Parameters] = CartPoleParameters
    state_type = STATE
    default_steps: int | None = None
    limits: Mapping[str, Mapping[str, tuple[float, float]]] = {
        "place": {"x": (-TRACK, TRACK), "xd": (-10, 10), "th": (-ANGLE, ANGLE), "thd": (-10, 10)},
        "push": {"xd": (-10, 10), "thd": (-10, 10), "hand": (-1, 1)},
    }
    placing_off: Mapping[str, Any] = {}
    divergence_advice = "The critic's predictions overshot without end. Go back or restart, and lower β."
    headline = "trial_steps"

    def constants(self, parameters: CartPoleParameters) -> Record:
        constants = parameters.as_record(CONSTANTS)
        p = parameters
        constants.scale[:] = p.scale_x, p.scale_xd, math.radians(p.scale_th), p.scale_thd
        constants.to_cube[:] = 0.5 / constants.scale
        return constants

    def start(self, parameters: CartPoleParameters, rng: np.random.Generator) -> Record:
        state = records.blank(STATE)
        state.log_every = 1
        if parameters.decoder == "boxes":
            state.nodes = kernel.BOX_COUNT
        else:
            kernel.add_node(state, (0.5, 0.5, 0.5, 0.5), 0.0, 0.0)
        kernel.begin_trial(state, self.constants(parameters), rng)
        return state

    def advance(self, state: Record, constants: Record, rng: np.random.Generator, steps: int, stop_on: int) -> int:
        return kernel.advance(state, constants, rng, steps, stop_on)

    def place(self, state: Record, values: Mapping[str, float]) -> None:
        """The traces go, so that what follows is not blamed on pushes made before the move."""
        if state.ended:
            state["x"] = 0.0
            kernel.count_trial(state)
        kernel.forget_traces(state)
        for name, value in values.items():
            state["x"][COORDINATES.index(name)] = value

    def push(self, state: Record, values: Mapping[str, float]) -> None:
        if "hand" in values:
            state.hand = values["hand"]
            state.tap = values["hand"] or state.tap
        if values.keys() - {"hand"}:
            if state.ended:
                self.place(state, {})
            state["x"][[1, 3]] += values.get("xd", 0.0), values.get("thd", 0.0)
            state.moved = 1

    def adapt(self, state: Record, old: CartPoleParameters, new: CartPoleParameters) -> None:
        if old.volunteer != new.volunteer:  # whoever takes over starts a fresh trial, upright but for a nudge
            kernel.count_trial(state)
            state["x"] = 0.0, 0.0, kernel.DEGREE / 2 * new.volunteer, 0.0
            state.hand = state.tap = 0.0

    def finished(self, state: Record, parameters: CartPoleParameters) -> bool:
        converged = state["converged_at"] and parameters.stop_converged
        return bool(converged or state["trials_done"] >= parameters.trials or parameters.volunteer)

    def check(self, state: Record, parameters: CartPoleParameters) -> None:
        boxes = (kernel.BOX_COUNT, kernel.BOX_COUNT)
        records.require_within(state, nodes=boxes if parameters.decoder == "boxes" else (1, MAX_NODES))
        last, count, weight = state.nodes - 1, (0, MAX_STEPS + 1), (-1e40, 1e40)
        records.require_within(
            state, x=(-1e7, 1e7), ended=(0, 3), active=(0, last), acted=(-1, last), first=(0, last),
            last=(0, last + 1), centre=(0, 1), low=(0, 1), high=(0, 1), e_decay=(1e-9, 1), xbar_decay=(1e-9, 1),
            logged=(0, LOGGED_TRIALS), log_every=(1, MAX_STEPS), log=count, trial=count, trial_steps=count,
            trials_done=count, wins=(0, 3 * MAX_STEPS), born_at=count, dwell=count, hand=(-1, 1), tap=(-1, 1),
            w_base=weight, v_base=weight, e_scaled=weight, xbar_scaled=weight, w_sum=weight, v_sum=weight,
            ase_input=(-2, 2), ace_input=(0, 2), nodes_ran_out=(0, 1), moved=(0, 1), y=(-1, 1),
        )  # fmt: skip

    def public_state(self, state: Record, constants: Record) -> CartPoleState:
        placed = 0 if constants.decoder == kernel.BOXES else state.nodes
        centres = (state.centre[:, :placed].T - 0.5) / constants.to_cube
        return CartPoleState(state.x.copy(), *measures.weights(state), centres)

    def metrics(self, state: Record, constants: Record) -> dict[str, Any]:
        return measures.metrics(state)

    def curve(self, state: Record, constants: Record) -> dict[str, np.ndarray]:
        trials, steps, nodes = state.log[: state.logged, :3].T.copy()
        return {"trial": trials, "trial_steps": steps, "nodes": nodes}

    def marks(self, state: Record) -> np.ndarray:
        births = state["born_at"][: state["nodes"]]
        births, log = births[births > 0], state["log"][: state["logged"]]
        ends = np.where(log[:, 4] == AT_CEILING, int(Happening.CEILING), int(Happening.FAILURE))
        kinds = np.concatenate([np.full(len(births), int(Happening.BIRTH)), ends])
        return np.column_stack([np.concatenate([births, log[:, 3]]), kinds])

    def status(self, state: Record, constants: Record) -> str:
        parts = [f"trial {state.trial:,}", f"longest {measures.duration(measures.metrics(state)['longest_trial'])}"]
        if constants.decoder != kernel.BOXES:
            parts.append(f"{state.nodes:,} node{'s' * int(state.nodes != 1)}" + " (the limit)" * state.nodes_ran_out)
        if state.converged_at:
            parts.append(f"converged at trial {state.converged_at:,}")
        return "  ·  ".join(parts)

    def explain(self, state: Record, constants: Record) -> list[Phase]:
        return explain.last_step(state, constants)
