"""The papers' claims, measured now."""

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QHeaderView, QProgressBar, QTreeWidgetItem, QVBoxLayout, QWidget

from asnviz.claims import ideas, papers, trial
from asnviz.gui.dialog import ToolWindow, button, listing
from asnviz.gui.session import Session
from asnviz.panels.theme import qcolor

SETS = {"What the papers claim": papers.CLAIMS, "Ideas past the papers": ideas.CLAIMS}
SIGNS = {"holds": "✓", "does not hold": "✗", "unclear": "?"}


class ClaimsDialog(ToolWindow):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Claims", (96, 54))
        self.which = QComboBox(accessibleName="Which claims")
        self.which.addItems(list(SETS))
        self.table = listing("Claims", trial.COLUMNS)
        self.table.setWordWrap(True)
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.bar = QProgressBar(accessibleName="Progress", textVisible=False)
        self.message.setText(
            "Measured now, on seeds that were not used for tuning. A claim holds if its whole 95% interval is on the "
            "claimed side; for two set-ups, the interval of their difference, seed by seed."
        )
        top = QHBoxLayout()
        top.addWidget(self.which)
        top.addWidget(self.bar, 1)
        top.addWidget(button("Stop", self.job.cancel))
        column = QVBoxLayout(self)
        column.addLayout(top)
        column.addWidget(self.table)
        column.addWidget(self.message)
        self.job.arrived.connect(self._take)
        self.which.activated.connect(self._start)
        self._start()

    def _start(self) -> None:
        claims = SETS[self.which.currentText()]
        self.table.clear()
        self.table.addTopLevelItems([QTreeWidgetItem([claim.text, claim.source, "…"]) for claim in claims])
        self.bar.setRange(0, len(claims))
        self.bar.setValue(0)
        self.job.start(lambda cancelled: trial.findings(claims, cancelled=cancelled))

    def _take(self, findings: list[trial.Finding]) -> None:
        for finding in findings:
            item = self.table.topLevelItem(self.bar.value())
            assert item
            for column, text in enumerate(finding.cells):
                item.setText(column, text)
            item.setToolTip(0, finding.claim.text)
            item.setText(column, f"{SIGNS[finding.verdict]} {finding.verdict}")
            if finding.verdict == "does not hold":
                item.setForeground(column, qcolor(self.session.theme.danger))
            self.bar.setValue(self.bar.value() + 1)
