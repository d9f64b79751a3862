"""The cart-pole's state and constants, as the kernel holds them. j counts the nodes (or boxes)."""

import math

from asnviz.cartpole.params import MAX_NODES, CartPoleParameters
from asnviz.core.records import record_type

DT = 0.02  # seconds a step
TRACK = 2.4  # metres from the middle to each end
ANGLE = math.radians(12)
COORDINATES = ("x", "xd", "th", "thd")
START_RANGE = (TRACK, 1.5, ANGLE, 1.5)  # of which random starts are a share
RECENT_STEPS = 256
LOGGED_TRIALS = 6144  # when the log is full it keeps every second trial, then every fourth...
DWELL_BINS = 48
RUNNING, POLE_FELL, HIT_END, AT_CEILING = range(4)  # values of `ended`
N = MAX_NODES + 40  # arrays a multiple of 4 KB apart would fight for the same lines of the cache

STATE = record_type(
    ("step", "i8"),
    ("diverged", "i8"),
    ("x", "f8", (4,)),  # x, ẋ, θ, θ̇ in SI units
    ("ended", "i8"),  # how the last step ended the trial; the next step starts a new one
    ("moved", "i8"),  # 1 if the decoder has yet to see the present state
    ("trial", "i8"),
    ("trial_steps", "i8"),
    ("trials_done", "i8"),
    ("longest", "i8"),
    ("ceilings_in_a_row", "i8"),
    ("first_ceiling_at", "i8"),  # trial numbers; 0 until then
    ("converged_at", "i8"),
    ("nodes", "i8"),
    ("nodes_ran_out", "i8"),
    # The decoder's output: nodes first..last-1 have inputs, and `active` is the nearest.
    ("active", "i8"),
    ("first", "i8"),
    ("last", "i8"),
    # Lazy traces. Updating every node on every step would cost ten times the rest of the step, so
    #   w = w_base + e_scaled * w_sum      e    = e_scaled * e_decay
    #   v = v_base + xbar_scaled * v_sum   xbar = xbar_scaled * xbar_decay
    # and a step changes only the sums, the decays and the nodes that have an input.
    ("w_sum", "f8"),
    ("v_sum", "f8"),
    ("e_decay", "f8"),
    ("xbar_decay", "f8"),
    # The last step's working, which the "This step" pane shows. `acted` is the node it speaks of.
    ("x_before", "f8", (4,)),
    ("acted", "i8"),  # -1 if a volunteer did
    ("drive", "f8"),
    ("noise", "f8"),
    ("y", "f8"),
    ("p", "f8"),
    ("p_next", "f8"),
    ("rhat", "f8"),
    ("e", "f8"),
    ("xbar", "f8"),
    ("dw", "f8"),
    ("dv", "f8"),
    ("alpha", "f8"),  # as used: 0 if it did not learn
    ("beta", "f8"),
    ("gamma", "f8"),
    # The volunteer.
    ("hand", "f8"),  # the key held down: -1, 0 or 1
    ("tap", "f8"),  # a key pressed since the last step, so that the shortest press counts
    ("volunteer_best", "i8"),
    # The nodes.
    ("w_base", "f8", (N,)),
    ("v_base", "f8", (N,)),
    ("e_scaled", "f8", (N,)),
    ("xbar_scaled", "f8", (N,)),
    ("ase_input", "f8", (N,)),
    ("ace_input", "f8", (N,)),
    ("centre", "f8", (4, N)),  # in the unit cube
    ("low", "f8", (N, 4)),
    ("high", "f8", (N, 4)),
    ("wins", "i8", (N,)),
    ("born_at", "i8", (N,)),
    # History, for the panels. Learning never reads it.
    ("recent", "f8", (RECENT_STEPS, 7)),  # a ring: the state after each step, p, r̂, and `ended`
    ("dwell", "f8", (2, DWELL_BINS)),  # a fading histogram of x and of θ
    ("log_every", "i8"),
    ("logged", "i8"),
    ("log", "i8", (LOGGED_TRIALS, 5)),  # trial, steps, nodes, the step it ended on, how
)

CONSTANTS = CartPoleParameters.record_type(
    ("scale", "f8", (4,)),  # in SI units
    ("to_cube", "f8", (4,)),  # 0.5 / scale
)
