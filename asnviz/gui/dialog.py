"""What the tool windows have in common."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QDialog, QPushButton, QTreeWidget, QWidget

from asnviz.core.errors import InputError
from asnviz.gui import look
from asnviz.gui.job import Job
from asnviz.gui.session import Session


class ToolWindow(QDialog):
    """Not modal, so the class goes on behind it. Closing it stops its job."""

    def __init__(self, parent: QWidget, session: Session, title: str, ems: tuple[int, int]) -> None:
        super().__init__(parent, windowTitle=title)
        self.session = session
        self.job = Job(self)
        self.job.failed.connect(self.fail)
        self.message = look.plain_label(wrap=True, name="note")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room, em = self.screen().availableGeometry(), parent.font().pixelSize()
        self.resize(min(ems[0] * em, room.width() - 40), min(ems[1] * em, room.height() - 60))

    def fail(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self.message.setText(f"⚠ {error}")
        else:
            self.session.fail(error)

    def done(self, result: int) -> None:
        self.job.stop()
        super().done(result)


def button(label: str, slot: object, primary: bool = False) -> QPushButton:
    made = QPushButton(label, autoDefault=False, default=primary, objectName="primary" if primary else "")
    made.clicked.connect(lambda: slot())  # type: ignore[operator]
    return made


def listing(name: str, columns: Sequence[str]) -> QTreeWidget:
    table = QTreeWidget(accessibleName=name, rootIsDecorated=False, alternatingRowColors=True)
    table.setHeaderLabels(list(columns))
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    return table
