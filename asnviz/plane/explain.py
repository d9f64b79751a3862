"""The last step in words and numbers. Everything is read from the kernel's own working."""

from asnviz.core.notation import figure, row, subscript
from asnviz.core.records import Record
from asnviz.core.world import Phase
from asnviz.plane.state import ACTIONS

INPUTS, LAYER1, LAYER2, PAYOFF, LEARN1, LEARN2 = range(1, 7)  # phases, as the weight diagram lights them


def _point(x: Record) -> str:
    return f"({x[0]:.2f}, {x[1]:.2f})"


def _q(i: int) -> str:
    return "q" + subscript(i + 1)


def last_step(s: Record, p: Record) -> list[Phase]:
    elements = range(p.elements)
    won = f"Element {s.winner + 1} has the largest s₁, and wins." if s.winner >= 0 else "Layer 1 is silent."
    action = f"({figure(s.y[1] - s.y[0], '+.0f')}, {figure(s.y[3] - s.y[2], '+.0f')})"
    return [
        Phase(
            "Inputs",
            "qᵢ = exp(−(mᵢ − x)² / 2)",
            [["", "from x₁", "", "from x₂"]] + [row(_q(i), s.q[i]) + row(_q(i + 6), s.q[i + 6]) for i in range(6)],
            f"The situation was {_point(s.x_before)}.",
        ),
        Phase(
            "Layer 1 competes",
            "n = Σ w₁ q,   s₁ = n + noise,   r = max(s₁, 0)",
            [["j", "n", "noise", "s₁", "r"]] + [row(j + 1, s.n[j], s.noise1[j], s.s1[j], s.r[j]) for j in elements],
            won,
        ),
        Phase(
            "Layer 2 acts",
            "s₂ = Σ w₂ r + noise,   y = 1 if s₂ leads its opposite",
            [["", "noise", "s₂", "y"]]
            + [[*row(name, s.noise2[k], s.s2[k]), f"{s.y[k]:.0f}"] for k, name in enumerate(ACTIONS)],
            f"The action {action} leads to {_point(s.x_tried)}.",
        ),
        Phase(
            "The payoff changes",
            "d = gain × (z′ − z)",
            [
                ["", "value"],
                ["z", figure(s.z_before, ".6f")],
                ["z′", figure(s.z_tried, ".6f")],
                ["gain", figure(s.gain, "g")],
                row("d", s.d),
            ],
            "Better." if s.d > 0 else "Worse." if s.d < 0 else "No change.",
        ),
        _layer1_learning(s),
        _layer2_learning(s, p),
    ]


def _layer1_learning(s: Record) -> Phase:
    title, equation = "The winner learns", "Δw₁ = c₁ × (d − prediction) × eligibility × q"
    if s.rate1 == 0:
        return Phase(title, equation, [], "Layer 1 did not learn on this step.")
    j = s.winner
    factors = f"c₁ = {s.rate1:g}, d − prediction = {figure(s.error1[j])}, eligibility = {figure(s.eligibility[j])}"
    table = [["", "q", "Δw₁", "new w₁"]] + [row(_q(i), s.q[i], s.dw1[j, i], s.w1[i, j]) for i in range(12)]
    return Phase(title, equation, table, f"Element {j + 1}: {factors}.")


def _layer2_learning(s: Record, p: Record) -> Phase:
    title, equation = "The actions learn", "Δw₂ = c₂ × (d − s₂) × y × r"
    fired = [k for k in range(4) if s.y[k]]
    if not fired or s.rate2 == s.rate_q == 0:
        return Phase(title, equation, [], "Layer 2 did not learn on this step." if fired else "No action fired.")
    table = [["j", "r", *(f"Δw₂ {ACTIONS[k]}" for k in fired)]]
    table += [row(j + 1, s.r[j], *(s.dw2[k, j] for k in fired)) for j in range(p.elements)]
    errors = "; ".join(f"for {ACTIONS[k]}, d − s₂ = {figure(s.error2[k])}" for k in fired)
    remark = f"c₂ = {s.rate2:g}; {errors}."
    if s.rate_q:
        table += [row(_q(i), s.q[i], *(s.dwq[k, i] for k in fired)) for i in range(12)]
        remark += f" The inputs q feed layer 2 directly, at the rate {s.rate_q:g}."
    return Phase(title, equation, table, remark)
