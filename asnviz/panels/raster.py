"""Antialiased strokes, discs and convex polygons, straight into pixels.

QPainter takes some microseconds a shape, and a frame has thousands. These do the same job in bulk.
``clip`` is (left, top, right, bottom) in pixels; ``scale`` takes coordinates to pixels.
"""

import math

import numpy as np
from numba import njit

Clip = tuple[int, int, int, int]
compiled = njit(cache=True, nogil=True, error_model="numpy")
inlined = njit(cache=True, nogil=True, error_model="numpy", forceinline=True)


@inlined
def _blend(pixels: np.ndarray, x: int, y: int, colour: int, coverage: float) -> None:
    weight = np.uint32(np.int32(min(max(coverage, 0.0), 1.0) * (colour >> 24) * (256.5 / 255)))
    old, rest = pixels[np.uint64(y), np.uint64(x)], np.uint32(256 - weight)
    red_blue = ((old & 0xFF00FF) * rest + (colour & 0xFF00FF) * weight) >> 8
    green = ((old & 0xFF00) * rest + (colour & 0xFF00) * weight) >> 8
    pixels[np.uint64(y), np.uint64(x)] = 0xFF000000 | red_blue & 0xFF00FF | green & 0xFF00


@inlined
def _centres(low: float, high: float, first: int, last: int) -> range:
    """The pixels from first to last - 1 whose centres lie between low and high. NaN gives none."""
    start = low - 0.5 if low - 0.5 > first else float(first)
    stop = high - 0.5 if high - 0.5 < last else float(last)
    return range(math.ceil(start), math.ceil(stop)) if start < stop and low <= high else range(0)


@inlined
def _capsule(pixels: np.ndarray, clip: Clip, ax: float, ay: float, bx: float, by: float, r: float, c: int) -> None:
    dx, dy, reach = bx - ax, by - ay, r + 0.5
    per_length = 1 / max(dx * dx + dy * dy, 1e-12)
    left, right = min(ax, bx) - reach, max(ax, bx) + reach
    steep = abs(dy) > 1e-3
    slope, half = (dx / dy, reach * math.sqrt(dx * dx + dy * dy) / abs(dy)) if steep else (0.0, 1e9)
    for y in _centres(min(ay, by) - reach, max(ay, by) + reach, clip[1], clip[3]):
        py = y + 0.5 - ay
        middle = ax + slope * py
        for x in _centres(max(middle - half, left), min(middle + half, right), clip[0], clip[2]):
            px = x + 0.5 - ax
            t = min(max((px * dx + py * dy) * per_length, 0.0), 1.0)
            distance = np.sqrt(np.float32((px - t * dx) ** 2 + (py - t * dy) ** 2))
            _blend(pixels, x, y, c, min(reach - distance, 2 * r))


@compiled
def strokes(
    pixels: np.ndarray, clip: Clip, scale: float, segments: np.ndarray,
    widths: np.ndarray, colours: np.ndarray,
) -> None:  # fmt: skip
    """Segments (n, 4) with round ends. One of no length is a disc."""
    for n in range(len(segments)):
        ax, ay = scale * segments[n, 0], scale * segments[n, 1]
        bx, by = scale * segments[n, 2], scale * segments[n, 3]
        if widths[n] > 0 and colours[n] >> 24:
            _capsule(pixels, clip, ax, ay, bx, by, scale * widths[n] / 2, colours[n])


@inlined
def _hairline(pixels: np.ndarray, clip: Clip, ax: float, ay: float, bx: float, by: float, colour: int) -> None:
    """One pixel wide, by Wu's method."""
    wide = abs(bx - ax) >= abs(by - ay)
    a, b, u, v = (ax, bx, ay, by) if wide else (ay, by, ax, bx)
    first, last, low, high = (clip[0], clip[2], clip[1], clip[3]) if wide else (clip[1], clip[3], clip[0], clip[2])
    slope = (v - u) / (b - a)
    for along in _centres(min(a, b), max(a, b), first, last):
        across = u + slope * (along + 0.5 - a) - 0.5
        if low <= across < high - 1:
            whole = int(across)
            for side, coverage in ((whole, 1 - across + whole), (whole + 1, across - whole)):
                _blend(pixels, along if wide else side, side if wide else along, colour, coverage)


@compiled
def polygons(
    pixels: np.ndarray, clip: Clip, scale: float, corners: np.ndarray,
    fills: np.ndarray, edges: np.ndarray,
) -> None:  # fmt: skip
    """Convex polygons (n, k, 2), back to front. The fills are opaque; the edges hide their jagged rims."""
    count = corners.shape[1]
    xs, ys = np.empty(count + 1), np.empty(count + 1)
    lefts, rights = np.empty(clip[3]), np.empty(clip[3])
    for n in range(len(corners)):
        top, bottom = np.inf, -np.inf
        for k in range(count):
            xs[k], ys[k] = scale * corners[n, k, 0], scale * corners[n, k, 1]
            top, bottom = min(top, ys[k]), max(bottom, ys[k])
        xs[count], ys[count] = xs[0], ys[0]
        fill = fills[n]
        rows = _centres(top, bottom, clip[1], clip[3] if fill else clip[1])
        for y in rows:
            lefts[np.uint64(y)], rights[np.uint64(y)] = np.inf, -np.inf
        for k in range(count if fill else 0):
            slope = (xs[k + 1] - xs[k]) / (ys[k + 1] - ys[k])
            for y in _centres(min(ys[k], ys[k + 1]), max(ys[k], ys[k + 1]), clip[1], clip[3]):
                crossing, row = xs[k] + slope * (y + 0.5 - ys[k]), np.uint64(y)
                lefts[row], rights[row] = min(lefts[row], crossing), max(rights[row], crossing)
        for y in rows:
            for x in _centres(lefts[np.uint64(y)], rights[np.uint64(y)], clip[0], clip[2]):
                pixels[np.uint64(y), np.uint64(x)] = fill
        for k in range(count):
            _hairline(pixels, clip, xs[k], ys[k], xs[k + 1], ys[k + 1], edges[n])
