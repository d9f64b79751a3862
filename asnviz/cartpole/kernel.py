"""The only copy of the cart-pole's rules: Barto, Sutton and Anderson 1983, and the decoders.

``s`` is the state and ``p`` the constants (see state.py). Everything compiled stays in this one file,
because numba's cache does not notice a change to a function in another.
"""

import math

import numpy as np
from numba import njit

from asnviz.cartpole.params import MAX_NODES
from asnviz.cartpole.state import (
    ANGLE,
    AT_CEILING,
    DT,
    DWELL_BINS,
    HIT_END,
    LOGGED_TRIALS,
    POLE_FELL,
    RECENT_STEPS,
    RUNNING,
    START_RANGE,
    TRACK,
)
from asnviz.core.records import Record
from asnviz.core.world import Happening

compiled = njit(cache=True, nogil=True, error_model="numpy")
inlined = njit(cache=True, nogil=True, error_model="numpy", forceinline=True)

Point = tuple[float, float, float, float]

GRAVITY = 9.8
DEGREE = math.radians(1)
X_EDGES, XD_EDGES = (-0.8, 0.8), (-0.5, 0.5)
TH_EDGES, THD_EDGES = (-6 * DEGREE, -DEGREE, 0.0, DEGREE, 6 * DEGREE), (-50 * DEGREE, 50 * DEGREE)
BOX_COUNT = 162
BLOWN_UP = 1e6  # a healthy prediction lies between -1 and 0
EUCART, BOXES, SOFT = range(3)  # the choices of `decoder`
UNPRIMED, FROM_NEAREST, FOR_ACTION, FOR_CRITIC, FOR_BOTH = range(5)  # and of `priming`
BIRTH, FAILURE, CEILING = int(Happening.BIRTH), int(Happening.FAILURE), int(Happening.CEILING)
CONVERGENCE, LAST_TRIAL = int(Happening.CONVERGENCE), int(Happening.LAST_TRIAL)
NODE_LIMIT, DIVERGENCE = int(Happening.NODE_LIMIT), int(Happening.DIVERGENCE)


@compiled
def advance(s: Record, p: Record, rng: np.random.Generator, steps: int, stop_on: int) -> int:
    for _ in range(steps):
        if s.ended:
            begin_trial(s, p, rng)
        s.step += 1
        s.trial_steps += 1
        happened = volunteer_step(s, p) if p.volunteer else learner_step(s, p, rng)
        record(s)
        if happened & (stop_on | DIVERGENCE):
            return happened
    return 0


@inlined
def learner_step(s: Record, p: Record, rng: np.random.Generator) -> int:
    happened = decode_afresh(s, p) if s.moved else 0

    # The ASE chooses a push, the ACE predicts, and both remember where they were.
    drive, prediction = outputs(s)
    noise = p.sigma * rng.standard_normal()
    y = 1.0 if drive + noise >= 0 else -1.0
    j = np.uint64(s.active)
    add_to_traces(s, (1 - p.delta) * y, 1 - p.lambda_)

    move(s, p, p.force * y)
    failed = s.ended != RUNNING
    if not failed:
        happened |= decode(s, p, p.learning)

    # The internal reinforcement: how much better things look now than they did.
    next_prediction = 0.0 if failed or not p.critic else outputs(s)[1]
    prediction = prediction if p.critic else 0.0
    rhat = (-1.0 if failed else p.gamma * next_prediction) - prediction
    alpha = p.alpha if p.learning else 0.0
    beta = p.beta if p.learning and p.critic else 0.0

    s.acted, s.drive, s.noise, s.y, s.p, s.p_next, s.rhat = (j, drive, noise, y, prediction, next_prediction, rhat)
    s.e, s.xbar = s.e_scaled[j] * s.e_decay, s.xbar_scaled[j] * s.xbar_decay
    s.alpha, s.beta, s.gamma, s.dw, s.dv = alpha, beta, p.gamma, alpha * rhat * s.e, beta * rhat * s.xbar

    # For every node at once: w += alpha rhat e;  v += beta rhat xbar;  e *= delta;  xbar *= lambda.
    s.w_sum += alpha * rhat * s.e_decay
    s.v_sum += beta * rhat * s.xbar_decay
    s.e_decay *= p.delta
    s.xbar_decay *= p.lambda_
    if min(s.e_decay, s.xbar_decay) < 1e-6:
        settle(s)

    if abs(rhat) > BLOWN_UP:
        s.diverged = 1
        happened |= DIVERGENCE
    if failed or s.trial_steps >= p.ceiling:
        happened |= end_trial(s, p)
    return happened


