"""What the claims look at in a finished run, beyond its metrics. Each leaves the run spent."""

from typing import Any

import numpy as np

from asnviz import catalog
from asnviz.core import records
from asnviz.core.frame import Frame
from asnviz.core.replay import Replay
from asnviz.plane import kernel, measures


def _signs(frame: Frame, x1: float, x2: float, least: float = 0.0) -> tuple[int, ...]:
    action = measures.action_at(frame.state, frame.constants, x1, x2)
    return tuple(int(np.sign(value)) if abs(value) > least else 0 for value in action)


def _at(run: Replay, step: int) -> Frame:
    run.seek(step)
    return run.frame()


def section7(run: Replay) -> dict[str, Any]:
    end, first = run.frame(), _at(run, 100)
    learnt = (_signs(first, 3, 3, 0.01), _signs(end, 3, 7, 0.01), _signs(end, 3, 3, 0.01))
    return {"succeeds": learnt == ((1, 1), (1, -1), (1, 1))}


def experiment1(run: Replay) -> dict[str, Any]:
    end, first = run.frame(), _at(run, 700)
    r, _ = kernel.respond(end.state, end.constants, kernel.GRID, kernel.GRID)
    peaks = (divmod(int(r[number - 1].argmax()), 10) for number in end.metrics["recruited_elements"])
    path = records.newest(first.state["path"], 700, 200)[:, :2]
    return {
        "quadrants": len({(a < 5, b < 5) for a, b in peaks}) == 4,
        "near_top": np.hypot(*(path - 5).T).mean() < 1,
        "improvement": end.metrics["uphill_share"] - first.metrics["uphill_share"],
    }


def experiment4(run: Replay) -> dict[str, Any]:
    end = run.frame()
    signs = [_signs(end, x1, x2)[1] for x1 in (2.5, 7.5) for x2 in (2.5, 7.5)]
    return {"xor": signs == [1, -1, -1, 1]}


def early(run: Replay) -> dict[str, Any]:
    return {f"uphill_at_{step}": _at(run, step).metrics["uphill_share"] for step in (1000, 2000)}


def receptive_fields(run: Replay) -> dict[str, Any]:
    """How wide the recruits' fields are, and the uphill share lost by silencing the strongest."""
    end = run.frame()
    r, _ = kernel.respond(end.state, end.constants, kernel.GRID, kernel.GRID)
    fields = r[[number - 1 for number in end.metrics["recruited_elements"]]]
    uphill, contributions = kernel.measure(end.state, end.constants)
    silenced = end.world.constants(end.parameters.changed({"silenced": [int(contributions.argmax()) + 1]}))
    area = float((fields > fields.max(axis=(1, 2), keepdims=True) / 2).mean()) if len(fields) else None
    return {"field_area": area, "loss": uphill - kernel.measure(end.state, silenced)[0]}


def cartpole(run: Replay) -> dict[str, Any]:
    """Sturdiness if it converged; the nodes' growth; and whether new nodes upset a trial at the ceiling."""
    _, steps, nodes = run.curve().values()
    at_ceiling = steps >= run.parameters.ceiling
    after = np.flatnonzero(at_ceiling[:-1]) + 1
    grew = nodes[after] > nodes[after - 1]
    failed = ~at_ceiling[after]
    found: dict[str, Any] = {
        "fails_if_grew": float(failed[grew].mean()) if grew.any() else None,
        "fails_if_not": float(failed[~grew].mean()) if (~grew).any() else None,
        "slowing": float(nodes[9] - 1 - (nodes[-1] - nodes[-11])) if len(nodes) >= 20 else None,
    }
    converged = run.metrics()["converged_at"] is not None
    return found | (catalog.sturdiness(run) if converged else {"starts": None, "pushes": None})
