"""A widget that shows one panel's picture of a scene."""

import html
import time

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from asnviz.panels.panel import Panel, Scene
from asnviz.panels.pixels import Surface
from asnviz.panels.theme import LIGHT, Theme, qcolor

CALM_SECONDS = 0.5


class Picture(QWidget):
    def __init__(self, panel: Panel, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.panel = panel
        self.scene: Scene | None = None  # as last drawn, so that it agrees with the panel's geometry
        self._next: Scene | None = None
        self._theme, self._em = LIGHT, 14.0
        self._surface = Surface(1, 1)
        self._drawn_at = 0.0
        self._stale = True
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_scene(self, scene: Scene, theme: Theme, em: float) -> None:
        resting = scene.fast and self.panel.calm and time.perf_counter() - self._drawn_at < CALM_SECONDS
        if resting and self.scene and self.scene.fast and (theme, em) == (self._theme, self._em):
            return
        self._next, self._theme, self._em, self._stale = scene, theme, em, True
        self.update()

    def discard(self) -> None:
        """The pixels go now. The object itself is in a cycle, and may wait minutes for the collector."""
        self.hide()
        self._surface, self._next = Surface(1, 1), None
        self.deleteLater()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = (self.width(), self.height(), self.devicePixelRatioF())
        if size != self._surface.size:
            self._surface, self._stale = Surface(*size), True
        if self._stale and self._next:
            self._stale, self._drawn_at = False, time.perf_counter()
            with self._surface.canvas(self._theme, self._em) as canvas:
                self.panel.paint(canvas, self._next)
            self.scene = self._next
        with QPainter(self) as painter:
            if self.scene:
                painter.drawImage(QPointF(), self._surface.image)
            else:
                painter.fillRect(self.rect(), qcolor(self._theme.page))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self.scene:
            text = self.panel.tooltip(self.scene, event.pos().x(), event.pos().y())
            QToolTip.showText(event.globalPos(), text and f"<p style='white-space:pre'>{html.escape(text)}</p>", self)
            return True
        return super().event(event)