@compiled
def volunteer_step(s: Record, p: Record) -> int:
    s.y, s.tap = s.tap if s.tap else s.hand, 0.0
    s.acted, s.moved, s.p, s.rhat = -1, 1, 0.0, 0.0
    move(s, p, p.force * s.y)
    s.volunteer_best = max(s.volunteer_best, s.trial_steps)
    return FAILURE if s.ended else 0


@inlined
def move(s: Record, p: Record, force: float) -> None:
    """One explicit Euler step of the cart and pole, with friction."""
    x, xd, th, thd = s.x[0], s.x[1], s.x[2], s.x[3]
    s.x_before[0], s.x_before[1], s.x_before[2], s.x_before[3] = x, xd, th, thd
    m, length, per_mass = p.pole_mass, p.half_length, 1 / (p.cart_mass + p.pole_mass)
    sin, cos = sin_cos(th)
    per_inertia, arm = 1 / (length * (4 / 3 - m * cos**2 * per_mass)), m * length * cos * per_mass
    # Each acceleration is what it would be with no force, plus so much a newton.
    drift = (m * length * thd**2 * sin - p.cart_friction * ((xd > 0) - (xd < 0))) * per_mass
    th_acc = (GRAVITY * sin - cos * drift - p.pole_friction / (m * length) * thd) * per_inertia
    th_per_newton = -cos * per_mass * per_inertia
    x_acc, x_per_newton = drift - arm * th_acc, per_mass - arm * th_per_newton
    s.x[0], s.x[1] = x + DT * xd, xd + DT * x_acc + DT * x_per_newton * force
    s.x[2], s.x[3] = th + DT * thd, thd + DT * th_acc + DT * th_per_newton * force
    s.ended = POLE_FELL if abs(s.x[2]) > ANGLE else HIT_END if abs(s.x[0]) > TRACK else RUNNING


@inlined
def sin_cos(th: float) -> tuple[float, float]:
    """Taylor series, exact to rounding within the 12° that a standing pole can lean. They are quicker
    than the system's sin and cos, and unlike those they give the same bits on every machine."""
    t = th * th
    tt = t * t
    sin = (1 - t * (1 / 6)) + tt * ((1 / 120 - t * (1 / 5040)) + tt * (1 / 362880 - t * (1 / 39916800)))
    cos = (1 - t * (1 / 2)) + tt * ((1 / 24 - t * (1 / 720)) + tt * (1 / 40320 - t * (1 / 3628800)))
    return th * sin, cos


# Weights and traces. state.py says how they are held.


@inlined
def action_weight(s: Record, j: int) -> float:
    return s.w_base[j] + s.e_scaled[j] * s.w_sum


@inlined
def critic_weight(s: Record, j: int) -> float:
    return s.v_base[j] + s.xbar_scaled[j] * s.v_sum


@inlined
def outputs(s: Record) -> tuple[float, float]:
    """The ASE's sum and the ACE's prediction for the decoded state."""
    first = np.uint64(s.first)
    drive, prediction = action_weight(s, first) * s.ase_input[first], critic_weight(s, first) * s.ace_input[first]
    for j in range(np.uint64(s.first + 1), np.uint64(s.last)):  # only the soft decoder has more than one
        drive += action_weight(s, j) * s.ase_input[j]
        prediction += critic_weight(s, j) * s.ace_input[j]
    return drive, prediction


