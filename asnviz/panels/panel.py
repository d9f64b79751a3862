"""A panel draws one Scene and keeps no history: only where it last put things, to answer the pointer."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from asnviz.core.errors import InputError
from asnviz.core.frame import Frame
from asnviz.core.summary import Group
from asnviz.panels.canvas import Box, Canvas
from asnviz.view import View


class StudyPicture(NamedTuple):
    groups: list[Group]
    planned: int  # runs, of which those in the groups have ended


@dataclass(frozen=True, eq=False)
class Scene:
    frame: Frame
    view: View = field(default_factory=View)
    ghost: Frame | None = None  # a pinned moment, drawn behind
    rival: Frame | None = None  # the other run of a race
    study: StudyPicture | None = None
    pointer: np.ndarray | None = None  # where the situation is being dragged, which the frame may not know yet
    hovered: int = 0  # an element's number
    fast: bool = False  # too many steps pass between frames to follow any one of them
    live: bool = False  # on screen, where a hint can be acted on
    label: str = ""  # of this run, in a race
    bump: int = -1  # the hill or pit being edited

    @property
    def situation(self) -> np.ndarray:
        return self.frame.state["x"] if self.pointer is None else self.pointer

    @property
    def lit(self) -> int:
        """The index of the element to light, or -1."""
        number = self.hovered or self.view.element
        return number - 1 if number <= self.frame.parameters.elements else -1


class Panel:
    name: str
    room = (24.0, 16.0)  # ems that it needs, across and down; given less, it uses smaller type
    calm = False  # at high speed, redraw it only now and then, or it would strobe
    shape = 4 / 3  # width over height, when exported alone

    def title(self, scene: Scene) -> str:
        raise NotImplementedError

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        """Lay the panel out in ``box``. Return a key that changes whenever the backdrop does."""
        raise NotImplementedError

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        raise NotImplementedError

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        whole, theme = canvas.box, canvas.theme
        em = canvas.em = max(min(canvas.em, whole.width / self.room[0], whole.height / self.room[1]), 4.0)
        title = f"{scene.label}: {self.title(scene)}" if scene.label else self.title(scene)
        key = self.arrange(canvas, scene, whole.inset(0.6 * em, 2.1 * em, 0.8 * em, 0.4 * em))

        def draw_backdrop() -> None:
            canvas.rectangle(whole, theme.card, radius=0.5 * em)
            buttons = 58 if scene.live else 0  # the window puts two in the corner
            canvas.text(0.8 * em, 1.15 * em, title, 0, 1.05, bold=True, room=whole.width - 1.6 * em - buttons)
            self.draw_backdrop(canvas, scene)

        canvas.backdrop((self.name, title, key), draw_backdrop)
        self.draw(canvas, scene)

    def tooltip(self, scene: Scene, x: float, y: float) -> str:
        return ""

    def element_at(self, scene: Scene, x: float, y: float) -> int:
        """The number of the layer-1 element there, or 0."""
        return 0

    def table(self, scene: Scene) -> dict[str, Any]:
        """The numbers behind the picture, as named columns."""
        raise InputError(f"The {self.name} panel plots no numbers to export.")
