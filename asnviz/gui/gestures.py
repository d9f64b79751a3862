"""What the pointer and the keys do on a panel. This base does what is common to all."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from asnviz.gui.session import Session
from asnviz.panels.panel import Scene

if TYPE_CHECKING:
    from asnviz.gui.panel_view import PanelView

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}


class Gestures:
    """Positions are in the panel's pixels. ``free`` is true while Shift, Ctrl or Alt is down."""

    def __init__(self, view: "PanelView", session: Session) -> None:
        self.view, self.session = view, session
        self.panel: Any = view.panel

    @property
    def scene(self) -> Scene:
        assert self.view.scene
        return self.view.scene

    def cursor(self, x: float, y: float) -> Qt.CursorShape:
        return Qt.CursorShape.ArrowCursor

    def press(self, x: float, y: float, free: bool) -> None:
        """The left button has gone down."""

    def drag(self, x: float, y: float, free: bool) -> None:
        """The pointer has moved, by more than a tremor, with the button down."""

    def release(self, x: float, y: float, dragged: bool) -> None:
        """The button has come up."""

    def double_click(self, x: float, y: float) -> bool:
        """Return False to treat it as one more press."""
        return False

    def key(self, key: int, free: bool) -> bool:
        """Return whether the key was used."""
        return False

    def key_up(self, key: int) -> None:
        """A key has really been let go; this is not auto-repeat."""

    def extend_menu(self, menu: QMenu, x: float, y: float) -> None:
        """Add what applies to the thing under the pointer."""
