"""One displayed update, worked out by hand from the displayed numbers."""

import re

import numpy as np
import pytest

import asnviz
from asnviz.core.world import Happening


def phases(run):
    frame = run.frame()
    return frame.world.explain(frame.state, frame.constants)


def number(text):
    return float(text.replace("−", "-"))


def table(phase):
    return {row[0]: [number(cell) for cell in row[1:] if not cell.startswith("q")] for row in phase.table[1:]}


def test_the_planes_update():
    run = asnviz.Run("exp4")
    run.advance(150)
    before = run.state
    run.advance(1)
    inputs, layer1, layer2, payoff, learn1, learn2 = phases(run)
    q, sums, z = np.array(list(table(inputs).values())).T.ravel(), table(layer1), table(payoff)
    winner = max(sums, key=lambda j: sums[j][2])
    assert f"Element {winner} " in layer1.remark
    assert sums[winner][0] == pytest.approx(q @ before.w1[:, int(winner) - 1], abs=1e-3)
    d = z["gain"][0] * (z["z′"][0] - z["z"][0])
    assert d == pytest.approx(z["d"][0], abs=1e-3) and abs(d) > 0.01
    c1 = number(re.search(r"c₁ = ([\d.]+)", learn1.remark)[1])
    by_hand = c1 * (d - sums[winner][0]) * q
    np.testing.assert_allclose([row[1] for row in table(learn1).values()], by_hand, atol=2e-4)
    np.testing.assert_allclose((run.state.w1 - before.w1)[:, int(winner) - 1], by_hand, atol=2e-4)
    c2, r = number(re.search(r"c₂ = ([\d.]+)", learn2.remark)[1]), np.array([row[3] for row in sums.values()])
    by_hand = np.outer(r, [c2 * (d - s2) * y for _, s2, y in table(layer2).values()])
    np.testing.assert_allclose(run.state.w2 - before.w2, by_hand, atol=2e-4)
    np.testing.assert_allclose([row[1:] for row in table(learn2).values()], by_hand[:, by_hand.any(axis=0)], atol=2e-4)


@pytest.mark.parametrize("steps_before_failure", [0, 3])
def test_the_cart_poles_update(steps_before_failure):
    run = asnviz.Run("boxes")
    run.advance(2000)
    run.advance(10**6, Happening.FAILURE)
    run.seek(run.step - 1 - steps_before_failure)
    before = run.state
    run.advance(1)
    decode, act, _, judge, learn = phases(run)
    j, push, critic = int(re.search(r"\d+", decode.remark)[0]) - 1, table(act), table(judge)
    assert push["y"][0] == np.sign(push["w"][0] + push["noise"][0])
    rhat = (critic["γ"][0] * critic["p′"][0] if steps_before_failure else -1) - critic["p"][0]
    assert rhat == pytest.approx(critic["r̂"][0], abs=1e-4)
    for name, (rate, _, trace, change) in table(learn).items():
        assert change == pytest.approx(rate * rhat * trace, rel=5e-3)
        assert (getattr(run.state, name) - getattr(before, name))[j] == pytest.approx(change, rel=5e-3)
