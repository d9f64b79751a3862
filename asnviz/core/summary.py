"""A study's learning curves on one axis, and the intervals that go with its figures."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from asnviz.core.study import Member, Plan

Z95 = NormalDist().inv_cdf(0.975)
TRIAL_POINTS, STEP_POINTS = 1000, 200  # along a curve


class Estimate(NamedTuple):
    value: float
    low: float  # a 95% confidence interval
    high: float
    n: int

    def shown(self, spec: str) -> str:
        value, low, high = ("never" if math.isinf(x) else format(x, spec) for x in self[:3])
        return f"{value} ({low} to {high})" if self.n > 1 else value if self.n else "no runs"


def share(outcomes: Sequence[Any]) -> Estimate:
    """With Wilson's interval, which stays honest at 0% and 100%."""
    n = len(outcomes)
    p = sum(map(bool, outcomes)) / n
    middle = (p + Z95**2 / (2 * n)) / (1 + Z95**2 / n)
    half = Z95 * math.sqrt(p * (1 - p) / n + Z95**2 / (4 * n * n)) / (1 + Z95**2 / n)
    return Estimate(p, max(middle - half, 0.0), min(middle + half, 1.0), n)


def mean(values: Sequence[float]) -> Estimate:
    n, middle = len(values), float(np.mean(values))
    half = Z95 * float(np.std(values, ddof=1)) / math.sqrt(n) if n > 1 else math.inf
    return Estimate(middle, middle - half, middle + half, n)


def median(values: Sequence[float]) -> Estimate:
    """With the interval between two order statistics. Values may be infinite, for 'never'."""
    ordered, n = sorted(values), len(values)
    rank = max(math.floor((n - Z95 * math.sqrt(n)) / 2), 1)
    return Estimate((ordered[(n - 1) // 2] + ordered[n // 2]) / 2, ordered[rank - 1], ordered[n - rank], n)


class Group(NamedTuple):
    """The runs that share a setting."""

    label: str
    members: list[Member]
    x: np.ndarray  # steps or trials
    rows: dict[str, np.ndarray]  # for each column of the curve: (runs, len(x))


class Curves:
    """Takes runs as they end. A run that ended early keeps its last value."""

    def __init__(self, plans: Sequence[Plan]) -> None:
        scenario = plans[0].scenario
        trials = max(getattr(plan.scenario.parameters, "trials", 0) for plan in plans)
        length = trials or scenario.steps or 1
        self.x = np.unique(np.linspace(1, length, min(length, TRIAL_POINTS if trials else STEP_POINTS)).round())
        self._sizes = Counter(label_of(plan.setting) for plan in plans)
        self._members: dict[str, list[Member]] = {label: [] for label in self._sizes}
        self._rows: dict[str, dict[str, np.ndarray]] = {label: {} for label in self._sizes}

    def add(self, member: Member) -> None:
        label = label_of(member.setting)
        rows, members = self._rows[label], self._members[label]
        (_, along), *columns = member.curve.items()
        for name, values in columns:
            if name not in rows:
                rows[name] = np.zeros((self._sizes[label], len(self.x)))
            rows[name][len(members)] = np.interp(self.x, along, values) if len(along) else 0
        members.append(member)

    def groups(self) -> list[Group]:
        return [
            Group(
                label, list(members), self.x, {name: rows[: len(members)] for name, rows in self._rows[label].items()}
            )
            for label, members in self._members.items()
        ]


def label_of(setting: Any) -> str:
    return ", ".join(f"{name} = {value}" for name, value in setting.items())


def table(members: Sequence[Member]) -> tuple[list[str], list[list[str]]]:
    """A header, and a row of headline figures for each setting."""
    groups: dict[str, list[dict[str, Any]]] = {}
    for member in members:
        groups.setdefault(label_of(member.setting) or "all", []).append(member.metrics)
    columns: dict[str, tuple[str, Callable[[Any], Estimate], str]] = {
        "mean uphill share": ("uphill_share", mean, ".3f"),
        "median recruited": ("recruited", median, "g"),
        "converged": ("converged_at", share, ".0%"),
        "median trial": ("converged_at", lambda trials: median([t or math.inf for t in trials]), "g"),
        "median nodes": ("nodes", median, "g"),
        "starts survived": ("starts", mean, ".3f"),
        "pushes survived": ("pushes", mean, ".3f"),
    }
    columns = {title: column for title, column in columns.items() if column[0] in members[0].metrics}
    rows = [
        [label, str(len(runs))]
        + [statistic([run[key] for run in runs]).shown(spec) for key, statistic, spec in columns.values()]
        + [str(sum(run["diverged"] for run in runs))]
        for label, runs in groups.items()
    ]
    return ["setting", "runs", *columns, "diverged"], rows


def binned(values: np.ndarray, size: int) -> np.ndarray:
    """The means of consecutive bins; the last may be short."""
    starts = np.arange(0, len(values), size)
    return np.add.reduceat(values.astype(float), starts) / np.diff([*starts, len(values)]) if len(values) else values
