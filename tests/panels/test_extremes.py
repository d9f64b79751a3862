"""Every parameter and view option, at each end of its range, runs and draws."""

from contextlib import suppress

import numpy as np
import pytest

import asnviz
from asnviz import catalog
from asnviz.core import records
from asnviz.core.errors import DivergedError
from asnviz.panels import dashboard
from asnviz.panels.panel import Scene
from asnviz.panels.pixels import Surface
from asnviz.panels.theme import DARK
from asnviz.view import PANELS, View

pytestmark = [pytest.mark.usefixtures("fonts"), pytest.mark.filterwarnings("error")]
LISTS = {
    "bumps": [[], [{"x1": 0, "x2": 10, "height": -2, "width": 0.5}] * 16, [{"x1": 5, "x2": 5, "height": 0}]],
    "silenced": [list(range(1, 65))],
    "first_bumps": [[]],
}


def ends(model):
    for name, declared in model.declarations().items():
        values = LISTS.get(name) or declared.choices or (declared.kind is bool and (True, False))
        for value in values or (declared.low, declared.high):
            yield {name: value}


def draw(scene, size=(420, 300)):
    for name in PANELS[scene.frame.world.name]:
        surface, panel = Surface(*size), dashboard.make_panel(scene.frame.world.name, name)
        with surface.canvas(DARK, 13) as canvas:
            panel.paint(canvas, scene)
        assert (surface.pixels != DARK.card).mean() > 0.005, name
        for x, y in ((0, 0), (size[0] / 2, size[1] / 2), size):
            assert "nan" not in panel.tooltip(scene, x, y)


@pytest.mark.parametrize("experiment", ["exp4", "boxes", "eucart", "soft"])
def test_every_parameter_at_each_end(experiment):
    for change in ends(catalog.experiment(experiment).world.parameters):
        run = asnviz.Run(experiment, **change)
        with suppress(DivergedError):
            run.advance(3000)
        frame = run.frame()
        assert all(np.isfinite(frame.state[name]).all() for name in frame.state.dtype.names), change
        frame.world.check(frame.state, frame.parameters)  # or its saved file would not open
        assert records.from_json(frame.state.dtype, records.to_json(frame.state)) == frame.state
        assert frame.world.explain(frame.state, frame.constants)
        draw(Scene(frame))


@pytest.mark.parametrize("experiment", ["exp4", "eucart"])
def test_every_view_option_at_each_end(experiment):
    run = asnviz.Run(experiment)
    untrained = run.frame()
    run.advance(500)
    for number, change in enumerate(ends(View)):
        view = View().changed(change)
        draw(Scene(untrained, view, live=True))
        draw(Scene(run.frame(), view, ghost=untrained, fast=bool(number % 2)))
    draw(Scene(run.frame()), size=(60, 40))
