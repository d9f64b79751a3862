"""This step: the last step's equations with its own numbers, phase by phase."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QTextBrowser, QVBoxLayout, QWidget

from asnviz.core.world import Phase
from asnviz.gui import look
from asnviz.gui.session import Session


class StepPane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.text = QTextBrowser(accessibleName="The last step's working", openLinks=False)
        self._html = ""
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        buttons = QHBoxLayout()
        for label, way in (("◀ Phase", -1), ("Phase ▶", 1)):
            button = QPushButton(
                label, toolTip="Light the previous phase (J)" if way < 0 else "Light the next phase (K)"
            )
            button.clicked.connect(lambda _, way=way: self.move_phase(way))
            buttons.addWidget(button)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 6)
        column.addWidget(self.text)
        column.addLayout(buttons)
        session.refresh.connect(self._refresh)

    def _phases(self) -> list[Phase]:
        frame = self.session.frame
        return frame.world.explain(frame.state, frame.constants) if frame.step else []

    def move_phase(self, way: int) -> None:
        """Past the last phase comes the first of the next step."""
        phase = self.session.view.phase + way
        if phase > len(self._phases()):
            self.session.send(lambda playback: playback.step_by(1))
            phase = 1
        else:
            self.session.send(lambda playback: playback.pause())
        self.session.show(phase=max(phase, 0))

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        shot, lit = self.session.shot, self.session.view.phase
        if not shot or not self.isVisible():
            return
        if shot.fast:
            html = "<p>Pause, or slow down, to see inside a step.</p>"
        elif phases := self._phases():
            parts = (self._phase_html(n, phase, lit) for n, phase in enumerate(phases, 1))
            html = f"<h3>Step {shot.frame.step:,}</h3>" + "".join(parts)
        else:
            html = (
                "<p>No step has been made yet. Press <b>K</b> to make one, and again to follow it phase by phase.</p>"
            )
        if html != self._html:
            bar, self._html = self.text.verticalScrollBar(), html
            position = bar.value()
            self.text.setHtml(html)
            bar.setValue(position)

    def _phase_html(self, number: int, phase: Phase, lit: int) -> str:
        theme = self.session.theme
        if lit and lit != number:
            return f"<p style='color:{look.css(theme.muted)}'>{number}. {phase.title}</p>"
        rows = "".join(
            "<tr>" + "".join(f"<{tag} align=right>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
            for tag, row in zip(["th"] + ["td"] * len(phase.table), phase.table, strict=False)
        )
        return (
            f"<p style='color:{look.css(theme.accent)}'><b>{number}. {phase.title}</b></p>"
            f"<p>{escape(phase.equation)}</p>"
            f"<table width='98%' cellspacing=0 cellpadding=1 style='white-space:nowrap'>{rows}</table>"
            f"<p>{escape(phase.remark)}</p>"
        )