@inlined
def add_to_traces(s: Record, to_e: float, to_xbar: float) -> None:
    """e += to_e * input and xbar += to_xbar * input, leaving w and v as they are."""
    to_e, to_xbar, w_sum, v_sum = to_e / s.e_decay, to_xbar / s.xbar_decay, s.w_sum, s.v_sum
    for j in range(np.uint64(s.first), np.uint64(s.last)):
        s.e_scaled[j] += to_e * s.ase_input[j]
        s.w_base[j] -= to_e * s.ase_input[j] * w_sum
        s.xbar_scaled[j] += to_xbar * s.ace_input[j]
        s.v_base[j] -= to_xbar * s.ace_input[j] * v_sum


@compiled
def settle(s: Record) -> None:
    """Fold the sums and decays into the nodes, before the scaled traces grow large enough to cost digits."""
    w_sum, v_sum, e_decay, xbar_decay = s.w_sum, s.v_sum, s.e_decay, s.xbar_decay
    for j in range(s.nodes):
        s.w_base[j] += s.e_scaled[j] * w_sum
        s.v_base[j] = flushed(s.v_base[j] + s.xbar_scaled[j] * v_sum)
        s.e_scaled[j] = flushed(s.e_scaled[j] * e_decay)
        s.xbar_scaled[j] = flushed(s.xbar_scaled[j] * xbar_decay)
    s.w_sum, s.v_sum, s.e_decay, s.xbar_decay = 0.0, 0.0, 1.0, 1.0


@inlined
def flushed(value: float) -> float:
    """Left to fade, values become subnormal, and those slow the loop several times over."""
    return value if abs(value) > 1e-30 else 0.0


@compiled
def forget_traces(s: Record) -> None:
    s.e_decay = s.xbar_decay = 0.0
    settle(s)
    s.moved = 1


# Trials.


@compiled
def begin_trial(s: Record, p: Record, rng: np.random.Generator) -> None:
    for d in range(4):
        s.x[d] = p.random_starts * START_RANGE[d] * (2 * rng.random() - 1) if p.random_starts else 0.0
    if p.volunteer:
        s.x[2] += DEGREE * (rng.random() - 0.5)  # or doing nothing would balance it for ever
    count_trial(s)


@compiled
def count_trial(s: Record) -> None:
    s.trial, s.trial_steps, s.ended = s.trials_done + 1, 0, RUNNING
    forget_traces(s)


@compiled
def end_trial(s: Record, p: Record) -> int:
    s.trials_done += 1
    s.longest = max(s.longest, s.trial_steps)
    happened = LAST_TRIAL if s.trials_done == p.trials else 0
    if s.ended:
        happened |= FAILURE
        s.ceilings_in_a_row = 0
        if p.clip > 0 and p.learning:
            settle(s)
            for j in range(s.nodes):
                s.w_base[j] = min(max(s.w_base[j], -p.clip), p.clip)
    else:
        happened |= CEILING
        s.ended = AT_CEILING
        s.ceilings_in_a_row += 1
        s.first_ceiling_at = s.first_ceiling_at or s.trial
        if s.ceilings_in_a_row >= p.streak and not s.converged_at:
            s.converged_at = s.trial - s.ceilings_in_a_row + 1
            happened |= CONVERGENCE
    log_trial(s)
    return happened


@compiled
def log_trial(s: Record) -> None:
    if s.logged == LOGGED_TRIALS:
        s.logged, s.log_every = LOGGED_TRIALS // 2, 2 * s.log_every
        for row in range(LOGGED_TRIALS):
            for column in range(5):
                s.log[row, column] = s.log[2 * row + 1, column] if row < s.logged else 0
    if s.trial % s.log_every == 0:
        for column, value in enumerate((s.trial, s.trial_steps, s.nodes, s.step, s.ended)):
            s.log[s.logged, column] = value
        s.logged += 1


@inlined
def record(s: Record) -> None:
    row = np.uint64(s.step - 1) % np.uint64(RECENT_STEPS)
    for d in range(4):
        s.recent[row, d] = s.x[d]
    s.recent[row, 4], s.recent[row, 5], s.recent[row, 6] = s.p, s.rhat, s.ended
    if s.step & 15 == 0:
        for which, share in enumerate((s.x[0] / TRACK, s.x[2] / ANGLE)):
            s.dwell[which, int(min(max((share + 1) / 2 * DWELL_BINS, 0), DWELL_BINS - 1))] += 1
        if s.step & 0x3FFFF == 0:
            for which in range(2):
                for place in range(DWELL_BINS):
                    s.dwell[which, place] = flushed(0.8 * s.dwell[which, place])


