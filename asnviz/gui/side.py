"""The tabs beside the panels."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from asnviz.gui.documents import Documents
from asnviz.gui.lesson_pane import LessonPane
from asnviz.gui.parameter_pane import ParameterPane, ViewPane
from asnviz.gui.session import Session
from asnviz.gui.stage import Stage
from asnviz.gui.step_pane import StepPane


class Side(QTabWidget):
    wanted = Signal()  # a command needs it to be seen

    def __init__(self, session: Session, documents: Documents, stage: Stage) -> None:
        super().__init__(accessibleName="Side pane", usesScrollButtons=False)
        self.lesson = LessonPane(session, documents, stage)
        self.parameters, self.view, self.step = ParameterPane(session, documents), ViewPane(session), StepPane(session)
        for pane, title in (
            (self.lesson, "Lesson"),
            (self.parameters, "Parameters"),
            (self.view, "View"),
            (self.step, "This step"),
        ):
            self.addTab(pane, title)
        self.tabBar().setAccessibleName("Side pane's tabs")
        self._show_lesson(False)
        self.lesson.opened.connect(self._show_lesson)

    def _show_lesson(self, teaching: bool) -> None:
        self.setTabVisible(0, teaching)
        self.setCurrentWidget(self.lesson if teaching else self.parameters)
        if teaching:
            self.wanted.emit()

    def type_coordinates(self) -> None:
        self.setCurrentWidget(self.parameters)
        self.wanted.emit()
        self.parameters.type_coordinates()

    def move_phase(self, way: int) -> None:
        self.setCurrentWidget(self.step)
        self.wanted.emit()
        self.step.move_phase(way)
