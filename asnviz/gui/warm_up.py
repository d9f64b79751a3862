"""Compile, or load from numba's cache, all that a class will need, so that nothing stalls in front of it."""

import numpy as np

from asnviz import catalog
from asnviz.cartpole import measures, regions
from asnviz.panels import raster
from asnviz.plane.measures import action_at


def _plane() -> None:
    run = catalog.Run("section7")
    run.advance(1)
    run.metrics()
    frame = run.frame()
    action_at(frame.state, frame.constants, 0.0, 0.0)


def _cartpole() -> None:
    run = catalog.Run("eucart")
    run.advance(1)
    run.place(x=0.0)
    run.set(volunteer=True)


def _regions() -> None:
    frame = catalog.Run("eucart").frame()
    regions.cells(frame.state, frame.constants, regions.Slice(0, 1, np.zeros(4)))
    measures.look(frame.state, frame.constants, np.zeros(4))


def _raster() -> None:
    pixels, clip, colours = np.zeros((1, 1), np.uint32), (0, 0, 1, 1), np.zeros(0, np.uint32)
    raster.strokes(pixels, clip, 1.0, np.zeros((0, 4)), np.zeros(0), colours)
    raster.polygons(pixels, clip, 1.0, np.zeros((0, 3, 2)), colours, colours)


TASKS = (_plane, _raster, _cartpole, _regions)