# Decoders. Each sets the inputs of the ASE and the ACE, and returns what happened.


@inlined
def decode(s: Record, p: Record, may_learn: bool) -> int:
    happened = 0
    if p.decoder == BOXES:
        j = box_of(s.x[0], s.x[1], s.x[2], s.x[3])
        flipped = p.mirror and j >= BOX_COUNT // 2
        switch_on(s, BOX_COUNT - 1 - j if flipped else j, flipped)
    elif p.decoder == EUCART:
        happened = decode_eucart(s, p, may_learn)
    else:
        happened = decode_soft(s, p, may_learn)
    s.wins[np.uint64(s.active)] += may_learn
    return happened


@compiled
def decode_afresh(s: Record, p: Record) -> int:
    s.moved = 0
    return decode(s, p, p.learning)


@inlined
def switch_on(s: Record, j: int, flipped: bool) -> None:
    s.active, s.first, s.last = j, j, j + 1
    s.ase_input[np.uint64(j)], s.ace_input[np.uint64(j)] = -1.0 if flipped else 1.0, 1.0


@inlined
def box_of(x: float, xd: float, th: float, thd: float) -> int:
    a = (x >= X_EDGES[0]) + (x >= X_EDGES[1])
    b = (xd >= XD_EDGES[0]) + (xd >= XD_EDGES[1])
    c = (th >= TH_EDGES[0]) + (th >= TH_EDGES[1]) + (th >= TH_EDGES[2]) + (th >= TH_EDGES[3]) + (th >= TH_EDGES[4])
    d = (thd >= THD_EDGES[0]) + (thd >= THD_EDGES[1])
    return ((a * 3 + b) * 6 + c) * 3 + d


@inlined
def in_cube(s: Record, p: Record) -> Point:
    return unit(s, p, 0), unit(s, p, 1), unit(s, p, 2), unit(s, p, 3)


@inlined
def unit(s: Record, p: Record, d: int) -> float:
    return min(max(0.5 + s.x[d] * p.to_cube[d], 0.0), 1.0)


@inlined
def mirrored(u: Point) -> Point:
    return 1 - u[0], 1 - u[1], 1 - u[2], 1 - u[3]


@inlined
def squared_distance(s: Record, j: int, u: Point) -> float:
    c = s.centre
    return ((c[0, j] - u[0]) ** 2 + (c[1, j] - u[1]) ** 2) + ((c[2, j] - u[2]) ** 2 + (c[3, j] - u[3]) ** 2)


@inlined
def nearest(s: Record, u: Point) -> tuple[int, float]:
    """The nearest centre and its squared distance; ties go to the lowest number.

    Floats >= 0 sort as their bits do. With the node's number in the last 12 bits, the search is one
    integer minimum, which vectorises.
    """
    best = np.int64(0x7FFF_FFFF_FFFF_FFFF)
    for j in range(s.nodes):
        best = min(best, np.float64(squared_distance(s, j, u)).view(np.int64) & -MAX_NODES | j)
    winner = int(best & (MAX_NODES - 1))
    return winner, squared_distance(s, winner, u)


@inlined
def nearest_of_both(s: Record, p: Record, u: Point) -> tuple[int, float, bool]:
    """With mirror symmetry a node also stands for its mirror image. The flag says that the image won."""
    j, squared = nearest(s, u)
    if p.mirror:
        image, image_squared = nearest(s, mirrored(u))
        if image_squared < squared:
            return image, image_squared, True
    return j, squared, False


@inlined
def decode_eucart(s: Record, p: Record, may_learn: bool) -> int:
    u = in_cube(s, p)
    j, squared, flipped = nearest_of_both(s, p, u)
    happened = 0
    if may_learn and squared < p.radius**2:
        grow(s, p, j, mirrored(u) if flipped else u)
    elif may_learn:
        w, v = primed(s, p, j, mirrored(u) if flipped else u)
        happened = add_node(s, u, -w if flipped else w, v)
        if happened == BIRTH:
            j, flipped = s.nodes - 1, False
    switch_on(s, j, flipped)
    return happened


