"""The toolbar."""

import math
from bisect import bisect_left
from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QMenu, QSizePolicy, QSlider, QToolBar, QToolButton, QWidget

from asnviz import catalog
from asnviz.core.notation import compact
from asnviz.core.scenario import MAX_STEPS
from asnviz.gui import icons, look
from asnviz.gui.form import NumberBox
from asnviz.gui.session import Session

SPEEDS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 2000, 10_000, 100_000, 1_000_000, math.inf)  # steps a second
REAL_TIME = 50
ICONS = {
    "restart": "restart", "new_seed": "dice-5-outline", "back": "step-backward", "step": "step-forward",
    "held": "pin-outline", "learning": "school-outline", "trial": "skip-next", "volunteer": "hand-back-right-outline",
    "ghost": "ghost-outline", "export": "export-variant", "projector": "projector-screen-outline",
}  # fmt: skip
WORDS = {"run": "Run", "held": "Hold", "learning": "Learn", "trial": "Trial", "export": "Export", "play": "Play"}
SPARE = ("new_seed", "ghost", "pause_when", "export", "experiment")  # hidden on a projector; three, if narrow


class Transport(QToolBar):
    chosen = Signal(str)  # an experiment

    def __init__(self, session: Session) -> None:
        super().__init__("Transport", movable=False, objectName="transport", enabled=False)
        self.session = session
        self.buttons: dict[str, QToolButton] = {}
        self._slots: dict[str, QAction] = {}
        self._commands: Mapping[str, QAction] = {}
        self._hidden: tuple[str, ...] = ()
        self._shown: tuple[object, ...] = ()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.experiment = QComboBox(accessibleName="Experiment", toolTip="Experiment")
        self.experiment.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for name in catalog.EXPERIMENTS:
            self.experiment.addItem(catalog.experiment(name).title, name)
        self.experiment.activated.connect(lambda index: self.chosen.emit(self.experiment.itemData(index)))
        self.count = NumberBox(1, MAX_STEPS, whole=True, name="Steps to run")
        self.count.setValue(100)
        self.count.lineEdit().returnPressed.connect(self.run_steps)
        self.speed = QSlider(
            Qt.Orientation.Horizontal,
            maximum=len(SPEEDS) - 1,
            pageStep=1,
            accessibleName="Speed",
            toolTip="Speed (+ and −)",
        )
        self.speed.valueChanged.connect(self._set_speed)
        self.speed_label = look.plain_label()

    def fill(self, commands: Mapping[str, QAction], pause_menu: QMenu) -> None:
        self._commands = commands
        self._slots["experiment"] = self.addWidget(self.experiment)
        self._add_buttons("restart", "new_seed", "", "back", "play", "step", "", "run")
        self.addWidget(self.count)
        self.addSeparator()
        self.addWidget(self.speed)
        self.addWidget(self.speed_label)
        self._add_buttons("", "held", "trial", "volunteer", "learning", "ghost")
        pause = self.buttons["pause_when"] = QToolButton(toolTip="Pause when…", accessibleName="Pause when")
        pause.setMenu(pause_menu)
        pause.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._slots["pause_when"] = self.addWidget(pause)
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        self._add_buttons("export", "projector")
        self.buttons["play"].setObjectName("primary")
        self.session.refresh.connect(self._refresh)

    def _add_buttons(self, *names: str) -> None:
        for name in names:
            if not name:
                self.addSeparator()
                continue
            action = self._commands[name]
            button = self.buttons[name] = QToolButton(
                text=WORDS.get(name, ""), toolTip=action.toolTip(), checkable=action.isCheckable()
            )
            button.setAccessibleName(action.text().replace("&", ""))
            button.clicked.connect(action.trigger)
            self._slots[name] = self.addWidget(button)

    def restyle(self, pixels: int, projecting: bool, width: int) -> None:
        """Words give way to icons when the window is narrow."""
        self._shown = ()
        self._hidden = SPARE if projecting else SPARE[:3] if width < 88 * pixels else ()
        roomy = width > (72 if projecting else 106) * pixels
        style = Qt.ToolButtonStyle
        for name, button in self.buttons.items():
            worded = name in WORDS and (roomy or name == "play" or (name != "export" and width > 94 * pixels))
            button.setToolButtonStyle(
                style.ToolButtonTextOnly
                if name == "run"
                else style.ToolButtonTextBesideIcon
                if worded
                else style.ToolButtonIconOnly
            )
            button.setIconSize(QSize(round(1.5 * pixels), round(1.5 * pixels)))
            if icon := (ICONS | {"pause_when": "pause-octagon-outline"}).get(name):
                button.setIcon(icons.icon(icon, self.session.theme.ink))
        self.setIconSize(QSize(round(1.5 * pixels), round(1.5 * pixels)))
        self.experiment.setFixedWidth((22 if width > 90 * pixels else 15) * pixels)
        self.experiment.view().setMinimumWidth(28 * pixels)
        for widget, ems in (
            (self.buttons["play"], 6.8),
            (self.count, 6),
            (self.speed, 9 if roomy else 6.5),
            (self.speed_label, 6.5),
        ):
            widget.setFixedWidth(round(ems * pixels))
        self.session.touch()

    def run_steps(self) -> None:
        steps = int(self.count.number())
        self.session.send(lambda playback: playback.play(steps))

    def change_speed(self, way: int) -> None:
        self.speed.setValue(self.speed.value() + way)

    def _set_speed(self, index: int) -> None:
        self.session.send(lambda playback: playback.set_speed(SPEEDS[index]))

    def _refresh(self) -> None:
        shot, frame = self.session.shot, self.session.frame
        assert shot
        for name, button in self.buttons.items():
            if name in self._commands:
                button.setChecked(self._commands[name].isChecked())
        moving = shot.playing or (shot.seeking is not None and abs(shot.seeking - frame.step) > 500_000)
        if (shown := (moving, shot.speed, shot.loads)) == self._shown:
            return
        self._shown = shown
        self.setEnabled(True)
        for name, slot in self._slots.items():
            here = name not in self._commands or self._commands[name].isVisible()
            slot.setVisible(here and name not in self._hidden)
        self.buttons["play"].setText("Pause" if moving else "Play")
        self.buttons["play"].setIcon(icons.icon("pause" if moving else "play", self.session.theme.card))
        with QSignalBlocker(self.speed):
            if not self.speed.isSliderDown():
                self.speed.setValue(bisect_left(SPEEDS, shot.speed))
        real_time = shot.speed == REAL_TIME and frame.world.name == "cartpole"
        self.speed_label.setText(
            "flat out" if math.isinf(shot.speed) else "real time" if real_time else f"{compact(shot.speed)} steps/s"
        )
        index = self.experiment.findText(frame.scenario.title)
        self.experiment.setPlaceholderText(frame.scenario.title)
        self.experiment.setCurrentIndex(index)
