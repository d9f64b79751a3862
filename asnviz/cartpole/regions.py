"""A 2-D slice of the decoder's regions, as polygons in SI units."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba import njit

from asnviz.cartpole import kernel, measures
from asnviz.core.records import Record

ARC_POINTS = 40
CORNERS = 64  # a cell is an arc cut by straight edges; it repeats its last corner to fill the row
BOX_EDGES = (kernel.X_EDGES, kernel.XD_EDGES, kernel.TH_EDGES, kernel.THD_EDGES)


class Slice(NamedTuple):
    across: int  # indices into (x, xd, th, thd)
    up: int
    through: np.ndarray  # (4,): gives the other two coordinates

    def states(self, points: np.ndarray) -> np.ndarray:
        """(n, 4) for points (n, 2) of the slice."""
        states = np.tile(self.through, (len(points), 1))
        states[:, [self.across, self.up]] = points
        return states


class Cells(NamedTuple):
    corners: np.ndarray  # (n, k, 2)
    middles: np.ndarray  # (n, 2)
    nodes: np.ndarray  # (n,)
    flipped: np.ndarray  # (n,): this is the mirror image of its node
    reach: np.ndarray  # (n,): the radius, in the unit cube, at which the slice cuts the node's ball


def cells(state: Record, constants: Record, cut: Slice) -> Cells:
    """The parts of the slice that a node covers."""
    axes = [cut.across, cut.up]
    if constants.decoder == kernel.BOXES:
        spans = [list(pairwise(_edges(d, constants.scale[d]))) for d in axes]
        corners = np.array([[(a, c), (b, c), (b, d), (a, d)] for a, b in spans[0] for c, d in spans[1]])
        middles = corners.mean(axis=1)
        nodes = measures.look(state, constants, cut.states(middles))[:, 0].astype(int)
        return Cells(corners, middles, nodes, np.zeros(len(nodes), bool), np.zeros(len(nodes)))
    count = state.nodes
    centres = state.centre[:, :count]
    if constants.mirror:
        centres = np.concatenate([centres, 1 - centres], axis=1)
    others = [d for d in range(4) if d not in axes]
    through = np.clip(0.5 + cut.through * constants.to_cube, 0, 1)
    heights = ((centres[others] - through[others, None]) ** 2).sum(axis=0)
    near = np.flatnonzero(heights < constants.radius**2)
    reach = np.sqrt(constants.radius**2 - heights[near])
    corners, middles, kept = _cut_discs(np.ascontiguousarray(centres[axes][:, near].T), reach)
    found, per_unit = near[kept], 2 * constants.scale[axes]
    return Cells(
        (corners[kept] - 0.5) * per_unit, (middles[kept] - 0.5) * per_unit, found % count, found >= count, reach[kept]
    )


def _edges(d: int, limit: float) -> list[float]:
    return [-limit, *(edge for edge in BOX_EDGES[d] if abs(edge) < limit), limit]


@njit(cache=True, nogil=True, error_model="numpy")
def _cut_discs(centres: np.ndarray, reach: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Cut each disc to the unit square, and along the chord where it meets each other disc.

    Equal balls meet on the plane halfway between their centres, so what is left of a disc is where
    its centre is the nearest.
    """
    corners, middles = np.empty((len(reach), CORNERS, 2)), np.zeros((len(reach), 2))
    kept = np.zeros(len(reach), np.bool_)
    spare = np.empty((CORNERS, 2))
    for j in range(len(reach)):
        cell, (x, y), n = corners[j], centres[j], ARC_POINTS
        for k in range(n):
            cell[k, 0] = x + reach[j] * math.cos(2 * math.pi * k / n)
            cell[k, 1] = y + reach[j] * math.sin(2 * math.pi * k / n)
        for a, b, c in ((1.0, 0.0, 1.0), (-1.0, 0.0, 0.0), (0.0, 1.0, 1.0), (0.0, -1.0, 0.0)):
            n = _keep_side(cell, n, a, b, c, spare)
        for i in range(len(reach)):
            a, b = centres[i, 0] - x, centres[i, 1] - y
            if i == j or n < 3 or a * a + b * b > (reach[i] + reach[j]) ** 2:
                continue
            c = (a * a + b * b + reach[j] ** 2 - reach[i] ** 2) / 2 + a * x + b * y
            n = _keep_side(cell, n, a, b, c - (1e-14 if i < j else -1e-14), spare)  # ties go to the lower number
        kept[j] = n >= 3
        for k in range(CORNERS if kept[j] else 0):
            for d in range(2):
                cell[k, d] = cell[min(k, n - 1), d]
                middles[j, d] += cell[k, d] / n if k < n else 0.0
        if kept[j]:
            _centroid(cell, n, middles[j])
    return corners, middles, kept


@njit(cache=True, nogil=True, error_model="numpy")
def _keep_side(cell: np.ndarray, n: int, a: float, b: float, c: float, spare: np.ndarray) -> int:
    """Keep the part of a convex polygon where a x + b y <= c, and return its number of corners."""
    m = 0
    for k in range(n):
        following = k + 1 if k + 1 < n else 0
        here = a * cell[k, 0] + b * cell[k, 1] - c
        there = a * cell[following, 0] + b * cell[following, 1] - c
        if here <= 0 and m < CORNERS:
            spare[m, 0], spare[m, 1], m = cell[k, 0], cell[k, 1], m + 1
        if (here <= 0) != (there <= 0) and m < CORNERS:
            for d in range(2):
                spare[m, d] = cell[k, d] + (cell[following, d] - cell[k, d]) * here / (here - there)
            m += 1
    for k in range(m):
        cell[k, 0], cell[k, 1] = spare[k, 0], spare[k, 1]
    return m


@njit(cache=True, nogil=True, error_model="numpy")
def _centroid(cell: np.ndarray, n: int, middle: np.ndarray) -> None:
    """Move ``middle`` from the corners' mean, which an arc pulls aside, to the centre of the area."""
    area = x = y = 0.0
    for k in range(n):
        ax, ay = cell[k, 0] - middle[0], cell[k, 1] - middle[1]
        bx, by = cell[(k + 1) % n, 0] - middle[0], cell[(k + 1) % n, 1] - middle[1]
        cross = ax * by - bx * ay
        area, x, y = area + cross, x + (ax + bx) * cross, y + (ay + by) * cross
    if area > 1e-12:
        middle[0] += x / (3 * area)
        middle[1] += y / (3 * area)
