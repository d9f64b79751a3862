"""Export, with a preview: a picture, its numbers, or a video."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QProgressDialog,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from asnviz import catalog
from asnviz.core.errors import InputError
from asnviz.core.replay import Replay
from asnviz.core.run import Run
from asnviz.core.scenario import MAX_STEPS, Scenario
from asnviz.gui.dialog import ToolWindow, button
from asnviz.gui.documents import Documents, ask_for_file
from asnviz.gui.form import NumberBox
from asnviz.panels import export, video
from asnviz.panels.panel import Scene
from asnviz.panels.theme import STYLES

KINDS = {
    "png": "PNG picture (opens again as the run)",
    "svg": "SVG drawing",
    "pdf": "PDF drawing",
    "csv": "CSV of the numbers",
    "gif": "GIF animation",
    "mp4": "MP4 video",
}


class Cancelled(Exception):
    pass


def _number(name: str, low: float, high: float, value: float, whole: bool = True) -> NumberBox:
    box = NumberBox(low, high, whole, name)
    box.setValue(value)
    return box


class ExportDialog(ToolWindow):
    """It exports the moment at which it was opened, whatever the window does meanwhile."""

    def __init__(
        self, parent: QWidget, documents: Documents, scene: Scene, choices: dict[str, tuple[str, ...]],
        run_json: str = "", rival: Scenario | None = None,
    ) -> None:  # fmt: skip
        super().__init__(parent, documents.session, "Export", (80, 44))
        self._documents, self._scene, self._choices = documents, scene, choices
        self._run_json, self._rival, self._name = run_json, rival, documents.suggested_name()
        self.what, self.kind, self.look = (QComboBox(accessibleName=name) for name in ("What", "Format", "Style"))
        self.what.addItems(list(choices))
        for ending, label in KINDS.items():
            if run_json or ending not in video.FORMATS:
                self.kind.addItem(label, ending)
        self.look.addItems(list(STYLES))
        self.across, self.down = (_number(name, export.SMALLEST, export.LARGEST, 900) for name in ("Width", "Height"))
        self.scale = _number("Pixel scale", 0.25, 8, 2, whole=False)
        end = scene.frame.reached or scene.frame.scenario.steps or 1000
        self.first, self.last = (_number("First step", 0, MAX_STEPS, 0), _number("Last step", 1, MAX_STEPS, end))
        self.frames, self.fps = (_number("Frames", 2, video.MOST_FRAMES, 150), _number("Frames a second", 1, 50, 25))
        self.preview = QLabel(accessibleName="Preview", alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._soon = QTimer(self, singleShot=True, interval=30)
        self._soon.timeout.connect(self._show_preview)
        self._lay_out()
        self._choose_panels()
        self._choose_kind()

    def _lay_out(self) -> None:
        self._form = QFormLayout()
        for control in (
            self.what,
            self.kind,
            self.look,
            self.across,
            self.down,
            self.scale,
            self.first,
            self.last,
            self.frames,
            self.fps,
        ):
            self._form.addRow(control.accessibleName(), control)
        buttons = QHBoxLayout()
        for made in (button("Close", self.reject), button("Copy", self.copy), button("Save…", self._ask, primary=True)):
            buttons.addWidget(made)
        column = QVBoxLayout()
        column.addLayout(self._form)
        column.addStretch()
        column.addWidget(self.message)
        column.addLayout(buttons)
        row = QHBoxLayout(self)
        row.addWidget(self.preview, 1)
        row.addLayout(column)
        self.what.currentIndexChanged.connect(self._choose_panels)
        self.kind.currentIndexChanged.connect(self._choose_kind)
        for changed in (self.look.currentIndexChanged, self.across.valueChanged, self.down.valueChanged):
            changed.connect(lambda _: self._soon.start())

    def _choose_panels(self) -> None:
        width, height = export.natural_size(self._scene.frame.world.name, self._choices[self.what.currentText()])
        self.across.setValue(width)
        self.down.setValue(height)
        self._soon.start()

    def _choose_kind(self) -> None:
        ending = self.kind.currentData()
        if ending == "csv" and len(self._choices[self.what.currentText()]) > 1:
            self.what.setCurrentIndex(1)  # numbers come from one panel
        for picture_only in (self.look, self.across, self.down):
            self._form.setRowVisible(picture_only, ending != "csv")
        self._soon.start()  # the form's width changes, and with it the preview's
        self._form.setRowVisible(self.scale, ending == "png")
        for control in (self.first, self.last, self.frames, self.fps):
            self._form.setRowVisible(control, ending in video.FORMATS)

    def sheet(self, scale: float | None = None) -> export.Sheet:
        names, theme = self._choices[self.what.currentText()], STYLES[self.look.currentText()]
        return export.Sheet(
            self._scene, names, theme, int(self.across.number()), int(self.down.number()), scale or self.scale.number()
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start()

    def _show_preview(self) -> None:
        room = self.preview.size() * self.devicePixelRatioF()
        fit = min(room.width() / self.across.value(), room.height() / self.down.value())
        picture = QPixmap.fromImage(self.sheet(min(max(fit, 0.25), 8)).image())
        picture = picture.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        self.preview.setPixmap(picture)

    def copy(self) -> None:
        self._attempt(
            lambda: QGuiApplication.clipboard().setImage(self.sheet().image()), "The picture is on the clipboard."
        )

    def _ask(self) -> None:
        ending, names = self.kind.currentData(), self._choices[self.what.currentText()]
        name = f"{self._name}-{names[0].replace(':', '-')}" if len(names) == 1 else self._name
        start = str(Path(self._documents.last_folder, f"{name}.{ending}"))
        ask_for_file(self, "Export", f"{ending.upper()} (*.{ending})", start, ending, self.save_to)

    def save_to(self, path: str) -> None:
        self._documents.settings.setValue("folder", str(Path(path).parent))
        self._attempt(lambda: self._write(path), f"Wrote {path}")

    def _attempt(self, work: Callable[[], object], success: str) -> None:
        try:
            work()
        except InputError as error:
            self.fail(error)
        except Cancelled:
            self.message.setText("Cancelled. Nothing was written.")
        else:
            self.session.said.emit(success, False)
            self.accept()

    def _write(self, path: str) -> None:
        if export.format_of(path, tuple(self.kind.itemData(n) for n in range(self.kind.count()))) not in video.FORMATS:
            export.save(self.sheet(), path, lambda: self._run_json)
            return
        run = Run(*catalog.decode(self._run_json.encode()))
        first, last, frames, fps = (int(box.number()) for box in (self.first, self.last, self.frames, self.fps))
        film = video.Film(
            replace(self.sheet(1), scene=replace(self._scene, hovered=0)),
            run,
            first,
            last,
            frames,
            fps,
            Replay(self._rival) if self._rival else None,
        )
        bar = QProgressDialog("Filming…", "Cancel", 0, frames + 1, self, minimumDuration=0, autoReset=False)
        bar.setWindowModality(Qt.WindowModality.ApplicationModal)

        def progress(done: int, total: int) -> None:
            bar.setMaximum(total + 1)
            bar.setValue(done)
            QGuiApplication.processEvents()
            if bar.wasCanceled() or not self.isVisible():
                raise Cancelled

        try:
            video.save(film, path, progress)
        finally:
            bar.close()
            bar.deleteLater()
