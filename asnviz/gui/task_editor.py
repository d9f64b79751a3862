"""Shaping the payoff on the field: adding, moving, widening, inverting and deleting hills and pits."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from asnviz.core.playback import Playback
from asnviz.gui.gestures import ARROWS, Gestures
from asnviz.panels.field import snapped
from asnviz.plane.params import MAX_BUMPS

GRAB_PIXELS = 14


class TaskEditor(Gestures):
    _editing = ""  # "centre" or "width", while a hill or pit is dragged
    _begun = False  # whether this drag has changed anything yet

    def _bumps(self) -> list[dict[str, Any]]:
        return [bump.model_dump() for bump in self.session.frame.parameters.bumps]

    def _bump_at(self, x: float, y: float) -> tuple[int, str]:
        per_unit = self.panel.axes.box.width / 11
        away = [(math.dist((x, y), self.panel.axes.point(b["x1"], b["x2"])), b["width"]) for b in self._bumps()]
        for part, gaps, within in (
            ("centre", [distance for distance, _ in away], 1.4 * GRAB_PIXELS),
            ("width", [abs(distance - width * per_unit) for distance, width in away], 0.6 * GRAB_PIXELS),
        ):
            if gaps and min(gaps) < within:
                return int(np.argmin(gaps)), part
        return -1, ""

    def _edit(self, index: int, change: Any, continuing: bool = False) -> None:
        """Replace one bump by ``change(bump)``, or remove it if that is None."""

        def edit(playback: Playback) -> None:
            bumps = playback.run.parameters.values()["bumps"]
            if 0 <= index < len(bumps):
                bumps[index : index + 1] = [changed] if (changed := change(bumps[index])) else []
                playback.act("set", {"bumps": bumps}, continuing)

        self.session.send(edit)

    def _add(self, x1: float, x2: float, height: float) -> None:
        bumps = self._bumps()
        if len(bumps) == MAX_BUMPS:
            self.session.said.emit(f"A task has at most {MAX_BUMPS} hills and pits; delete one first.", True)
            return
        self.session.set(bumps=[*bumps, {"x1": x1, "x2": x2, "height": height, "width": 1.5}])
        self.session.touch(bump=len(bumps))

    def _clear_spot(self) -> tuple[float, float]:
        taken = [(bump["x1"], bump["x2"]) for bump in self._bumps()]
        spots = [(x1, x2) for x1 in (5.0, 2.0, 8.0) for x2 in (5.0, 2.0, 8.0)]
        return max(spots, key=lambda spot: min((math.dist(spot, other) for other in taken), default=0))

    def press(self, x: float, y: float, free: bool) -> None:
        index, self._editing = self._bump_at(x, y)
        self._begun = index < 0
        if index < 0:
            self._add(*self.panel.situation_at(x, y, free), 1.0)
            self._editing = "centre"
        else:
            self.session.touch(bump=index)

    def drag(self, x: float, y: float, free: bool) -> None:
        if not self._editing:
            return
        (x1, x2), exact, part = self.panel.situation_at(x, y, free), self.panel.axes.data(x, y), self._editing

        def change(bump: dict[str, Any]) -> dict[str, Any]:
            width = round(min(max(math.dist(exact, (bump["x1"], bump["x2"])), 0.5), 6), 1)
            return bump | ({"x1": x1, "x2": x2} if part == "centre" else {"width": width})

        self._edit(self.session.bump, change, self._begun)
        self._begun = True

    def release(self, x: float, y: float, dragged: bool) -> None:
        self._editing = ""

    def _invert(self, index: int) -> None:
        self._edit(index, lambda bump: bump | {"height": -bump["height"]})

    def double_click(self, x: float, y: float) -> bool:
        self._invert(self._bump_at(x, y)[0])
        return True

    def key(self, key: int, free: bool) -> bool:
        index, count = self.session.bump, len(self._bumps())
        if key == Qt.Key.Key_A:
            self._add(*self._clear_spot(), 1.0)
        elif key == Qt.Key.Key_C or (key in ARROWS and not 0 <= index < count):
            self.session.touch(bump=(index + 1) % max(count, 1))
        elif key == Qt.Key.Key_I:
            self._invert(index)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._edit(index, lambda bump: None)
            self.session.touch(bump=-1)
        elif key in ARROWS and free:
            self._edit(index, lambda b: b | {"width": min(max(b["width"] + 0.25 * sum(ARROWS[key]), 0.5), 6)})
        elif key in ARROWS:
            moves = dict(zip(("x1", "x2"), ARROWS[key], strict=True))
            self._edit(index, lambda b: b | {name: snapped(b[name] + move / 2, False) for name, move in moves.items()})
        else:
            return False
        return True

    def extend_menu(self, menu: QMenu, x: float, y: float) -> None:
        index, _ = self._bump_at(x, y)
        if index >= 0:
            menu.addAction("Invert this hill or pit", lambda: self._invert(index))
            menu.addAction("Delete this hill or pit", lambda: self._edit(index, lambda bump: None))
        elif self.panel.axes.box.holds(x, y):
            point = self.panel.situation_at(x, y, False)
            menu.addAction("Add a hill here", lambda: self._add(*point, 1.0))
            menu.addAction("Add a pit here", lambda: self._add(*point, -1.0))
