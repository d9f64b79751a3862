"""How the panels show a run. None of this can reach the simulation."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from asnviz.core.errors import unknown
from asnviz.core.params import Parameters, parameter

DASHBOARDS = {
    "plane": ("field", "surfaces", "weights", "curves"),
    "cartpole": ("cart", "strips", "curves", "regions", "diagram"),
}
PANELS = {"plane": (*DASHBOARDS["plane"], "diagram"), "cartpole": DASHBOARDS["cartpole"]}
RIVAL = "rival:"  # before a panel's name: the same panel, for the other run of a race

Coordinate = Literal["x", "xd", "th", "thd"]


def check_panels(world: str, names: Iterable[str]) -> None:
    for name in names:
        if name not in PANELS[world]:
            raise unknown(f"{world} panel called", name, PANELS[world])


# fmt: off
class View(Parameters):
    """Each option's group is the panel that it belongs to."""

    noun: ClassVar[str] = "view option"

    arrows: int = parameter(11, "Arrows a side", "0 hides the arrows.", "field", low=0, high=41)
    trace: Literal["recent", "fifth", "off"] = parameter(
        "recent", "Trace", "The latest moves, or as in the paper every fifth since the last placement.", "field")
    downhill: bool = parameter(False, "Flag downhill arrows", "Cross the arrows that lower the payoff.", "field")
    experience: bool = parameter(False, "Show experience", "Mark where steps were taken.", "field")
    edit_task: bool = parameter(False, "Edit hills and pits", "Clicks shape the payoff, not the situation.",
                                "field")

    surfaces: Literal["layer1", "payoff", "inputs", "layer2", "actions"] = parameter(
        "layer1", "Show", "Which functions of the situation to draw.", "surfaces")
    heat_maps: bool = parameter(False, "As heat maps", "From above, not in 3-D.", "surfaces")
    enlarged: int = parameter(0, "Enlarge", "Show only this surface; 0 for all.", "surfaces", low=0, high=64)
    azimuth: float = parameter(25.0, "Turn (°)", "About the vertical.", "surfaces", low=-180, high=180)
    elevation: float = parameter(28.0, "Tilt (°)", "Above the plane.", "surfaces", low=5, high=85)

    layers: Literal["both", "layer1", "layer2"] = parameter("both", "Layers", "Whose weights to draw.", "weights")
    element: int = parameter(0, "Light element", "Light this element in every panel; 0 for none.", "weights",
                             low=0, high=64)
    phase: int = parameter(0, "Phase", "Light this phase of the last step; 0 for none.", "weights",
                           low=0, high=6, control=False)

    across: Coordinate = parameter("th", "Across", "The slice's horizontal axis.", "regions")
    up: Coordinate = parameter("thd", "Up", "The slice's vertical axis.", "regions")
    follow: bool = parameter(True, "Follow the state", "The other two follow the live state, or stay at zero.",
                             "regions")
    shade: Literal["action", "prediction", "experience"] = parameter(
        "action", "Shade by", "The ASE's push, the ACE's prediction, or the number of visits.", "regions")
    balls: bool = parameter(False, "All balls", "Outline every node's ball, not just the active one's.", "regions")
    bounds: bool = parameter(False, "All bounds", "Likewise for the bounds that hold its centre.", "regions")

    bins: int = parameter(1, "Trials a point", "Average the cart-pole's curves over this many trials.", "curves",
                          low=1, high=100)
    sketch: Literal["layers", "system", "encoder", "proof"] = parameter(
        "layers", "Sketch", "Which of Anderson's diagrams the plane's diagram panel draws.", "diagram",
        control=False)
    study_nodes: bool = parameter(False, "Plot nodes", "A cart-pole study plots nodes, not trial length.", "study",
                                  control=False)