@inlined
def grow(s: Record, p: Record, j: int, u: Point) -> None:
    """Stretch the node's bounds to hold u, unless their diagonal would reach 2R."""
    inside = True
    for d in range(4):
        inside &= (s.low[j, d] <= u[d]) & (u[d] <= s.high[j, d])
    if inside:
        return
    diagonal = 0.0
    for d in range(4):
        diagonal += (max(s.high[j, d], u[d]) - min(s.low[j, d], u[d])) ** 2
    if diagonal < (2 * p.radius) ** 2:
        for d in range(4):
            s.low[j, d], s.high[j, d] = min(s.low[j, d], u[d]), max(s.high[j, d], u[d])
            s.centre[d, j] = (s.low[j, d] + s.high[j, d]) / 2


@compiled
def add_node(s: Record, u: Point, w: float, v: float) -> int:
    j = s.nodes
    if j == MAX_NODES:
        first_time, s.nodes_ran_out = not s.nodes_ran_out, 1
        return NODE_LIMIT if first_time else 0
    for d in range(4):
        s.low[j, d] = s.high[j, d] = s.centre[d, j] = u[d]
    s.w_base[j], s.v_base[j], s.born_at[j] = w, v, s.step
    s.nodes += 1
    return BIRTH


@compiled
def primed(s: Record, p: Record, closest: int, u: Point) -> tuple[float, float]:
    """A new node's w and v. The paper starts them at zero, and proposes asking experienced neighbours."""
    if p.priming == UNPRIMED:
        return 0.0, 0.0
    if p.priming == FROM_NEAREST:
        return action_weight(s, closest), critic_weight(s, closest)
    w = v = 0.0
    total = 1e-300
    for j in range(s.nodes):
        say = math.exp(-squared_distance(s, j, u) / (2 * p.radius**2)) * s.wins[j] / (s.wins[j] + 20)
        w, v, total = w + say * action_weight(s, j), v + say * critic_weight(s, j), total + say
    return 0.0 if p.priming == FOR_CRITIC else w / total, 0.0 if p.priming == FOR_ACTION else v / total


@compiled
def decode_soft(s: Record, p: Record, may_learn: bool) -> int:
    """Fixed centres that share the state between them. A new one starts by changing nothing much."""
    u = in_cube(s, p)
    happened = 0
    if blend(s, p, u) >= p.radius**2 and may_learn:
        w, v = outputs(s)
        happened = add_node(s, u, w, v)
        blend(s, p, u)
    return happened


@compiled
def blend(s: Record, p: Record, u: Point) -> float:
    """Set every node's inputs, and return the squared distance to the nearest."""
    s.active, least, _ = nearest_of_both(s, p, u)
    s.first, s.last = 0, s.nodes
    steepness, image, with_image = 1 / (4 * p.softness * p.radius) ** 2, mirrored(u), 1.0 * p.mirror
    for j in range(s.nodes):
        g = max(0.0, 1 - (squared_distance(s, j, u) - least) * steepness) ** 8
        g_image = max(0.0, with_image * (1 - (squared_distance(s, j, image) - least) * steepness)) ** 8
        s.ase_input[j], s.ace_input[j] = g - g_image, g + g_image
    total = 0.0
    for j in range(s.nodes):
        total += s.ace_input[j]
    share = 1 / total
    for j in range(s.nodes):
        s.ase_input[j] *= share
        s.ace_input[j] *= share
    return least


@compiled
def look(s: Record, p: Record, states: np.ndarray) -> np.ndarray:
    """What the decoder makes of each state (n, 4), without learning: the node, the ASE's sum, the
    prediction, and 1 if a node covers it. This overwrites the situation, so pass a copy of the state."""
    found = np.empty((len(states), 4))
    for n in range(len(states)):
        for d in range(4):
            s.x[d] = states[n, d]
        decode(s, p, False)
        found[n, 0] = s.active
        found[n, 1], found[n, 2] = outputs(s)
        found[n, 3] = p.decoder == BOXES or nearest_of_both(s, p, in_cube(s, p))[1] < p.radius**2
    return found
