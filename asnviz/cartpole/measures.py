"""Reading a cart-pole controller: its weights, its choices and its sturdiness."""

from typing import Any, NamedTuple

import numpy as np

from asnviz.cartpole import kernel
from asnviz.cartpole.state import AT_CEILING, DT, HIT_END, POLE_FELL, START_RANGE
from asnviz.core import records
from asnviz.core.errors import InputError, brief
from asnviz.core.records import Record
from asnviz.core.scenario import whole_number
from asnviz.core.world import Happening

EPISODE_STEPS = 3000
PUSH_EVERY = 250
PUSH = 0.3  # rad/s


class Weights(NamedTuple):
    """One value a node."""

    w: np.ndarray
    v: np.ndarray
    e: np.ndarray
    xbar: np.ndarray


def weights(s: Record) -> Weights:
    n = s.nodes
    e, xbar = s.e_scaled[:n], s.xbar_scaled[:n]
    return Weights(s.w_base[:n] + e * s.w_sum, s.v_base[:n] + xbar * s.v_sum, e * s.e_decay, xbar * s.xbar_decay)


def look(state: Record, constants: Record, states: Any) -> np.ndarray:
    """(n, 4): the node, the ASE's sum, the prediction and whether a node covers each state."""
    return kernel.look(records.copied(state), constants, np.array(states, float, order="C").reshape(-1, 4))


def duration(steps: float) -> str:
    seconds = steps * DT
    if seconds < 120:
        return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.1f} s"
    return f"{seconds / 60:.1f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


def is_failure(ended: Any) -> Any:
    """For one value of ``ended``, or an array of them."""
    return (ended == POLE_FELL) | (ended == HIT_END)


def outcome(state: Record) -> str:
    """Why the trial has just ended, if it has."""
    x, _, th, _ = state.x
    return {
        POLE_FELL: f"the pole fell past 12° to the {'right' if th > 0 else 'left'}",
        HIT_END: f"the cart hit the {'right' if x > 0 else 'left'} end of the track",
        AT_CEILING: "it reached the ceiling",
    }.get(state.ended, "")


def metrics(state: Record) -> dict[str, Any]:
    return {
        "trial": int(state.trial),
        "trial_steps": int(state.trial_steps),
        "longest_trial": int(state.longest if state.acted < 0 else max(state.longest, state.trial_steps)),
        "nodes": int(state.nodes),
        "first_ceiling_at": int(state.first_ceiling_at) or None,
        "converged_at": int(state.converged_at) or None,
        "node_limit_reached": bool(state.nodes_ran_out),
        "diverged": bool(state.diverged),
    }


def sturdiness(state: Record, constants: Record, starts: float = 0.2, episodes: int = 100) -> dict[str, float]:
    """The shares of 3,000-step episodes that the frozen, noise-free controller survives.

    ``starts``: from random states within that share of the range. ``pushes``: from rest, with the
    pole shoved every 250 steps. Every controller meets the same episodes.
    """
    episodes = whole_number("The number of episodes", episodes, 100_000, low=1)
    if not isinstance(starts, int | float) or not 0 <= starts <= 1:
        raise InputError(f"starts should be a share from 0 to 1, not {brief(starts)}.")
    s, frozen = records.copied(state), np.array([constants], constants.dtype)[0]
    frozen.learning, frozen.volunteer, frozen.sigma, frozen.ceiling = False, False, 0.0, EPISODE_STEPS + 1
    rng, unused_noise = np.random.default_rng(0), np.random.default_rng(0)

    def survives(start: np.ndarray, pushes: np.ndarray) -> bool:
        kernel.count_trial(s)
        s["x"] = start
        for push in pushes:
            s["x"][3] += push
            s["moved"] = 1
            if kernel.advance(s, frozen, unused_noise, EPISODE_STEPS // len(pushes), int(Happening.FAILURE)):
                return False
        return True

    shoves = rng.choice([-PUSH, PUSH], (episodes, EPISODE_STEPS // PUSH_EVERY))
    shoves[:, 0] = 0.0
    origins = rng.uniform(-starts, starts, (episodes, 4)) * START_RANGE
    return {
        "starts": sum(survives(origin, np.zeros(1)) for origin in origins) / episodes,
        "pushes": sum(survives(np.zeros(4), pushes) for pushes in shoves) / episodes,
    }
