import gymnasium
import numpy as np
import pytest

import asnviz
from asnviz import catalog
from asnviz.cartpole import kernel, measures, regions
from asnviz.claims import probes
from asnviz.core import study
from asnviz.core.world import Happening

FRESH = range(5000, 5100)
DEGREE = np.pi / 180


def pushed(pushes, **changes):
    frame = asnviz.Run("boxes", **changes).frame()
    for push in pushes:
        kernel.move(frame.state, frame.constants, 10.0 if push == "R" else -10.0)
    return frame.state


@pytest.mark.parametrize(
    ("pushes", "expected"),
    [
        ("R" * 2, (0.003902439024, 0.390234129209, -0.005853658537, -0.585350842594)),
        ("R" * 5, (0.039031158650, 0.976324718531, -0.058717653551, -1.481469897093)),
        ("R" * 9, (0.140645479307, 1.760302562371, -0.215177105920, -2.777751681718)),
        ("RLLR" * 12, (0.002172663602, 0.009313300253, -0.049792555310, -0.209899536582)),
    ],
)
def test_physics_from_rest(pushes, expected):
    state = pushed(pushes)
    np.testing.assert_allclose(state.x, expected, atol=1e-11, rtol=0)
    assert bool(state.ended) == (len(pushes) == 9)


def test_without_friction_it_is_gymnasium():
    peer = gymnasium.make("CartPole-v1").unwrapped
    frame = asnviz.Run("boxes", cart_friction=0, pole_friction=0).frame()
    rng = np.random.default_rng(0)
    for _ in range(300):
        peer.reset(seed=0)
        peer.state = rng.uniform(-1, 1, 4) * (2.4, 2, 12 * DEGREE, 2)
        frame.state["x"], action = peer.state, int(rng.integers(2))
        failed = peer.step(action)[2]
        kernel.move(frame.state, frame.constants, 20.0 * action - 10)
        np.testing.assert_allclose(frame.state.x, peer.state, atol=1e-13, rtol=0)
        assert bool(frame.state.ended) == failed


class Plain:
    """The rules with dense traces and no tricks."""

    def __init__(self, p):
        self.p, self.scale = p, np.array([p.scale_x, p.scale_xd, p.scale_th * DEGREE, p.scale_thd])
        self.low, self.high = [np.full(4, 0.5)], [np.full(4, 0.5)]
        self.w, self.v, self.e, self.xbar = np.zeros((4, 500))

    def decode(self, x):
        p, inputs = self.p, np.zeros((2, 500))
        if p.decoder == "boxes":
            edges = ([-0.8, 0.8], [-0.5, 0.5], np.array([-6, -1, 0, 1, 6]) * DEGREE, [-50 * DEGREE, 50 * DEGREE])
            inputs[:, np.ravel_multi_index(list(map(np.digitize, x, edges)), (3, 3, 6, 3))] = 1
            return inputs
        u, n = np.clip(0.5 + 0.5 * x / self.scale, 0, 1), len(self.low)
        centres = (np.array(self.low) + self.high) / 2
        squared = np.array([((centres - point) ** 2).sum(axis=1) for point in ((u, 1 - u) if p.mirror else (u,))])
        j = squared[0].argmin()
        if p.decoder == "soft":
            g = np.maximum(0, 1 - (squared - squared.min()) / (16 * p.softness**2 * p.radius**2)) ** 8
            inputs[:, :n] = np.array([g[0] - g[1], g[0] + g[1]]) / g.sum()
        if squared.min() >= p.radius**2:
            self.w[n], self.v[n] = self.w @ inputs[0], self.v @ inputs[1]
            self.low.append(u)
            self.high.append(u)
            return self.decode(x)
        if p.decoder == "eucart":
            low, high = np.minimum(self.low[j], u), np.maximum(self.high[j], u)
            if np.linalg.norm(high - low) < 2 * p.radius:
                self.low[j], self.high[j] = low, high
            inputs[:, j] = 1
        return inputs

    def play(self, frame, steps):
        p, state, rng, inputs = self.p, frame.state, np.random.default_rng(frame.scenario.seed), None
        for _ in range(steps):
            if inputs is None:
                state["x"], self.e[:], self.xbar[:] = 0, 0, 0
                inputs = self.decode(state.x)
            y = 1 if self.w @ inputs[0] + rng.normal(0, p.sigma) >= 0 else -1
            self.e += (1 - p.delta) * y * inputs[0]
            self.xbar += (1 - p.lambda_) * inputs[1]
            prediction = self.v @ inputs[1]
            kernel.move(state, frame.constants, 10.0 * y)
            inputs = None if state.ended else self.decode(state.x)
            rhat = (-1 if state.ended else p.gamma * self.v @ inputs[1]) - prediction
            self.w += p.alpha * rhat * self.e
            self.v += p.beta * rhat * self.xbar
            self.e *= p.delta
            self.xbar *= p.lambda_
            if state.ended and p.clip:
                self.w = self.w.clip(-p.clip, p.clip)


@pytest.mark.parametrize("experiment", ["boxes", "eucart", "soft"])
def test_lazy_traces_and_quick_searches_equal_the_plain_rules(experiment):
    run = asnviz.Run(experiment, seed=2)
    plain = Plain(run.parameters)
    plain.play(run.frame(), 1500)
    run.advance(1500)
    assert run.metrics()["trial"] > 3
    for name in ("w", "v", "e", "xbar"):
        ours = getattr(run.state, name)
        np.testing.assert_allclose(ours, getattr(plain, name)[: len(ours)], atol=1e-5 if name == "w" else 1e-8)


