"""The only copy of the plane's rules. Read ``advance`` beside Anderson's Sections 6.3 to 6.5.

``s`` is the state and ``p`` the constants (see state.py). Everything compiled stays in this one file,
because numba's cache does not notice a change to a function in another.
"""

import math

import numpy as np
from numba import njit

from asnviz.core.records import Record
from asnviz.core.world import Happening
from asnviz.plane.state import CURVE_POINTS, RECRUITMENTS, TRACE_STEPS

compiled = njit(cache=True, nogil=True, error_model="numpy")
inlined = njit(cache=True, nogil=True, error_model="numpy", forceinline=True)

CENTRES = np.array([0.83, 2.50, 4.17, 5.83, 7.50, 9.17])
GRID = np.arange(0.5, 10.0)  # where the measures look
BLOWN_UP = 1e4  # a healthy sum is about the size of d, which is near 1
RECRUITMENT, DIVERGENCE = int(Happening.RECRUITMENT), int(Happening.DIVERGENCE)
BY_OUTPUT = NOISY = TO_WORST = 1  # the second choice of eligibility, prediction and restart_at


@compiled
def advance(s: Record, p: Record, rng: np.random.Generator, steps: int, stop_on: int) -> int:
    place_is_new = True
    z = 0.0
    for _ in range(steps):
        if p.restart_every and s.since_jump >= p.restart_every and not p.held:
            jump(s, p, rng)
            place_is_new = True
        x1, x2 = s.x[0], s.x[1]
        if place_is_new:
            z = payoff(p, x1, x2)
        if place_is_new or x1 != s.x_before[0]:
            encode(x1, s.q, 0)
        if place_is_new or x2 != s.x_before[1]:
            encode(x2, s.q, 6)
        place_is_new = False

        draw_noise(s, p, rng)
        fire_layer1(s, p)
        fire_layer2(s, p)
        tried1 = min(max(x1 + p.stride * (s.y[1] - s.y[0]), 0.0), 10.0)
        tried2 = min(max(x2 + p.stride * (s.y[3] - s.y[2]), 0.0), 10.0)
        z_tried = payoff(p, tried1, tried2)
        s.d = p.gain * (z_tried - z)

        s.x_before[0], s.x_before[1], s.x_tried[0], s.x_tried[1] = x1, x2, tried1, tried2
        s.z_before, s.z_tried, s.gain = z, z_tried, p.gain
        learn_layer1(s, p)
        learn_layer2(s, p)
        if not p.held:
            s.x[0], s.x[1], z = tried1, tried2, z_tried

        happened = record(s, p)
        if happened & (stop_on | DIVERGENCE):
            return happened
    return 0


@inlined
def encode(x: float, q: np.ndarray, first: int) -> None:
    """The six inputs of one coordinate."""
    for i in range(6):
        q[first + i] = math.exp(-0.5 * (CENTRES[i] - x) ** 2)


@inlined
def payoff(p: Record, x1: float, x2: float) -> float:
    """The highest hill plus the deepest pit. Summing hills would move their peaks."""
    hill = pit = 0.0
    for b in range(p.bump_count):
        squared = (x1 - p.bumps[b, 0]) ** 2 + (x2 - p.bumps[b, 1]) ** 2
        z = p.bumps[b, 2] * math.exp(squared * p.bumps[b, 3])
        hill, pit = max(hill, z), min(pit, z)
    return hill + pit


@inlined
def draw_noise(s: Record, p: Record, rng: np.random.Generator) -> None:
    for j in range(p.elements):
        s.noise1[j] = p.noise1 * rng.standard_normal()
    for k in range(4):
        s.noise2[k] = p.noise2 * rng.standard_normal()


@inlined
def fire_layer1(s: Record, p: Record) -> None:
    for j in range(p.elements):
        from_x1 = from_x2 = 0.0
        for i in range(6):
            from_x1 += s.w1[i, j] * s.q[i]
            from_x2 += s.w1[6 + i, j] * s.q[6 + i]
        s.n[j] = from_x1 + from_x2
        s.s1[j] = s.n[j] + s.noise1[j]
        s.r[j] = max(s.s1[j], 0.0) * p.audible[j]
    s.winner = strongest(s, p, 0, p.elements)


@inlined
def strongest(s: Record, p: Record, first: int, last: int) -> int:
    winner, best = -1, -np.inf
    for j in range(np.uint64(first), np.uint64(last)):
        s1 = s.s1[j] if p.audible[j] else -np.inf
        winner = int(j) if s1 > best else winner
        best = max(best, s1)
    return winner


