"""One scale for all the plane's panels. It depends on the task alone, so it holds still during learning."""

import math

import numpy as np

from asnviz.core.frame import Frame


def full_scale(frame: Frame) -> float:
    """About the reinforcement of a good step, which is what both layers learn to predict."""
    p = frame.parameters
    steepest = max((abs(bump.height) / bump.width for bump in p.bumps), default=0) * math.exp(-0.5)
    size = max(p.gain * p.stride * math.sqrt(2) * steepest, 1e-3)
    power = 10.0 ** math.floor(math.log10(size))
    return next(step * power for step in (1, 1.5, 2, 3, 5, 10) if step * power >= size)


def grid_columns(xs: np.ndarray) -> dict[str, np.ndarray]:
    """The x1 and x2 of each value of a raveled [across, up] grid."""
    return {"x1": np.repeat(xs, len(xs)), "x2": np.tile(xs, len(xs))}
