"""The timeline: drag to any step, or jump to a mark."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from asnviz.core.world import Happening
from asnviz.gui.gestures import ARROWS
from asnviz.gui.session import Session
from asnviz.panels import marks
from asnviz.panels.pixels import Surface

MARGIN = 12
SNAP_PIXELS = 5
NAMES = {
    Happening.PLACE: "the situation is placed",
    Happening.SET: "a parameter changes",
    Happening.PUSH: "a push",
    Happening.RECRUITMENT: "an element is recruited",
    Happening.BIRTH: "a node is born",
    Happening.FAILURE: "a trial fails",
    Happening.CEILING: "a trial reaches the ceiling",
}
# Corners about the track, in units of a seventh of the height.
SHAPES = {
    Happening.FAILURE: ((-0.15, 0.9), (0.15, 0.9), (0.15, 3.0), (-0.15, 3.0)),
    Happening.CEILING: ((-0.7, 1.3), (0.7, 1.3), (0.7, 2.7), (-0.7, 2.7)),
    Happening.BIRTH: ((0, -2.8), (0.7, -1.2), (-0.7, -1.2), (0, -2.8)),
    Happening.RECRUITMENT: ((0, 1.0), (1.1, 3.0), (-1.1, 3.0), (0, 1.0)),
    Happening.SET: ((0, -3.2), (1.1, -2.1), (0, -1.0), (-1.1, -2.1)),
    Happening.PLACE: ((0, -1.0), (1.1, -3.1), (-1.1, -3.1), (0, -1.0)),
    Happening.PUSH: ((-0.8, -3.1), (1.0, -2.1), (-0.8, -1.1), (-0.8, -3.1)),
}


class Timeline(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__(
            accessibleName="Timeline", accessibleDescription="Left and Right scrub; [ and ] jump to marks."
        )
        self.session = session
        self._surface = Surface(1, 1)
        self._dragged_end = 0  # the scale holds still under the pointer
        self.setMinimumSize(160, 30)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.redraw.connect(self._follow)
        session.refresh.connect(self.update)

    def _follow(self) -> None:
        if self.session.shot and not self.session.shot.fast:
            self.update()

    @property
    def end(self) -> int:
        frame = self.session.frame
        return self._dragged_end or max(frame.reached, frame.scenario.steps or 100)

    def x_of(self, steps: np.ndarray | int) -> np.ndarray:
        return MARGIN + (self.width() - 2 * MARGIN) * np.asarray(steps) / self.end

    def _mark_near(self, x: float) -> tuple[int, Happening] | None:
        found = self.session.frame.marks
        gaps = np.abs(self.x_of(found[:, 0]) - x)
        if not len(gaps) or gaps.min() > SNAP_PIXELS:
            return None
        step, kind = found[gaps.argmin()].tolist()
        return step, Happening(kind)

    def _step_at(self, x: float) -> int:
        return round(min(max((x - MARGIN) / (self.width() - 2 * MARGIN), 0), 1) * self.end)

    def _seek(self, step: int) -> None:
        self.session.send(lambda playback: playback.seek(step))

    def jump(self, way: int) -> None:
        """To the next mark, or with -1 the one before."""
        frame = self.session.frame
        steps = np.concatenate([frame.marks[:, 0], [0, frame.reached]])
        ahead = steps[(steps - frame.step) * way > 0]
        if len(ahead):
            self._seek(int(ahead.min() if way > 0 else ahead.max()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.session.shot and event.button() == Qt.MouseButton.LeftButton:
            self._dragged_end = self.end
            mark = self._mark_near(event.position().x())
            self._seek(mark[0] if mark else self._step_at(event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged_end:
            self._seek(self._step_at(event.position().x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragged_end = 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := ARROWS.get(event.key(), (0, 0))[0]:
            self._seek(min(max(self.session.frame.step + way * max(self.end // 100, 1), 0), self.end))
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self.session.shot:
            mark = self._mark_near(event.pos().x())
            text = f"step {mark[0]:,}: {NAMES[mark[1]]}" if mark else f"step {self._step_at(event.pos().x()):,}"
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, size = self.session.theme, (self.width(), self.height(), self.devicePixelRatioF())
        if size != self._surface.size:
            self._surface = Surface(*size)
        self._surface.pixels.fill(theme.page)
        if shot := self.session.shot:
            frame, y, unit = shot.frame, self.height() / 2, self.height() / 7
            step = frame.step if shot.seeking is None else shot.seeking
            ends = self.x_of(np.minimum([self.end, frame.reached, frame.step, step], self.end))
            colours = {
                Happening.FAILURE: theme.danger,
                Happening.BIRTH: theme.element(2),
                Happening.RECRUITMENT: theme.element(2),
                Happening.CEILING: theme.accent,
            }
            with self._surface.canvas(theme, 13) as canvas:
                canvas.strokes([(MARGIN, y, x, y) for x in ends[:3]], [theme.rule, theme.muted, theme.accent], unit)
                columns = self.x_of(frame.marks[:, 0]).astype(int) // 2  # one mark every two pixels is plenty
                for kind, shape in SHAPES.items():
                    xs = (
                        2 * np.flatnonzero(np.bincount(np.minimum(columns[frame.marks[:, 1] == int(kind)], 9999))) + 1.0
                    )
                    if len(xs):
                        colour = colours.get(kind, theme.ink)
                        at = np.column_stack([xs, np.full(len(xs), y)])
                        canvas.polygons(at[:, None] + unit * np.array(shape), colour, colour)
                marks.rings(
                    canvas, (ends[3], y), 1.9 * unit, theme.ink if self.hasFocus() else theme.accent, 0.7 * unit
                )
        with QPainter(self) as painter:
            painter.drawImage(QPointF(), self._surface.image)
