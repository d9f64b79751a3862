"""The last step in words and numbers. Everything is read from the kernel's own working."""

import numpy as np

from asnviz.cartpole import kernel, measures
from asnviz.core.notation import figure, row
from asnviz.core.records import Record
from asnviz.core.world import Phase

DECODE, ACT, MOVE, JUDGE, LEARN = range(1, 6)  # phases, as the signal-flow diagram lights them
LABELS = ("x (m)", "ẋ (m/s)", "θ (°)", "θ̇ (°/s)")
SHOWN_UNITS = np.array([1, 1, 180 / np.pi, 180 / np.pi])  # from SI


def _values(**named: float) -> list[list[str]]:
    return [["", "value"], *([name, figure(value, ".5g")] for name, value in named.items())]


def last_step(s: Record, p: Record) -> list[Phase]:
    if s.acted < 0:
        return [Phase("A volunteer drives", "F = the key held down", [], "The learner neither acts nor learns.")]
    noun = "Box" if p.decoder == kernel.BOXES else "Node"
    failed = measures.is_failure(s.ended)
    before = s.x_before * SHOWN_UNITS
    after = s.recent[(s.step - 1) % len(s.recent), :4] * SHOWN_UNITS
    blended = " Its neighbours share the input." if p.decoder == kernel.SOFT else ""
    updates = [["", "rate", "r̂", "trace", "change"]]
    for name, *values in (("w", s.alpha, s.rhat, s.e, s.dw), ("v", s.beta, s.rhat, s.xbar, s.dv)):
        updates.append([name, *(figure(value, ".4g") for value in values)])
    return [
        Phase(
            "The decoder picks",
            "j = the region that holds the state",
            [["", "value"], *(row(label, value) for label, value in zip(LABELS, before, strict=True))],
            f"{noun} {s.acted + 1} was active.{blended}",
        ),
        Phase(
            "The ASE pushes",
            "y = +1 if w + noise ≥ 0, else −1",
            _values(w=s.drive, noise=s.noise, y=s.y),
            f"It pushed {'right' if s.y > 0 else 'left'}.",
        ),
        Phase(
            "The cart moves",
            "one step of 0.02 s",
            [["", "before", "after"], *(row(*values) for values in zip(LABELS, before, after, strict=True))],
            f"The trial ended: {measures.outcome(s)}." if s.ended else "Still up.",
        ),
        Phase(
            "The ACE judges",
            "r̂ = −1 − p" if failed else "r̂ = γ × p′ − p",
            _values(**{"p": s.p} | ({} if failed else {"p′": s.p_next, "γ": s.gamma}) | {"r̂": s.rhat}),
            "Worse than expected." if s.rhat < 0 else "Better than expected." if s.rhat > 0 else "As expected.",
        ),
        Phase(
            "Both learn",
            "Δw = α × r̂ × e,   Δv = β × r̂ × x̄",
            updates,
            f"That is {noun.lower()} {s.acted + 1}. Every other with a trace changes in proportion to it.",
        ),
    ]
