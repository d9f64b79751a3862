"""The plane's state and constants, as the kernel holds them. j counts layer 1, k layer 2, i the inputs."""

from asnviz.core.records import record_type
from asnviz.plane.params import MAX_BUMPS, MAX_ELEMENTS, PlaneParameters

TRACE_STEPS = 1024
CURVE_POINTS = 2600  # samples lie 1% apart, so this covers the longest run allowed
RECRUITMENTS = 256
ACTIONS = ("−dx₁", "+dx₁", "−dx₂", "+dx₂")
J = MAX_ELEMENTS

STATE = record_type(
    ("step", "i8"),
    ("diverged", "i8"),
    ("x", "f8", (2,)),
    ("since_jump", "i8"),  # steps since the situation was last placed
    ("w1", "f8", (12, J)),
    ("w2", "f8", (J, 4)),
    ("wq", "f8", (12, 4)),  # from the inputs straight to layer 2
    ("success", "f8", (5, 5)),  # by place: the running share of moves that raised the payoff
    # The last step's working, which the "This step" pane shows.
    ("x_before", "f8", (2,)),
    ("x_tried", "f8", (2,)),
    ("q", "f8", (12,)),
    ("n", "f8", (J,)),
    ("noise1", "f8", (J,)),
    ("s1", "f8", (J,)),
    ("r", "f8", (J,)),
    ("winner", "i8"),  # -1 if layer 1 is off or all silenced
    ("noise2", "f8", (4,)),
    ("s2", "f8", (4,)),
    ("y", "f8", (4,)),
    ("z_before", "f8"),
    ("z_tried", "f8"),
    ("gain", "f8"),
    ("d", "f8"),
    ("rate1", "f8"),  # c1, or 0 if layer 1 did not learn
    ("rate2", "f8"),
    ("rate_q", "f8"),
    ("eligibility", "f8", (J,)),
    ("error1", "f8", (J,)),
    ("error2", "f8", (4,)),
    ("dw1", "f8", (J, 12)),  # rows of elements that did not learn are stale
    ("dw2", "f8", (4, J)),  # and so are rows of actions that did not fire
    ("dwq", "f8", (4, 12)),
    # History, for the panels. Learning never reads it.
    ("path", "f8", (TRACE_STEPS, 3)),  # a ring: x1 and x2 before each step, and 1 after a jump
    ("visits", "i8", (20, 20)),
    ("next_survey", "i8"),
    ("curve_points", "i8"),
    ("curve", "f8", (CURVE_POINTS, 3)),  # step, uphill share, elements recruited
    ("in_use", "i8", (J,)),
    ("recruitments", "i8"),
    ("recruited_at", "i8", (RECRUITMENTS, 2)),  # a ring: step, element
)

CONSTANTS = PlaneParameters.record_type(
    ("bump_count", "i8"),
    ("bumps", "f8", (MAX_BUMPS, 4)),  # x1, x2, height, -1 / (2 width²)
    ("audible", "f8", (J,)),  # 0 for an element that is silenced, or if layer 1 is off; else 1
    ("slope", "f8", (2, 10, 10)),  # the payoff's gradient on the measuring grid; 0 where it is nearly flat
)