def rows(experiment, measure=None, **changes):
    plans = study.plan(catalog.experiment(experiment).varied(changes=changes), FRESH)
    return [member.row for member in study.members(plans, measure=measure)]


def share(found, name):
    return np.mean([row[name] is not None for row in found])


def median_trial(found):
    return np.median([row["converged_at"] or np.inf for row in found])


def test_boxes_reach_a_ceiling():
    assert share(rows("boxes", streak=1), "first_ceiling_at") >= 0.85


def test_eucart_converges_about_as_often_as_in_the_paper():
    assert 0.65 <= share(rows("eucart"), "converged_at") <= 0.9


def test_soft_sturdy_meets_its_targets():
    found = rows("soft-sturdy", probes.cartpole)
    assert median_trial(found) <= 30
    assert min(np.mean([row[name] or 0 for row in found]) for name in ("starts", "pushes")) >= 0.95


def test_soft_converges_in_few_trials():
    """At a short ceiling, to be quick. `asnviz claims --ideas` measures it at the full one."""
    found = rows("soft", ceiling=20_000)
    assert share(found, "converged_at") >= 0.98 and median_trial(found) <= 12


def test_a_frozen_controller_changes_nothing():
    run = asnviz.Run("eucart")
    run.advance(2000)
    run.set(learning=False)
    before = run.state
    run.advance(5000)
    run.sturdiness(episodes=3)
    np.testing.assert_allclose(run.state.w, before.w, atol=1e-9)
    assert (run.state.centres == before.centres).all()


@pytest.mark.parametrize(("priming", "w", "v"), [("none", 0, 0), ("action", 1, 0), ("critic", 0, 1), ("both", 1, 1)])
def test_priming_gives_a_new_node_its_neighbours_opinion(priming, w, v):
    run = asnviz.Run("eucart", seed=4)
    run.advance(1500)
    run.set(priming=priming, alpha=0, beta=0)
    run.advance(100_000, Happening.BIRTH)
    assert (run.state.w[-1] != 0, run.state.v[-1] != 0) == (w, v)


@pytest.mark.parametrize("decoder", ["boxes", "eucart", "soft"])
def test_a_mirrored_state_gets_the_opposite_push(decoder):
    run = asnviz.Run("eucart", decoder=decoder, mirror=True)
    run.advance(3000)
    frame, states = run.frame(), np.random.default_rng(0).uniform(-1, 1, (200, 4)) * (1, 1, 0.15, 1)
    here, there = (measures.look(frame.state, frame.constants, sign * states) for sign in (1, -1))
    off_middle = here[:, 0] > 0  # the first node may lie on its own mirror image
    np.testing.assert_allclose(here[off_middle, 1:3], there[off_middle, 1:3] * (-1, 1), atol=1e-9)


def test_the_node_limit_is_reported_and_the_run_goes_on():
    run = asnviz.Run("eucart", radius=0.02)
    assert run.advance(10**6, Happening.NODE_LIMIT)
    run.advance(1000)
    assert (run.metrics()["nodes"], run.metrics()["node_limit_reached"]) == (4096, True)
    assert "limit" in run.frame().status


def test_a_volunteer_teaches_the_learner_nothing():
    run = asnviz.Run("eucart", volunteer=True)
    run.push(hand=1)
    run.push(hand=0)  # a tap shorter than a step still counts, once
    run.advance(2)
    assert run.state.x[1] == pytest.approx(0.195, abs=0.01)
    run.advance(500)
    assert (run.metrics()["nodes"], run.metrics()["trial"]) == (1, 1)
    assert run.frame().state.volunteer_best > 5


@pytest.mark.parametrize("changes", [{}, {"radius": 0.1}, {"mirror": True}, {"decoder": "boxes"}])
@pytest.mark.parametrize("axes", [(2, 3), (0, 1), (3, 0)])
def test_the_cell_under_any_point_is_the_one_that_the_decoder_picks(changes, axes):
    run = asnviz.Run("eucart", seed=1, **changes)
    run.advance(20_000)
    frame, cut = run.frame(), regions.Slice(*axes, np.array([0.3, -0.2, 0.02, 0.1]))
    cells = regions.cells(frame.state, frame.constants, cut)
    points = np.random.default_rng(0).uniform(-1, 1, (1500, 2)) * frame.constants.scale[list(axes)]
    node, _, _, covered = measures.look(frame.state, frame.constants, cut.states(points)).T
    sides, offsets = np.roll(cells.corners, -1, axis=1) - cells.corners, points[:, None, None] - cells.corners
    inside = (sides[..., 0] * offsets[..., 1] - sides[..., 1] * offsets[..., 0] >= -1e-15).all(axis=2)
    drawn = inside.any(axis=1)
    assert drawn.sum() > 200 and inside.sum(axis=1).max() == 1
    assert (cells.nodes[inside.argmax(axis=1)] == node)[drawn].all() and covered[drawn].all()
    assert (covered[~drawn] == 1).sum() < 10  # an arc is drawn as chords, which leave slivers
