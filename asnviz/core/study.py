"""One scenario over many seeds. A member is an ordinary run, so it equals that seed run alone."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from asnviz.core.errors import DivergedError, InputError
from asnviz.core.files import csv_bytes
from asnviz.core.params import Parameters, value_of
from asnviz.core.replay import Replay
from asnviz.core.scenario import Scenario

MAX_RUNS = 100_000
CHECK_EVERY = 200_000  # steps between looks at whether the study was cancelled
BATCH_STEPS = 100_000  # short runs go to a worker together, or handing them over would cost as much as they do

Measure = Callable[[Replay], Mapping[str, Any]]


class Plan(NamedTuple):
    number: int
    scenario: Scenario
    setting: Mapping[str, Any]  # the swept parameter and its value, or nothing


class Member(NamedTuple):
    number: int
    scenario: Scenario
    setting: Mapping[str, Any]
    metrics: dict[str, Any]
    curve: dict[str, np.ndarray]

    @property
    def row(self) -> dict[str, Any]:
        return {"seed": self.scenario.seed, **self.setting, **self.metrics}


def plan(scenario: Scenario, seeds: Iterable[int], sweep: Mapping[str, Sequence[Any]] | None = None) -> list[Plan]:
    """Every run of the study. Any bad seed or value is refused before the first run starts."""
    if sweep and len(sweep) > 1:
        raise InputError("A study sweeps one parameter at a time.")
    for name, values in (sweep or {}).items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise InputError(f"To sweep {name}, give a list of values.")
    settings = [{name: value} for name, values in (sweep or {}).items() for value in values] if sweep else [{}]
    chosen = list(islice(seeds, MAX_RUNS + 1))
    if not 1 <= len(chosen) * len(settings) <= MAX_RUNS:
        raise InputError(f"A study needs from 1 to {MAX_RUNS:,} runs (seeds times swept values).")
    variants = [(scenario.varied(changes=setting), setting) for setting in settings]
    runs = ((variant.varied(seed), setting) for seed in chosen for variant, setting in variants)
    return [Plan(number, *run) for number, run in enumerate(runs)]


def _play(batch: list[Plan], measure: Measure | None, curves: bool, cancelled: threading.Event | None) -> list[Member]:
    members: list[Member] = []
    for planned in batch:
        run = Replay(planned.scenario)
        with suppress(DivergedError):  # a failure is a result; its metrics say so
            while not run.finished:
                if cancelled and cancelled.is_set():
                    return members
                run.finish(CHECK_EVERY)
        metrics = run.metrics() | dict(measure(run) if measure else {})
        members.append(Member(*planned, metrics, run.curve() if curves else {}))
    return members


def members(
    plans: Sequence[Plan],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    measure: Measure | None = None,
    curves: bool = False,
    cancelled: threading.Event | None = None,
) -> Iterator[Member]:
    """Yield runs as they end. Threads use every core, because the kernels release the interpreter's lock."""
    workers = workers or os.cpu_count() or 1
    cancelled = cancelled or threading.Event()
    pool = executor or ThreadPoolExecutor(workers, "asnviz-study")
    size = max(1, min(BATCH_STEPS // (plans[0].scenario.steps or BATCH_STEPS), len(plans) // (4 * workers)))
    batches = (list(plans[first : first + size]) for first in range(0, len(plans), size))
    waiting: set[Future[list[Member]]] = set()
    try:
        while True:
            room = 0 if cancelled.is_set() else MAX_RUNS if executor else 2 * workers - len(waiting)
            for batch in islice(batches, room):
                # An Event cannot be sent to another process.
                waiting.add(pool.submit(_play, batch, measure, curves, None if executor else cancelled))
            if not waiting:
                return
            done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
            for future in done:
                yield from future.result()
    except BaseException:  # Ctrl-C, or the caller stopped listening
        cancelled.set()
        for future in waiting:
            future.cancel()
        raise
    finally:
        if executor is None:
            pool.shutdown()


def swept_values(text: str) -> list[Any]:
    """'0.1, 0.2' or 'printed,reconstructed', as a user types a sweep."""
    return [value_of(word) for word in dict.fromkeys(word.strip() for word in text.split(",")) if word]


def to_csv(ended: Sequence[Member]) -> bytes:
    """One row a run. The last column has the parameters that are not the defaults."""
    changed = cache(Parameters.changes_as_json)
    return csv_bytes(
        {"experiment": member.scenario.name} | member.row | {"parameters": changed(member.scenario.parameters)}
        for member in ended
    )


def in_order(found: Iterable[Member]) -> list[Member]:
    return sorted(found, key=lambda member: member.number)
