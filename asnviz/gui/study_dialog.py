"""A study of the open run's set-up. Curves fill in as runs end, and any run opens live."""

from bisect import bisect
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QProgressBar,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from asnviz.core import study, summary
from asnviz.core.errors import InputError
from asnviz.core.files import write_atomically
from asnviz.core.frame import Frame
from asnviz.core.scenario import MAX_SEED, Scenario
from asnviz.gui.dialog import ToolWindow, button, listing
from asnviz.gui.documents import Documents, ask_for_file
from asnviz.gui.export_dialog import ExportDialog
from asnviz.gui.form import NumberBox
from asnviz.gui.picture import Picture
from asnviz.panels.panel import Scene, StudyPicture
from asnviz.panels.study import StudyPanel
from asnviz.view import View

MOST_RUNS = 5000  # the window holds every curve; the command line, which does not, takes more
MOST_SETTINGS = 9
COLUMNS = {"plane": ("uphill_share", "recruited"), "cartpole": ("converged_at", "nodes")}


class StudyPlot(Picture):
    def __init__(self, dialog: "StudyDialog") -> None:
        super().__init__(StudyPanel())
        self._dialog = dialog
        self.setAccessibleName("The study's curves")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        assert isinstance(self.panel, StudyPanel)
        if self.scene and (member := self.panel.member_at(self.scene, event.position().x(), event.position().y())):
            self._dialog.open_member(member)