@inlined
def fire_layer2(s: Record, p: Record) -> None:
    left, right, down, up = s.noise2[0], s.noise2[1], s.noise2[2], s.noise2[3]
    for j in range(p.elements):
        w, r = s.w2[j], s.r[j]
        left, right, down, up = left + w[0] * r, right + w[1] * r, down + w[2] * r, up + w[3] * r
    if reads_inputs(p):
        for i in range(12):
            w, q = s.wq[i], s.q[i]
            left, right, down, up = left + w[0] * q, right + w[1] * q, down + w[2] * q, up + w[3] * q
    s.s2[0], s.s2[1], s.s2[2], s.s2[3] = left, right, down, up
    s.y[0], s.y[1] = left - right > p.threshold, right - left > p.threshold
    s.y[2], s.y[3] = down - up > p.threshold, up - down > p.threshold


@inlined
def reads_inputs(p: Record) -> bool:
    return p.direct > 0 or not p.layer1


@inlined
def is_due(s: Record, p: Record, period: int) -> bool:
    return p.learning and (period == 1 or s.step % period == 0)


@inlined
def learn_layer1(s: Record, p: Record) -> None:
    """Only a winner learns: the competition that makes the elements differ."""
    s.rate1 = p.c1 if is_due(s, p, p.period1) and s.winner >= 0 else 0.0
    if s.rate1 == 0.0:
        return
    groups = min(p.groups, p.elements)
    for group in range(groups):
        winner = s.winner
        if groups > 1:
            winner = strongest(s, p, group * p.elements // groups, (group + 1) * p.elements // groups)
        if winner < 0:
            continue
        reach = 1 if p.neighbours > 0 else 0
        for j in range(max(winner - reach, 0), min(winner + reach + 1, p.elements)):
            if p.audible[j]:
                teach(s, p, np.uint64(j), 1.0 if j == winner else p.neighbours)


@inlined
def teach(s: Record, p: Record, j: int, share: float) -> None:
    error = s.d - (s.s1[j] if p.prediction == NOISY else s.n[j])
    eligibility = share * (s.r[j] if p.eligibility == BY_OUTPUT else 1.0)
    s.error1[j], s.eligibility[j] = error, eligibility
    change = s.rate1 * error * eligibility
    for i in range(12):
        s.dw1[j, i] = change * s.q[i]
        s.w1[i, j] += s.dw1[j, i]
    if abs(error) > BLOWN_UP:
        s.diverged = 1


@inlined
def learn_layer2(s: Record, p: Record) -> None:
    """Each action that fired learns to predict the reinforcement that follows it."""
    due = is_due(s, p, p.period2)
    s.rate2 = p.c2 if due else 0.0
    s.rate_q = (p.direct if p.layer1 else p.c2) if due else 0.0
    for pair in (0, 2):
        k = np.uint64(pair + (s.y[pair + 1] > 0))  # at most one of a pair fires
        if s.y[k] == 0.0 or not due:
            continue
        error = s.error2[k] = s.d - s.s2[k]
        for j in range(p.elements):
            s.dw2[k, j] = s.rate2 * error * s.r[j]
            s.w2[j, k] += s.dw2[k, j]
        if s.rate_q > 0:
            for i in range(12):
                s.dwq[k, i] = s.rate_q * error * s.q[i]
                s.wq[i, k] += s.dwq[k, i]
        if abs(error) > BLOWN_UP:
            s.diverged = 1


@compiled
def jump(s: Record, p: Record, rng: np.random.Generator) -> None:
    """To a random situation; or to whichever of four has had the least success."""
    least = np.inf
    for _ in range(4 if p.restart_at == TO_WORST else 1):
        x1, x2 = 10.0 * rng.random(), 10.0 * rng.random()
        success = s.success[cell(x1, 5), cell(x2, 5)]
        if success < least:
            s.x[0], s.x[1], least = x1, x2, success
    s.since_jump = 0


@inlined
def cell(x: float, cells: int) -> np.uint64:
    return np.uint64(min(int(x * (cells / 10.0)), cells - 1))


@inlined
def record(s: Record, p: Record) -> int:
    """Count the step and keep its history."""
    x1, x2 = s.x_before[0], s.x_before[1]
    row = np.uint64(s.step) % np.uint64(TRACE_STEPS)
    s.path[row, 0], s.path[row, 1], s.path[row, 2] = x1, x2, s.since_jump == 0
    s.visits[cell(x1, 20), cell(x2, 20)] += 1
    s.success[cell(x1, 5), cell(x2, 5)] += 0.05 * ((s.d > 0) + 1e-30 - s.success[cell(x1, 5), cell(x2, 5)])
    s.step += 1
    s.since_jump += 1
    if s.diverged:
        return DIVERGENCE
    return survey(s, p) if s.step >= s.next_survey else 0


# The measures, with noise and learning off. They are compiled so that a run can keep its own curve.


@compiled
def survey(s: Record, p: Record) -> int:
    """Extend the learning curve and notice recruits: at 1% intervals, and at least every 1,000 steps."""
    s.next_survey = s.step + min(max(s.step // 100, 2), 1000)
    uphill, contributions = measure(s, p)
    largest = contributions.max()
    happened = recruited = 0
    for j in range(p.elements):
        counts = contributions[j] > largest / 5
        recruited += counts
        # A mark needs an element that can move the situation alone, and is not repeated as it wavers.
        if counts and contributions[j] > p.threshold and not s.in_use[j]:
            s.in_use[j], happened = 1, RECRUITMENT
            s.recruited_at[s.recruitments % RECRUITMENTS, 0] = s.step
            s.recruited_at[s.recruitments % RECRUITMENTS, 1] = j
            s.recruitments += 1
        elif contributions[j] < largest / 20 and p.audible[j]:
            s.in_use[j] = 0
    n = s.curve_points
    if n < CURVE_POINTS and s.step >= 1.0099 * s.curve[n - 1, 0] - 1:
        s.curve[n, 0], s.curve[n, 1], s.curve[n, 2] = s.step, uphill, recruited
        s.curve_points += 1
    return happened


@compiled
def inputs_at(xs: np.ndarray) -> np.ndarray:
    """(len(xs), 6)."""
    q = np.empty((len(xs), 6))
    for a in range(len(xs)):
        encode(xs[a], q[a], 0)
    return q


@compiled
def respond(s: Record, p: Record, xs1: np.ndarray, xs2: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """r (elements, a, b) and s2 (4, a, b) at every (xs1[a], xs2[b]). A silenced r is given, but unheard."""
    q1, q2 = inputs_at(xs1), inputs_at(xs2)
    points = len(xs1) * len(xs2)
    r, s2 = np.empty((p.elements, points)), np.zeros((4, points))
    along2 = np.empty(len(xs2))
    for j in range(p.elements):
        weighted_sums(s.w1, j, q1, q2, along2, r[j])
        for point in range(points):
            r[j, point] = max(r[j, point], 0.0)
        for k in range(4):
            weight = p.audible[j] * s.w2[j, k]
            for point in range(points):
                s2[k, point] += weight * r[j, point]
    if reads_inputs(p):
        direct = np.empty(points)
        for k in range(4):
            weighted_sums(s.wq, k, q1, q2, along2, direct)
            for point in range(points):
                s2[k, point] += direct[point]
    return r.reshape(p.elements, len(xs1), len(xs2)), s2.reshape(4, len(xs1), len(xs2))


@inlined
def weighted_sums(
    w: np.ndarray, column: int, q1: np.ndarray, q2: np.ndarray, along2: np.ndarray, out: np.ndarray
) -> None:
    """A weighted sum of the inputs is f(x1) + g(x2), so a grid costs little more than its two edges."""
    for b in range(len(q2)):
        total = 0.0
        for i in range(6):
            total += w[6 + i, column] * q2[b, i]
        along2[b] = total
    for a in range(len(q1)):
        total = 0.0
        for i in range(6):
            total += w[i, column] * q1[a, i]
        for b in range(len(q2)):
            out[np.uint64(a * len(q2) + b)] = total + along2[b]


@compiled
def measure(s: Record, p: Record) -> tuple[float, np.ndarray]:
    """The uphill share, and each element's contribution."""
    r, s2 = respond(s, p, GRID.copy(), GRID.copy())
    uphill = sloping = 0
    for a in range(10):
        for b in range(10):
            g1, g2 = p.slope[0, a, b], p.slope[1, a, b]
            sloping += (g1 != 0) | (g2 != 0)
            uphill += (s2[1, a, b] - s2[0, a, b]) * g1 + (s2[3, a, b] - s2[2, a, b]) * g2 > 0
    contributions = np.zeros(p.elements)
    outputs = r.reshape(p.elements, 100).view(np.int64)  # floats >= 0 sort as integers, which vectorise
    for j in range(p.elements):
        highest = 0
        for point in range(100):
            highest = max(highest, outputs[j, point])
        length = math.sqrt((s.w2[j, 1] - s.w2[j, 0]) ** 2 + (s.w2[j, 3] - s.w2[j, 2]) ** 2)
        contributions[j] = p.audible[j] * np.int64(highest).view(np.float64) * length
    return uphill / max(sloping, 1), contributions


@compiled
def payoff_at(p: Record, xs1: np.ndarray, xs2: np.ndarray) -> np.ndarray:
    z = np.empty((len(xs1), len(xs2)))
    for a in range(len(xs1)):
        for b in range(len(xs2)):
            z[a, b] = payoff(p, xs1[a], xs2[b])
    return z
