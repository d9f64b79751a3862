import math
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import asnviz
from asnviz import catalog
from asnviz.claims import ideas, papers, trial
from asnviz.core import study, summary


@pytest.mark.parametrize(("experiment", "changes"), [("exp2", {}), ("eucart", {"ceiling": 2000})])
def test_a_member_equals_its_seed_run_alone_whatever_the_workers(experiment, changes):
    alone = []
    for seed in range(12):
        run = asnviz.Run(experiment, seed=seed, **changes)
        run.finish()
        alone.append({"seed": seed} | run.metrics())
    assert asnviz.study(experiment, range(12), **changes) == alone
    for workers in (1, 5):
        with ThreadPoolExecutor(workers) as pool:
            assert asnviz.study(experiment, range(12), executor=pool, **changes) == alone


def test_processes_will_do():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert asnviz.study("exp1", 3, executor=pool) == asnviz.study("exp1", 3)


def test_a_run_that_diverges_is_a_result():
    rows = asnviz.study("exp4", 2, sweep={"c2": [0.01, 2]}, gain=60)
    assert [(row["seed"], row["diverged"]) for row in rows] == [(0, False), (0, True), (1, False), (1, True)]


def test_cancelling_keeps_what_has_finished():
    cancelled, ended = threading.Event(), []
    for member in study.members(study.plan(catalog.experiment("exp4"), range(5000)), cancelled=cancelled):
        ended.append(member)
        cancelled.set()
    assert 0 < len(ended) < 5000 and {member.metrics["step"] for member in ended} == {10_000}


def test_intervals_match_the_textbook():
    assert summary.share([1] * 8 + [0] * 2)[:3] == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert summary.median(range(1, 101))[:3] == (50.5, 40, 61)
    assert summary.median([1, math.inf, math.inf]).shown("g") == "never (1 to never)"


def test_the_claims_include_one_that_fails():
    verdicts = [finding.verdict for finding in trial.findings(papers.CLAIMS[:3], seeds=40)]
    assert verdicts == ["holds", "does not hold", "holds"]


@pytest.mark.parametrize("claims", [papers.CLAIMS, ideas.CLAIMS])
def test_every_claim_can_be_measured(claims):
    found = list(trial.findings(claims, seeds=2))
    assert [finding.cells[0] for finding in found] == [claim.text for claim in claims]
