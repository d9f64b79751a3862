"""One strip that says what to do next, or what has just happened."""

import time
from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QSizePolicy

from asnviz.gui import look
from asnviz.gui.session import Session

READING_SECONDS = 5.0  # a message stays at least this long, and then until the run moves
ALWAYS = {
    "plane": "Click or drag on the field to place the situation. Hover over an element to see its share of the arrows.",
    "cartpole": "Drag the cart or the pole, or shove the pole with ← and →. T skips to the end of the trial.",
}
VOLUNTEERING = "Space starts and stops. ← and → push the cart, in slow motion. V hands it back to the learner."
EDITING = "You are editing the payoff. A adds, C chooses, the arrows move, Shift widens, I inverts, and E finishes."


class Banner(QFrame):
    """Its height never changes with its text, so that the panels never move under the pointer."""

    def __init__(self, session: Session) -> None:
        super().__init__(objectName="banner")
        self.session = session
        self.quiet = False  # a lesson is speaking, so the schedule should not
        self.label = look.plain_label(wrap=True)
        self.label.setAccessibleName("Guidance")
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.button = QPushButton(visible=False)
        self.button.clicked.connect(self._accept)
        self._message: tuple[float, int] | None = None  # when it was said, and at what step
        self._paused = True  # when it was said; playing on then dismisses it
        self._offer: Callable[[], object] | None = None
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 1, 6, 1)
        row.addWidget(self.label, 1)
        row.addWidget(self.button)
        session.said.connect(self.say)
        session.refresh.connect(self._refresh)

    def say(self, text: str, fault: bool = False) -> None:
        self._message = (time.perf_counter(), self.session.frame.step if self.session.shot else 0)
        self._offer = None
        self._paused = not (self.session.player.latest and self.session.player.latest.playing)
        self._show(text, fault)

    def offer(self, text: str, button: str, accepted: Callable[[], object]) -> None:
        self.say(text)
        self._offer = accepted
        self.button.setText(button)
        self.button.show()

    def clear(self) -> None:
        self._message = self._offer = None
        self.session.touch()

    def _accept(self) -> None:
        offer = self._offer
        self.clear()
        if offer:
            offer()

    def _refresh(self) -> None:
        frame = self.session.frame
        if self._message:
            said_at, step = self._message
            stage_ended = frame.guidance and frame.step != step and self.session.shot and not self.session.shot.playing
            resumed = self._paused and self.session.shot and self.session.shot.playing
            if not (stage_ended or resumed) and (frame.step == step or time.perf_counter() - said_at < READING_SECONDS):
                return
            self._message = self._offer = None
        if getattr(frame.parameters, "volunteer", False):
            self._show(VOLUNTEERING, False)
        elif self.session.view.edit_task and frame.world.name == "plane":
            self._show(EDITING, False)
        else:
            self._show(("" if self.quiet else frame.guidance) or ALWAYS[frame.world.name], False)

    def _show(self, text: str, fault: bool) -> None:
        self.button.hide()
        if text != self.label.text():
            self.label.setText(text)
        if fault != bool(self.property("fault")):
            self.setProperty("fault", fault)
            self.style().polish(self)
            self.update()
