import numpy as np
import pytest

import asnviz
import plane_reference
from asnviz.claims import probes
from asnviz.core import study
from asnviz.core.errors import DivergedError

FRESH = range(5000, 5100)


def rows(experiment, measure=None, **changes):
    plans = study.plan(asnviz.catalog.experiment(experiment).varied(changes=changes), FRESH)
    return [member.row for member in study.members(plans, measure=measure)]


def mean(found, name):
    return np.mean([row[name] for row in found])


@pytest.mark.parametrize("changes", [{}, {"rules": "printed"}, {"elements": 1}, {"elements": 64, "stride": 1.5}])
def test_the_kernel_is_the_equations(changes):
    run = asnviz.Run("exp4", seed=3, **changes)
    run.advance(600)
    for ours, expected in zip(run.state, plane_reference.run(run.parameters, 3, 600), strict=False):
        np.testing.assert_allclose(ours, expected, atol=1e-9)


def test_a_held_situation_learns_but_stays():
    run = asnviz.Run("section7")
    run.advance(100)
    x, w1, _ = plane_reference.run(run.parameters, run.seed, 100, start=(3, 3))
    assert tuple(run.state.x) == tuple(x) == (3, 3)
    np.testing.assert_allclose(run.state.w1, w1, atol=1e-9)
    assert np.abs(w1).max() > 0.1


def test_section_7_succeeds_on_fresh_seeds_but_not_as_printed():
    assert mean(rows("section7", probes.section7), "succeeds") >= 0.9
    assert mean(rows("section7", probes.section7, rules="printed"), "succeeds") == 0


@pytest.mark.parametrize(("experiment", "least"), [("exp1", 0.96), ("exp2", 0.85), ("exp3", 0.83), ("exp4", 0.92)])
def test_uphill_share(experiment, least):
    assert mean(rows(experiment), "uphill_share") >= least


def test_diagonal_hills_recruit_more():
    assert mean(rows("exp3"), "recruited") > mean(rows("exp2"), "recruited") + 1


def test_one_layer_cannot_learn_experiment_4():
    assert mean(rows("exp4", probes.experiment4), "xor") > 0.85
    assert mean(rows("exp4", probes.experiment4, layer1=False), "xor") == 0


def test_the_tuned_experiment_is_quick_and_harms_no_other():
    from asnviz.claims.ideas import FAST

    found = rows("exp4-fast")
    assert {row["step"] for row in found} == {2000}
    assert mean(found, "uphill_share") >= 0.9
    for experiment in ("exp1", "exp2", "exp3"):
        assert mean(rows(experiment, **FAST), "uphill_share") >= mean(rows(experiment), "uphill_share")


def test_placing_and_freezing_never_train():
    run = asnviz.Run("exp1")
    run.advance(300)
    before = run.state
    run.place(x1=9, x2=1)
    run.set(learning=False)
    run.advance(200)
    assert (run.state.w1 == before.w1).all() and (run.state.w2 == before.w2).all()


def changed_elements(run):
    before = run.state.w1
    run.advance(1)
    return np.flatnonzero((run.state.w1 != before).any(axis=0)).tolist()


def test_who_learns():
    assert len(changed_elements(asnviz.Run("exp1", noise2=1))) == 1
    assert [j // 3 for j in changed_elements(asnviz.Run("exp1", noise2=1, groups=3))] == [0, 1, 2]
    assert set(np.diff(changed_elements(asnviz.Run("exp1", noise2=1, neighbours=0.5)))) == {1}
    assert changed_elements(asnviz.Run("exp1", noise2=1, silenced=list(range(1, 9)))) == [8]
    slow = asnviz.Run("exp1", noise2=1, period1=3)
    assert [bool(changed_elements(slow)) for _ in range(6)] == [True, False, False] * 2


def test_a_head_start_keeps_only_the_weights():
    run = asnviz.Run("exp1", first_steps=3000)
    assert (run.step, tuple(run.state.x)) == (0, (5, 1))
    assert run.metrics()["uphill_share"] > 0.9


def test_diverging_weights_stop_the_run_while_they_are_finite():
    run = asnviz.Run("exp4", c2=2, gain=200)
    with pytest.raises(DivergedError, match=r"diverged at step \d+.*lower"):
        run.finish()
    assert run.metrics()["diverged"] and np.isfinite(run.state.w2).all()
    run.seek(1)
    assert not run.metrics()["diverged"]


def test_the_rule_set_is_named_by_its_values():
    assert asnviz.Run("exp1", rules="printed").parameters.gain == 1
    assert asnviz.Run("exp1", rules="printed", gain=25).parameters.rules == "custom"