class StudyDialog(ToolWindow):
    def __init__(self, parent: QWidget, documents: Documents, scenario: Scenario, frame: Frame) -> None:
        super().__init__(parent, documents.session, "Study", (92, 52))
        self._documents, self._scenario, self._frame = documents, scenario, frame
        self.members: list[study.Member] = []
        self._curves, self._planned = summary.Curves(study.plan(scenario, [0])), 0
        cart = scenario.world.name == "cartpole"
        self.seeds, self.first = (
            NumberBox(1, MOST_RUNS, True, "Seeds"),
            NumberBox(0, MAX_SEED - MOST_RUNS, True, "from"),
        )
        self.seeds.setValue(10 if cart else 30)
        self.swept = QComboBox(accessibleName="Sweep")
        self.swept.addItem("nothing", "")
        for name, declared in scenario.parameters.declarations().items():
            if declared.control:
                self.swept.addItem(f"{declared.label} ({name})", name)
        self.values = QLineEdit(accessibleName="over", placeholderText="values, such as 0.05, 0.1, 0.2")
        self.all_trials = QCheckBox("Play every trial", visible=cart, toolTip="As in the paper. Much slower.")
        self.nodes = QCheckBox("Plot nodes", visible=cart)
        self.start_button = button("Start", self.start_or_cancel, primary=True)
        self.bar = QProgressBar(accessibleName="Progress", textVisible=False)
        self.plot = StudyPlot(self)
        self.runs = listing(
            "Runs", ("seed", "setting", *(name.replace("_", " ") for name in COLUMNS[scenario.world.name]))
        )
        self._lay_out()
        self.runs.itemActivated.connect(self._open_item)
        self.runs.itemClicked.connect(self._open_item)
        self.swept.activated.connect(self._suggest)
        self.nodes.toggled.connect(self._draw)
        self.job.arrived.connect(self._take)
        self.job.ended.connect(self._ended)
        self.message.setText("Press Start to run this set-up, with your changes, on many seeds.")
        self._draw()

    def _lay_out(self) -> None:
        top, middle, foot = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        for control in (self.seeds, self.first, self.swept, self.values):
            top.addWidget(QLabel(control.accessibleName()))
            top.addWidget(control, 3 if control is self.values else 1)
        for widget in (self.all_trials, self.start_button):
            top.addWidget(widget)
        middle.addWidget(self.plot, 7)
        middle.addWidget(self.runs, 3)
        self.runs.setUniformRowHeights(True)
        foot.addWidget(self.bar, 1)
        for widget in (self.nodes, button("Export the plot…", self._export), button("Save CSV…", self._ask)):
            foot.addWidget(widget)
        column = QVBoxLayout(self)
        column.addLayout(top)
        column.addLayout(middle, 1)
        column.addWidget(self.message)
        column.addLayout(foot)

    def _suggest(self) -> None:
        name = self.swept.currentData()
        declared, now = (
            self._scenario.parameters.declarations().get(name),
            self._scenario.parameters.values().get(name),
        )
        if declared is None or declared.choices:
            values = [choice for choice in (declared.choices if declared else ()) if choice != "custom"]
        elif declared.kind is bool:
            values = ["true", "false"]
        else:
            near = (now / 2, now, now * 2) if now else (0, (declared.high or 1) / 10)
            values = [f"{declared.kind(min(max(v, declared.low), declared.high)):.10g}" for v in near]
        self.values.setText(", ".join(dict.fromkeys(values)))

    def start_or_cancel(self) -> None:
        if self.job.running:
            self.job.cancel()
            return
        first, name = int(self.first.number()), self.swept.currentData()
        try:
            scenario = self._scenario.varied(changes={"stop_converged": False} if self.all_trials.isChecked() else {})
            sweep = {name: study.swept_values(self.values.text())} if name else None
            plans = study.plan(scenario, range(first, first + int(self.seeds.number())), sweep)
            if len(plans) > MOST_RUNS or (sweep and len(sweep[name]) > MOST_SETTINGS):
                raise InputError(
                    f"The window takes {MOST_RUNS:,} runs and {MOST_SETTINGS} values; `asnviz study` takes more."
                )
        except InputError as error:
            self.fail(error)
            return
        self._curves = summary.Curves(plans)
        self._frame = replace(self._frame, parameters=scenario.parameters)
        self.members, self._planned = [], len(plans)
        self._listed: list[int] = []
        self.runs.clear()
        self.bar.setRange(0, len(plans))
        self.bar.setValue(0)
        self.start_button.setText("Cancel")
        self.message.setText("Running…")
        self.job.start(lambda cancelled: study.members(plans, curves=True, cancelled=cancelled))

    def _take(self, members: list[study.Member]) -> None:
        for member in members:
            self._curves.add(member)
            values = (member.metrics[name] for name in COLUMNS[self._scenario.world.name])
            cells = ["diverged" if member.metrics["diverged"] else "never" if v is None else f"{v:.4g}" for v in values]
            item = QTreeWidgetItem([str(member.scenario.seed), ", ".join(map(str, member.setting.values())), *cells])
            item.setData(0, Qt.ItemDataRole.UserRole, len(self.members))
            self.members.append(member)
            row = bisect(self._listed, member.number)  # runs end out of order
            self._listed.insert(row, member.number)
            self.runs.insertTopLevelItem(row, item)
        self.bar.setValue(len(self.members))
        self._draw()

    def _ended(self) -> None:
        self.start_button.setText("Start")
        self.runs.setColumnHidden(1, not self.swept.currentData())
        for column in range(3):
            self.runs.resizeColumnToContents(column)
        if not self.members:
            self.message.setText("No run had ended.")
            return
        header, rows = summary.table(study.in_order(self.members))
        lines = [
            f"{row[0]}: " + ", ".join(f"{name} {cell}" for name, cell in zip(header[1:], row[1:], strict=True))
            for row in rows
        ]
        self.message.setText("\n".join([*lines, "Brackets hold 95% intervals. Click a run to open it live."]))

    def _scene(self) -> Scene:
        view = View().changed({"study_nodes": self.nodes.isChecked()})
        return Scene(self._frame, view, study=StudyPicture(self._curves.groups(), self._planned))

    def _draw(self) -> None:
        self.plot.show_scene(self._scene(), self.session.theme, self.font().pixelSize() + 1)

    def _open_item(self, item: QTreeWidgetItem) -> None:
        self.open_member(self.members[item.data(0, Qt.ItemDataRole.UserRole)])

    def open_member(self, member: study.Member) -> None:
        session, step = self.session, member.metrics["step"]
        self.message.setText(f"Seed {member.scenario.seed} is open in the main window, behind this one.")
        self._documents.open(member.scenario, lambda: session.send(lambda playback: playback.seek(step)))

    def _export(self) -> None:
        ExportDialog(self, self._documents, self._scene(), {"The study": ("study",)}).show()

    def _ask(self) -> None:
        ask_for_file(
            self,
            "Save the runs",
            "CSV (*.csv)",
            str(Path(self._documents.last_folder, "study.csv")),
            "csv",
            self.save_to,
        )

    def save_to(self, path: str) -> None:
        try:
            if not self.members:
                raise InputError("No run has ended yet.")
            write_atomically(path, study.to_csv(study.in_order(self.members)))
            self.message.setText(f"Wrote {path}")
        except InputError as error:
            self.fail(error)
