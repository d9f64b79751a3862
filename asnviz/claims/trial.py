"""How a claim is stated, measured and judged."""

import json
import math
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from asnviz import catalog
from asnviz.core import study, summary
from asnviz.core.summary import Estimate

FIRST_SEED = 1000  # tuning used seeds from 10,000 up, and the demonstrations ship seeds below 100
SEEDS = {"plane": 200, "cartpole": 100}
NEVER = 501  # stands in for "did not converge" when two arms are compared, run by run

Row = Mapping[str, Any]


class Arm(NamedTuple):
    """An experiment, as it is set up and looked at."""

    experiment: str
    changes: Mapping[str, Any] = {}
    measure: study.Measure | None = None


class Claim(NamedTuple):
    """Either ``arm`` is above (or below) a number, or it is above (or below) another arm on the same seeds."""

    text: str
    arm: Arm
    value: Callable[[Row], Any]  # None leaves the run out
    statistic: Literal["share", "mean", "median"]
    against: float | Arm
    below: bool = False
    source: str = ""  # what the paper reports


class Finding(NamedTuple):
    claim: Claim
    estimate: Estimate
    baseline: Estimate | None
    verdict: str

    @property
    def cells(self) -> list[str]:
        claim = self.claim
        spec = {"share": ".0%", "mean": ".3g", "median": "g"}[claim.statistic]
        bar = self.baseline.shown(spec) if self.baseline else format(claim.against, spec)
        bar = f"{'below' if claim.below else 'above'} {bar}"
        return [claim.text, claim.source, self.estimate.shown(spec), bar, str(self.estimate.n), self.verdict]


COLUMNS = ("Claim", "Paper", "Measured (95% interval)", "Has to be", "Seeds", "Verdict")


def column(name: str) -> Callable[[Row], Any]:
    return lambda row: row[name]


def converged(row: Row) -> bool:
    return row["converged_at"] is not None


def trials_needed(row: Row) -> float:
    return row["converged_at"] or math.inf


def findings(
    claims: Sequence[Claim],
    seeds: int | None = None,
    first_seed: int = FIRST_SEED,
    cancelled: threading.Event | None = None,
) -> Iterator[Finding]:
    """One for each claim, as it is measured. An arm that several claims share runs once."""
    cancelled = cancelled or threading.Event()
    measured: dict[tuple[Any, ...], list[Row]] = {}

    def values(claim: Claim, arm: Arm) -> list[Any]:
        key = (arm.experiment, json.dumps(arm.changes), arm.measure)
        if key not in measured:
            scenario = catalog.experiment(arm.experiment).varied(changes=arm.changes)
            count = SEEDS[scenario.world.name] if seeds is None else seeds
            plans = study.plan(scenario, range(first_seed, first_seed + count))
            members = study.members(plans, measure=arm.measure, cancelled=cancelled)
            measured[key] = [member.row for member in study.in_order(members)]
        return [claim.value(row) for row in measured[key]]

    for claim in claims:
        ours = values(claim, claim.arm)
        theirs = values(claim, claim.against) if isinstance(claim.against, Arm) else None
        if cancelled.is_set():
            return
        yield _judge(claim, ours, theirs)


def _estimate(claim: Claim, values: list[Any]) -> Estimate:
    kept = [value for value in values if value is not None]
    return getattr(summary, claim.statistic)(kept) if kept else Estimate(math.nan, -math.inf, math.inf, 0)


def _judge(claim: Claim, ours: list[Any], theirs: list[Any] | None) -> Finding:
    """It holds if the whole interval is on the claimed side; for two arms, that of their paired difference."""
    estimate = _estimate(claim, ours)
    if theirs is None:
        assert not isinstance(claim.against, Arm)
        low, high = estimate.low - claim.against, estimate.high - claim.against
    else:
        pairs = [min(a, NEVER) - min(b, NEVER) for a, b in zip(ours, theirs, strict=True) if None not in (a, b)]
        _, low, high, _ = summary.mean(pairs) if pairs else (0, -1, 1, 0)
    if claim.below:
        low, high = -high, -low
    verdict = "holds" if low > 0 else "does not hold" if high < 0 or low == high else "unclear"
    return Finding(claim, estimate, None if theirs is None else _estimate(claim, theirs), verdict)
