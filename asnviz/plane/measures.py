"""What the network would do, with noise and learning off."""

from typing import Any

import numpy as np

from asnviz.core.records import Record
from asnviz.plane import kernel


def expected_action(s2: np.ndarray) -> np.ndarray:
    """(2, ...) from layer 2's sums (4, ...): the arrows of the vector field."""
    return s2[1::2] - s2[0::2]


def response_at(state: Record, constants: Record, x1: float, x2: float) -> tuple[np.ndarray, ...]:
    """q (12,), r (elements,) and s2 (4,) at one situation."""
    r, s2 = kernel.respond(state, constants, np.array([x1], float), np.array([x2], float))
    return kernel.inputs_at(np.array([x1, x2], float)).ravel(), r.ravel(), s2.ravel()


def action_at(state: Record, constants: Record, x1: float, x2: float) -> np.ndarray:
    return expected_action(response_at(state, constants, x1, x2)[2])


def slope(constants: Record, xs: np.ndarray) -> np.ndarray:
    """The payoff's gradient (2, a, b); zero where it is under a tenth of the steepest."""
    h = 1e-5
    along1 = kernel.payoff_at(constants, xs + h, xs) - kernel.payoff_at(constants, xs - h, xs)
    along2 = kernel.payoff_at(constants, xs, xs + h) - kernel.payoff_at(constants, xs, xs - h)
    gradient = np.stack([along1, along2]) / (2 * h)
    steepness = np.hypot(*gradient)
    return np.where(steepness >= steepness.max() / 10, gradient, 0.0)


def recruits(contributions: np.ndarray) -> list[int]:
    """The numbers (from 1) of the elements that contribute over a fifth as much as the strongest."""
    values = contributions.tolist()
    least = max(values) / 5
    return [number for number, value in enumerate(values, 1) if value > least]


def metrics(state: Record, constants: Record) -> dict[str, Any]:
    uphill, contributions = kernel.measure(state, constants)
    recruited = recruits(contributions)
    x1, x2 = state["x"].tolist()
    return {
        "uphill_share": uphill,
        "recruited": len(recruited),
        "recruited_elements": recruited,
        "x1": x1,
        "x2": x2,
        "payoff": kernel.payoff(constants, x1, x2),
        "diverged": bool(state["diverged"]),
    }
