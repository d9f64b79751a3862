"""Which panel goes where. The window and every export lay panels out by this one rule."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from asnviz.core.frame import Frame
from asnviz.panels.canvas import Box
from asnviz.panels.cart import CartPanel
from asnviz.panels.curves import TrialsPanel, UphillPanel
from asnviz.panels.field import FieldPanel
from asnviz.panels.flow import FlowPanel
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.regions import RegionsPanel
from asnviz.panels.sketches import SketchPanel
from asnviz.panels.strips import StripsPanel
from asnviz.panels.study import StudyPanel
from asnviz.panels.surfaces import SurfacesPanel
from asnviz.panels.theme import Theme
from asnviz.panels.weights import WeightsPanel
from asnviz.view import RIVAL

KINDS: dict[str, tuple[type[Panel], ...]] = {
    "plane": (FieldPanel, SurfacesPanel, WeightsPanel, UphillPanel, SketchPanel, StudyPanel),
    "cartpole": (CartPanel, StripsPanel, TrialsPanel, RegionsPanel, FlowPanel, StudyPanel),
}
# A layout is a panel's name, or a list of (share, layout). Lists run across, then down, by turns.
LAYOUTS: dict[str, Any] = {
    "plane": [(46, "field"), (54, [(52, "surfaces"), (60, "diagram"), (48, [(68, "weights"), (32, "curves")])])],
    "cartpole": [(48, [(32, "cart"), (31, "strips"), (37, "curves")]), (52, [(61, "regions"), (39, "diagram")])],
}
RACE_SIDES: dict[str, Any] = {  # one run's half of a race
    "plane": [(66, "field"), (66, "surfaces"), (66, "weights"), (66, "diagram"), (34, "curves")],
    "cartpole": [(38, "cart"), (38, "strips"), (38, "diagram"), (62, [(55, "regions"), (45, "curves")])],
}
RACE_PANELS = {"plane": ("field", "curves"), "cartpole": ("cart", "regions", "curves")}


def race_panels(world: str, names: tuple[str, ...] = ()) -> tuple[str, ...]:
    return tuple(side + name for side in ("", RIVAL) for name in names or RACE_PANELS[world])


def make_panel(world: str, name: str) -> Panel:
    return next(kind for kind in KINDS[world] if kind.name == name.removeprefix(RIVAL))()


def em_for(theme: Theme, width: float, height: float) -> float:
    """The type size for a dashboard of this size."""
    return theme.type_size * max(12.0, 6.5 + min(width / 165, height / 92))


def arrange(world: str, names: Collection[str], box: Box, gap: float) -> dict[str, Box]:
    """A box for each name. Panels that are left out give their room to their neighbours."""
    if len(names) == 1:
        return dict.fromkeys(names, box)
    layout: Any
    if any(name.startswith(RIVAL) for name in names):
        layout = [(1, _only(RACE_SIDES[world], names, side)) for side in ("", RIVAL)]
    elif len(names) == 2:
        stacked = world == "cartpole" and ("regions" not in names or "cart" in names)  # most of its panels are wide
        pair = [(make_panel(world, name).room[stacked] + 8, name) for name in names]
        layout = [(1, pair)] if stacked else pair
    else:
        layout = _only(LAYOUTS[world], names)
    boxes: dict[str, Box] = {}
    _split(layout, box, gap, True, boxes)
    return boxes


def _only(layout: Any, names: Collection[str], side: str = "") -> Any:
    if isinstance(layout, str):
        return side + layout if side + layout in names else None
    return [(share, kept) for share, part in layout if (kept := _only(part, names, side))]


def _split(layout: Any, box: Box, gap: float, across: bool, boxes: dict[str, Box]) -> None:
    if isinstance(layout, str):
        boxes[layout] = box
        return
    total, start = sum(share for share, _ in layout), box.left if across else box.top
    room = (box.width if across else box.height) - gap * (len(layout) - 1)
    for share, part in layout:
        size = max(room * share / total, 1)
        inner = (
            Box(round(start), box.top, round(size), box.height)
            if across
            else Box(box.left, round(start), box.width, round(size))
        )
        _split(part, inner, gap, not across, boxes)
        start += size + gap


def scene_for(name: str, scene: Scene) -> Scene:
    """In a race, each side sees its own run as the frame, and is told apart by a label."""
    if scene.rival is None:
        return scene
    if name.startswith(RIVAL):
        return replace(
            scene, frame=scene.rival, rival=scene.frame, pointer=None, label=_label(scene.rival, scene.frame)
        )
    return replace(scene, label=_label(scene.frame, scene.rival))


def _label(frame: Frame, other: Frame) -> str:
    if frame.scenario.name != other.scenario.name:
        return frame.scenario.name or frame.scenario.title
    differences = list(frame.parameters.differences(other.parameters).items())
    return " = ".join(map(str, differences[0]))[:24] if differences else ""
