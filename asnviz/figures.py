"""Every figure of both papers, as a row: a scenario, a step, a panel and its options."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from threading import Event
from typing import Any, NamedTuple

from asnviz import catalog
from asnviz.core import study
from asnviz.core.errors import InputError, brief
from asnviz.core.scenario import Scenario
from asnviz.core.summary import Curves, Group
from asnviz.view import RIVAL, View

STUDY_SEEDS = range(10)  # the 1995 paper's ten runs; we take the first ten seeds as they come


class Figure(NamedTuple):
    caption: str
    experiment: str
    step: int | None  # None: the end
    panel: str
    options: Mapping[str, Any] = {}
    beside: str = ""  # a second experiment, drawn next to the first

    @property
    def panels(self) -> tuple[str, ...]:
        return (self.panel, RIVAL + self.panel) if self.beside else (self.panel,)

    @property
    def view(self) -> View:
        return View().changed(self.options)


PAYOFF = {"surfaces": "payoff"}
ARROWS = {"trace": "off"}
TRACE = {"trace": "fifth", "arrows": 0}
ANDERSON = (
    Figure("A reinforcement learning system", "section7", 0, "diagram", {"sketch": "system"}),
    Figure("Adding a feature encoder", "section7", 0, "diagram", {"sketch": "encoder"}),
    Figure("The two-layer network as such a system", "section7", 0, "diagram", {"sketch": "layers"}),
    Figure("Two payoff functions", "exp1", 0, "surfaces", PAYOFF, beside="exp4"),
    Figure("Layer 2", "exp1", None, "weights", {"layers": "layer2"}),
    Figure("Layer 1", "exp1", None, "weights", {"layers": "layer1"}),
    Figure("Both layers", "exp1", 700, "weights"),
    Figure("How layer 1 sees the situation", "section7", 0, "surfaces", {"surfaces": "inputs"}),
    Figure("Demonstration: the payoff", "section7", 0, "surfaces", PAYOFF),
    Figure("Demonstration: actions after 100 steps at (3, 3)", "section7", 100, "field", ARROWS),
    Figure("Demonstration: receptive fields after 100 steps", "section7", 100, "surfaces"),
    Figure("Demonstration: weights after 100 steps", "section7", 100, "weights"),
    Figure("Demonstration: actions after 150 more at (3, 7)", "section7", None, "field", ARROWS),
    Figure("Demonstration: final receptive fields", "section7", None, "surfaces"),
    Figure("Demonstration: final weights", "section7", None, "weights"),
    Figure("Experiment 1: the first 700 steps", "exp1", 700, "field", TRACE),
    Figure("Experiment 1: actions after 700 steps", "exp1", 700, "field", ARROWS),
    Figure("Experiment 1: actions after 500 more", "exp1", None, "field", ARROWS),
    Figure("Experiment 1: receptive fields", "exp1", None, "surfaces"),
    Figure("Experiment 1: weights", "exp1", None, "weights"),
    Figure("Experiment 2: the payoff", "exp2", 0, "surfaces", PAYOFF),
    Figure("Experiment 2: 1,000 steps from (5, 5)", "exp2", 1000, "field", TRACE),
    Figure("Experiment 2: actions after 1,000 steps", "exp2", 1000, "field", ARROWS),
    Figure("Experiment 2: 1,000 more steps from (6, 2)", "exp2", None, "field", TRACE),
    Figure("Experiment 2: final actions", "exp2", None, "field", ARROWS),
    Figure("Experiment 2: receptive fields", "exp2", None, "surfaces"),
    Figure("Experiment 2: weights", "exp2", None, "weights"),
    Figure("Experiment 3: the payoff", "exp3", 0, "surfaces", PAYOFF),
    Figure("Experiment 3: actions", "exp3", None, "field", ARROWS),
    Figure("Experiment 3: receptive fields", "exp3", None, "surfaces"),
    Figure("Experiment 3: weights", "exp3", None, "weights"),
    Figure("Experiment 4: the payoff", "exp4", 0, "surfaces", PAYOFF),
    Figure("Experiment 4: actions", "exp4", None, "field", ARROWS),
    Figure("Experiment 4: receptive fields", "exp4", None, "surfaces"),
    Figure("Experiment 4: the sums of layer 2", "exp4", None, "surfaces", {"surfaces": "layer2"}),
    Figure("Experiment 4: the two action components", "exp4", None, "surfaces", {"surfaces": "actions"}),
    Figure("Experiment 4: weights", "exp4", None, "weights"),
    Figure("Why Experiment 4 needs layer 1", "exp4", None, "diagram", {"sketch": "proof"}),
)
MARRIOTT = (
    Figure("The cart and pole", "boxes", 7, "cart"),
    Figure("The decoder, ASE and ACE", "boxes", 3000, "diagram"),
    Figure("Trial length with EUCART, over ten runs", "eucart", 0, "study"),
    Figure("The number of nodes, over ten runs", "eucart", 0, "study", {"study_nodes": True}),
    Figure("One run", "eucart", None, "curves", {"bins": 5}),
)
FIGURES = {
    f"{paper}-{number}": figure
    for paper, figures in (("anderson", ANDERSON), ("marriott", MARRIOTT))
    for number, figure in enumerate(figures, 1)
}


def looks_like_figure(name: str) -> bool:
    return re.fullmatch(r"(anderson|marriott)[-_ ]?\d*|\d+", name.lower()) is not None


def figure_named(name: str) -> Figure:
    if name not in FIGURES:
        raise InputError(
            f"There is no figure {brief(name)}; they are anderson-1 to anderson-38 and marriott-1 to marriott-5."
        )
    return FIGURES[name]


def heading(name: str) -> str:
    paper, number = name.split("-")
    source = "Anderson 1982" if paper == "anderson" else "Marriott and Harrison 1995"
    return f"After {source}, Figure {number}, regenerated. {FIGURES[name].caption}"


def run_for(figure: Figure, seed: int | None = None, changes: Mapping[str, Any] | None = None) -> catalog.Run:
    run = catalog.open_run(figure.experiment, seed, changes)
    if figure.step is None:
        run.finish()
    else:
        run.seek(figure.step)
    return run


def ten_runs(scenario: Scenario, cancelled: Event | None = None) -> list[Group]:
    return _ten_runs(scenario.name, scenario.seed, scenario.parameters, cancelled)


@lru_cache(maxsize=1)  # two figures show the same runs
def _ten_runs(name: str, first_seed: int, parameters: Any, cancelled: Event | None) -> list[Group]:
    scenario = replace(catalog.experiment(name), parameters=parameters)
    plans = study.plan(scenario, [first_seed + seed for seed in STUDY_SEEDS])
    curves = Curves(plans)
    for member in study.in_order(study.members(plans, curves=True, cancelled=cancelled)):
        curves.add(member)
    return curves.groups()
