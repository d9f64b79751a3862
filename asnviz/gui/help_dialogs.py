"""The manual (F1) and the list of keys (?)."""

from collections.abc import Iterable
from html import escape
from itertools import zip_longest

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QKeySequence, QTextLength, QTextTable
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QTextBrowser, QVBoxLayout, QWidget

from asnviz.catalog import RESOURCES
from asnviz.gui.dialog import ToolWindow
from asnviz.gui.session import Session
from asnviz.panels.theme import qcolor

PAGES = (
    "tour", "controls", "models", "parameters", "claims", "beyond", "command-line", "files", "lessons", "exercises",
    "speed", "contributing",
)  # fmt: skip
PANEL_KEYS = (
    ("Arrows", "Move the situation (Shift: finely); turn the surfaces; shove the pole (Shift: the cart)"),
    ("1 to 9, 0", "Light an element; light none"),
    ("Ctrl+1 to 8", "Open a lesson"),
    ("Tab", "Go to the next panel or control"),
    ("Shift+F10", "A panel's options"),
    ("A, C, I, Del", "While editing hills: add, choose, invert, delete. Arrows move one; with Shift they widen it"),
)


class ManualDialog(ToolWindow):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Manual", (104, 62))
        self._paths = [RESOURCES / "manual" / f"{page}.md" for page in PAGES]
        self.contents = QListWidget(accessibleName="Pages", maximumWidth=16 * self.font().pixelSize())
        self.contents.addItems([path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in self._paths])
        self.text = QTextBrowser(accessibleName="Manual", objectName="manual")
        self.text.ensurePolished()
        self.text.document().setDocumentMargin(18)
        row = QHBoxLayout(self)
        row.addWidget(self.contents)
        row.addWidget(self.text, 1)
        self.text.sourceChanged.connect(self._arrived)
        self.contents.currentRowChanged.connect(lambda row: self.text.setSource(QUrl.fromLocalFile(self._paths[row])))
        self.contents.setCurrentRow(0)

    def _arrived(self, url: QUrl) -> None:
        self.contents.setCurrentRow([path.name for path in self._paths].index(url.fileName()))
        for table in self.text.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                style = table.format()
                style.setCellPadding(4)
                style.setBorderCollapse(False)
                style.setCellSpacing(0)
                style.setBorderBrush(qcolor(self.session.theme.rule))
                style.setBorder(0.5)
                style.setBorderStyle(style.BorderStyle.BorderStyle_Solid)
                style.setColumnWidthConstraints(_widths(table))
                table.setFormat(style)


def _widths(table: QTextTable) -> list[QTextLength]:
    """Each column by the length of what it holds, which Qt does not allow for."""
    needs = []
    for column in range(table.columns()):
        cells = (table.cellAt(row, column) for row in range(table.rows()))
        needs.append(4 + max(cell.lastPosition() - cell.firstPosition() for cell in cells) ** 0.8)
    return [QTextLength(QTextLength.Type.PercentageLength, 100 * need / sum(needs)) for need in needs]


class KeysDialog(ToolWindow):
    def __init__(self, parent: QWidget, session: Session, commands: dict[str, QAction]) -> None:
        super().__init__(parent, session, "Keys", (84, 58))
        listed: Iterable[tuple[str, str]] = (
            (action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), action.text().replace("&", ""))
            for name, action in commands.items()
            if action.shortcuts() and not name.startswith(("light_", "lesson:"))
        )
        cells = [
            f"<td style='white-space:nowrap'><b>{escape(key)}</b></td><td>{escape(what)}</td>"
            for key, what in (*PANEL_KEYS, *listed)
        ]
        half = len(cells) // 2
        self.text = QTextBrowser(accessibleName="Keys")
        rows = "".join(
            f"<tr>{left}{right}</tr>" for left, right in zip_longest(cells[:half], cells[half:], fillvalue="")
        )
        self.text.setHtml(f"<table cellpadding=3 width='100%'>{rows}</table>")
        QVBoxLayout(self).addWidget(self.text)
