"""A panel on the stage: it takes the pointer and the keys, and has a menu."""

from collections.abc import Hashable

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QInputEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from asnviz.gui import icons, look
from asnviz.gui.cart_gestures import CartGestures, CartPoleGestures, RegionGestures
from asnviz.gui.gestures import Gestures
from asnviz.gui.picture import Picture
from asnviz.gui.plane_gestures import ElementGestures, FieldGestures, SurfaceGestures
from asnviz.gui.session import Session
from asnviz.panels import dashboard
from asnviz.panels.canvas import Box, Canvas
from asnviz.panels.panel import Panel, Scene
from asnviz.panels.theme import Theme, qcolor
from asnviz.view import RIVAL, View

GESTURES: dict[str, type[Gestures]] = {
    "field": FieldGestures,
    "surfaces": SurfaceGestures,
    "cart": CartGestures,
    "regions": RegionGestures,
    "plane": ElementGestures,
    "cartpole": CartPoleGestures,
}
TREMOR_PIXELS = 4
FREEING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Veil(Panel):
    """Stands in for a panel while the class predicts what it will show."""

    name = "veil"

    def title(self, scene: Scene) -> str:
        return "What will this show?"

    def arrange(self, canvas: Canvas, scene: Scene, box: Box) -> Hashable:
        return ()

    def draw_backdrop(self, canvas: Canvas, scene: Scene) -> None:
        canvas.text(*canvas.box.middle, "?", size=7, colour=canvas.theme.rule, bold=True)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        """Nothing of the run shows through."""


def _free(event: QInputEvent) -> bool:
    return bool(event.modifiers() & FREEING)


class PanelView(Picture):
    enlarge = Signal()
    export = Signal()
    copy = Signal()

    def __init__(self, session: Session, name: str, veiled: bool, parent: QWidget) -> None:
        world = session.frame.world.name
        super().__init__(Veil() if veiled else dashboard.make_panel(world, name), parent)
        self.name, self.session, self.veiled = name, session, veiled
        self.gestures = GESTURES.get(self.panel.name, GESTURES[world])(self, session)
        self._pressed: QPointF | None = None
        self._dragged = self._tabbed_to = False
        self._icons_for: Theme | None = None
        self._buttons = [
            self._button("Options and export", self._drop_menu),
            self._button("Fill the window (M)", self.enlarge.emit),
        ]
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        assert session.scene
        self.setAccessibleName(("Rival: " if name.startswith(RIVAL) else "") + self.panel.title(session.scene))
        self.setAccessibleDescription("The arrow keys act on it, and the menu key lists its options.")

    def _button(self, tip: str, slot: object) -> QToolButton:
        button = QToolButton(
            self, toolTip=tip, accessibleName=tip, objectName="corner", focusPolicy=Qt.FocusPolicy.NoFocus
        )
        button.setCursor(Qt.CursorShape.ArrowCursor)
        button.clicked.connect(slot)
        return button

    def show_scene(self, scene: Scene, theme: Theme, em: float) -> None:
        if theme is not self._icons_for:
            self._icons_for = theme
            for button, name in zip(self._buttons, ("dots-horizontal", "arrow-expand"), strict=True):
                button.setIcon(icons.icon(name, theme.muted))
        super().show_scene(dashboard.scene_for(self.name, scene), theme, em)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for number, button in enumerate(self._buttons):
            button.setGeometry(self.width() - 54 + 25 * number, 3, 24, 22)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._tabbed_to:
            with QPainter(self) as painter:
                painter.setPen(QPen(qcolor(self.session.theme.accent), 3))
                painter.drawRect(self.rect().adjusted(1, 1, -2, -2))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._tabbed_to = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._tabbed_to = False
        self.gestures.key_up(0)
        self.update()

    def let_go(self) -> None:
        """End any drag: the button has come up, or the panel is about to go."""
        if self._pressed is not None:
            pressed, self._pressed = self._pressed, None
            self.gestures.release(pressed.x(), pressed.y(), self._dragged)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.scene:
            self.let_go()
            self._pressed, self._dragged = event.position(), False
            self.gestures.press(self._pressed.x(), self._pressed.y(), _free(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        if not (left and self.scene and self.gestures.double_click(event.position().x(), event.position().y())):
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, y = event.position().x(), event.position().y()
        if self._pressed is not None:
            self._dragged |= (event.position() - self._pressed).manhattanLength() > TREMOR_PIXELS
            if self._dragged:
                self.gestures.drag(x, y, _free(event))
        elif self.scene:
            self.setCursor(self.gestures.cursor(x, y))
            self._hover(self.panel.element_at(self.scene, x, y))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.let_go()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(0)

    def _hover(self, number: int) -> None:
        if number != self.session.hovered:
            self.session.touch(hovered=number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F10 and _free(event):
            self._drop_menu()
        elif not self.gestures.key(event.key(), _free(event)):
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.gestures.key_up(event.key())

    def _drop_menu(self) -> None:
        self.menu(-1, -1).popup(self.mapToGlobal(QPoint(self.width() - 54, 26)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.let_go()
        self.menu(event.pos().x(), event.pos().y()).popup(event.globalPos())

    def menu(self, x: float, y: float) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self.scene:
            self.gestures.extend_menu(menu, x, y)
            menu.addSeparator()
        values = self.session.view.values()
        for name, declared in View.declarations().items():
            if declared.group != self.panel.name or not declared.control:
                continue
            if declared.kind is bool:
                self._tick_box(menu, declared.label, values[name], {name: not values[name]})
            elif declared.choices:
                choices = menu.addMenu(declared.label)
                for choice in declared.choices:
                    self._tick_box(choices, look.spoken(choice), values[name] == choice, {name: choice})
        menu.addSeparator()
        menu.addAction("Fill the window, or go back", self.enlarge.emit)
        menu.addAction("Copy this panel", self.copy.emit)
        menu.addAction("Export this panel…", self.export.emit)
        return menu

    def _tick_box(self, menu: QMenu, label: str, ticked: bool, change: dict[str, object]) -> None:
        action = menu.addAction(label, lambda: self.session.show(**change))
        action.setCheckable(True)
        action.setChecked(ticked)
