"""The theme, applied to Qt's own widgets."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QWidget,
)

from asnviz.panels.theme import FAMILY, WHITE, Theme, mix, qcolor

BASE_PIXELS = 13


def css(colour: int) -> str:
    return f"#{colour & 0xFFFFFF:06x}"


def plain_label(text: str = "", wrap: bool = False, name: str = "") -> QLabel:
    """Qt would otherwise read a title such as '<b>' as markup."""
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap, objectName=name)


def apply(theme: Theme, pixels: int) -> None:
    """``pixels`` is the size of the controls' type."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    role, palette = QPalette.ColorRole, QPalette(qcolor(theme.card), qcolor(theme.page))
    for colour, roles in (
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.card, (role.ToolTipBase, role.HighlightedText)),
        (mix(theme.card, WHITE, 0.1), (role.Base, role.Button)),  # so that a box stands out on a dark card
        (theme.page, (role.AlternateBase,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, qcolor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, qcolor(mix(theme.card, theme.ink, 0.4)))
    font = QFont(FAMILY)
    font.setPixelSize(pixels)
    sheet = _style_sheet(theme, pixels)
    if sheet != application.styleSheet():
        application.setPalette(palette)
        application.setFont(font)
        application.setStyleSheet(sheet)


def _style_sheet(theme: Theme, pixels: int) -> str:
    card, ink, rule, accent, muted = map(css, (theme.card, theme.ink, theme.rule, theme.accent, theme.muted))
    tint, alarm = css(mix(theme.card, theme.accent, 0.14)), css(mix(theme.card, theme.danger, 0.16))
    return f"""
    QWidget {{ font-family: "{FAMILY}"; font-size: {pixels}px; }}
    #banner QLabel {{ font-size: {pixels + 1}px; }}
    #manual {{ font-size: {pixels * 4 // 5 + 1}pt; }} /* in points, from which Qt spaces Markdown */
    QToolBar {{ background: {card}; border: none; border-bottom: 1px solid {rule}; padding: 4px 6px; spacing: 4px; }}
    QToolBar::separator {{ background: {rule}; width: 1px; margin: 5px 4px; }}
    QMenuBar {{ background: {card}; }}
    QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px; color: {ink}; }}
    QToolButton:hover {{ background: {tint}; }}
    QToolButton:checked {{ background: {tint}; border-color: {accent}; }}
    QToolButton::menu-indicator {{ image: none; }}
    QToolButton#qt_toolbar_ext_button, QToolButton#corner {{ padding: 0; }}
    QPushButton {{ border: 1px solid {rule}; border-radius: 6px; padding: 5px 12px; background: {card}; }}
    QPushButton:hover {{ background: {tint}; }}
    #primary {{ background: {accent}; color: {card}; font-weight: bold; border-color: {accent}; }}
    #primary:disabled {{ background: {rule}; border-color: {rule}; }}
    QToolButton:focus, QPushButton:focus, #primary:focus {{ border: 2px solid {ink}; }}
    QTabWidget::pane {{ border: none; background: {card}; border-radius: 8px; }}
    QTabBar::tab {{ padding: 6px 7px; color: {muted}; border-bottom: 2px solid transparent; }}
    QTabBar::tab:selected {{ color: {ink}; border-color: {accent}; }}
    QTabBar::tab:focus {{ background: {tint}; }}
    QScrollArea, QTextBrowser, #card {{ border: none; background: {card}; border-radius: 8px; }}
    #heading {{ font-weight: bold; color: {accent}; padding-top: {pixels // 2}px; }}
    #note {{ color: {muted}; }}
    #banner {{ background: {tint}; border-radius: 8px; }}
    #banner[fault="true"] {{ background: {alarm}; }}
    QToolTip {{ color: {ink}; background: {card}; border: 1px solid {rule}; padding: 4px; }}
    """


class Manners(QObject):
    """Keeps Space for play and pause, except on a button that was tabbed to; and keeps a wheel that is
    scrolling a pane from changing the values that pass under it."""

    entered = Signal()  # Enter in a number box: the keys should go back to the panels

    def teach(self, root: QWidget) -> None:
        for kind in (QAbstractButton, QAbstractSpinBox, QComboBox, QAbstractSlider):
            for widget in root.findChildren(kind):
                assert isinstance(widget, QWidget)
                if widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
                    typed_in = isinstance(widget, QAbstractSpinBox)
                    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus if typed_in else Qt.FocusPolicy.TabFocus)
                    widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            event.setAccepted(isinstance(watched, QAbstractButton))
            return True
        if (
            kind == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and isinstance(watched, QAbstractSpinBox)
            and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        ):
            watched.event(event)
            self.entered.emit()
            return True
        if kind == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False


def spoken(choice: str) -> str:
    """A choice as the window shows it, where that differs from how a file spells it."""
    return {"xd": "ẋ", "th": "θ", "thd": "θ̇", "layer1": "layer 1", "layer2": "layer 2"}.get(choice, choice)
