"""A paper's figure, from its row in the table to a Sheet."""

from collections.abc import Mapping
from threading import Event
from typing import Any

from asnviz import catalog, figures
from asnviz.core.replay import Replay
from asnviz.panels.export import Sheet, natural_size
from asnviz.panels.panel import Scene, StudyPicture
from asnviz.panels.theme import Theme


def stage(
    name: str, seed: int | None = None, changes: Mapping[str, Any] | None = None, cancelled: Event | None = None
) -> tuple[Scene, catalog.Run]:
    """Do the figure's simulating. It draws nothing, so any thread may call it."""
    figure = figures.figure_named(name)
    run = figures.run_for(figure, (seed or 0) if figure.panel == "study" else seed, changes)
    rival = Replay(catalog.experiment(figure.beside)).frame() if figure.beside else None
    study = None
    if figure.panel == "study":
        study = StudyPicture(figures.ten_runs(run.scenario, cancelled), len(figures.STUDY_SEEDS))
    return Scene(run.frame(), figure.view, rival=rival, study=study), run


def sheet(name: str, scene: Scene, theme: Theme) -> Sheet:
    panels = figures.FIGURES[name].panels
    return Sheet(scene, panels, theme, *natural_size(scene.frame.world.name, panels), heading=figures.heading(name))
