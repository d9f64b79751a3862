"""The main window: it puts the parts together, and remembers how they were laid out."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QSplitter, QVBoxLayout, QWidget

from asnviz.core.errors import InputError
from asnviz.core.notation import compact
from asnviz.gui import look, warm_up
from asnviz.gui.banner import Banner
from asnviz.gui.commands import Commands
from asnviz.gui.documents import Documents
from asnviz.gui.session import Session
from asnviz.gui.side import Side
from asnviz.gui.stage import Stage
from asnviz.gui.timeline import Timeline
from asnviz.gui.tools import Tools
from asnviz.gui.transport import Transport
from asnviz.panels import theme
from asnviz.view import View

SIDE_EMS, LESSON_SHARE = 22, 0.3


class Window(QMainWindow):
    def __init__(self, source: str, folder: Path) -> None:
        """``folder`` holds the settings and the kept copies of unsaved work."""
        super().__init__(windowTitle="asnviz", acceptDrops=True)
        theme.load_fonts()
        self.settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat, self)
        self.session = Session(self)
        for task in warm_up.TASKS:
            self.session.call(task)
        self.projecting = False
        self.dark = bool(self.settings.value("dark", False, bool))
        self._side_wanted = bool(self.settings.value("side", True, bool))
        self._styled: tuple[object, ...] = ()
        self.stage, self.banner, self.timeline = (Stage(self.session), Banner(self.session), Timeline(self.session))
        self.documents = Documents(self, self.session, self.stage, self.banner, self.settings, folder)
        self.side, self.transport = Side(self.session, self.documents, self.stage), Transport(self.session)
        self.tools = Tools(self, self.session, self.documents, self.stage)
        self.commands = Commands(self)
        self.tools.commands = self.commands
        self.status = look.plain_label()
        self._assemble()
        self._restore()
        self.documents.open(source, self.documents.offer_left_behind)
        self.session.call(int, lambda _: self._fall_back())

    def _assemble(self) -> None:
        self.transport.fill(self.commands, self.commands.pause_menu)
        self.addToolBar(self.transport)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=6)
        self.splitter.addWidget(self.stage)
        self.splitter.addWidget(self.side)
        self.splitter.setStretchFactor(0, 1)
        self.status.setAccessibleName("Status")
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        foot = QHBoxLayout()
        foot.addWidget(self.timeline, 1)
        foot.addWidget(self.status)
        body = QWidget()
        self.setCentralWidget(body)
        column = QVBoxLayout(body)
        column.setContentsMargins(6, 6, 6, 2)
        column.setSpacing(5)
        column.addWidget(self.banner)
        column.addWidget(self.splitter, 1)
        column.addLayout(foot)
        manners = look.Manners(self)
        manners.teach(self)
        for pane in (self.side.parameters, self.side.view):
            pane.built.connect(manners.teach)
        self.transport.chosen.connect(self.documents.open)
        manners.entered.connect(self.stage.take_focus)
        self.side.wanted.connect(self._show_side)
        self.side.lesson.opened.connect(self._teach)
        self.session.refresh.connect(self._refresh)
        self.session.said.connect(self._notice)
        self._hush = QTimer(self, singleShot=True, interval=8000)
        self._hush.timeout.connect(self._arrange)

    def _fall_back(self) -> None:
        """If the source could not be opened, open the demonstration and go on saying why."""
        if self.session.shot is None and self.side.lesson.lesson is None:
            reason = self.banner.label.text()
            self.documents.open("section7", lambda: self.banner.say(reason, True))

    def _restore(self) -> None:
        hidden: Any = self.settings.value("hidden", [], list)
        self.stage.hidden = set(map(str, hidden))
        geometry: Any = self.settings.value("geometry")
        if not (geometry and self.restoreGeometry(geometry)):
            self._default_size()
        self._restyle()
        self._arrange()

    def _default_size(self) -> None:
        room = self.screen().availableSize()
        self.resize(room * 0.9)
        if room.width() < 1500:  # a small screen has no margin to spare
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _restyle(self) -> None:
        chosen = theme.DARK if self.dark else theme.LIGHT
        zoom = max(1.0, min(self.width() / 1750, self.height() / 980)) * (1.25 if self.projecting else 1)
        pixels = round(look.BASE_PIXELS * zoom)
        if (styled := (self.dark, self.projecting, pixels, self.width())) == self._styled:
            return
        self._pixels = pixels
        resized_type, self._styled = styled[:3] != self._styled[:3], styled
        if resized_type:
            self.session.touch(theme=chosen.for_projector() if self.projecting else chosen)
            look.apply(self.session.theme, pixels)
            self.banner.setFixedHeight(round(2.75 * pixels))
            self.timeline.setFixedHeight(round(2.3 * pixels))
        self.status.setFixedWidth(min(52 * pixels, self.width() * 2 // 3))
        self.transport.restyle(pixels, self.projecting, self.width())
        if resized_type or self.projecting:
            self._size_side()

    def _size_side(self) -> None:
        width = SIDE_EMS * self._pixels
        if self.side.lesson.lesson:
            width = max(width, round(LESSON_SHARE * self.width()))
        elif not self.projecting:
            kept: Any = self.settings.value("side_width", width, int)
            width = max(width, kept)
        self.splitter.setSizes([self.width() - width, width])

    def _arrange(self) -> None:
        """What is shown follows from the mode. A projected lesson is the panels and the page, and little else."""
        teaching = self.side.lesson.lesson is not None
        self.menuBar().setVisible(not self.projecting)
        self.side.setVisible(self._side_wanted)
        self.side.tabBar().setVisible(not self.projecting)
        self.banner.quiet = teaching
        self.banner.setVisible(not (teaching and self.projecting) or self._hush.isActive())
        self.session.touch()

    def _notice(self, text: str, fault: bool) -> None:
        if fault and not self.banner.isVisible():
            self._hush.start()
            self._arrange()

    def _teach(self, teaching: bool) -> None:
        self._side_wanted = teaching or (self._side_wanted and not self.projecting)
        self._arrange()
        self._size_side()

    def _show_side(self) -> None:
        self._side_wanted = True
        self._arrange()

    def toggle_side(self) -> None:
        self._side_wanted = not self._side_wanted
        self._arrange()

    def toggle_dark(self) -> None:
        self.dark = not self.dark
        self._restyle()

    def toggle_projector(self) -> None:
        self.projecting = not self.projecting
        teaching = self.side.lesson.lesson is not None
        if self.projecting:
            self._remember()
        self._side_wanted = teaching or (not self.projecting and bool(self.settings.value("side", True, bool)))
        if teaching:
            self.side.setCurrentWidget(self.side.lesson)
        if self.projecting != self.isFullScreen():
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self._arrange()
        self._restyle()
        self.stage.take_focus()

    def escape(self) -> None:
        if self.stage.enlarged:
            self.stage.toggle_enlarged()
        elif self.session.view.edit_task or self.session.view.phase:
            self.session.show(edit_task=False, phase=0)
        elif self.projecting:
            self.toggle_projector()
        self.stage.take_focus()

    def reset_layout(self) -> None:
        if self.projecting:
            self.toggle_projector()
        self.settings.remove("side_width")
        self.stage.hidden, self._side_wanted = set(), True
        self.stage.choose()
        self.session.touch(view=View())
        self.showNormal()
        self._default_size()
        self._arrange()
        self._size_side()

    def _refresh(self) -> None:
        shot, frame, rate = self.session.shot, self.session.frame, self.session.rate
        assert shot
        parts = [f"seed {frame.scenario.seed}", frame.status]
        if shot.fast and rate > 0:
            parts[0] = f"{compact(float(f'{rate:.2g}'))} steps/s"
        self.status.setText("  ·  ".join(parts) + " ")
        self.setWindowTitle(f"{frame.scenario.title} – asnviz")

    def showEvent(self, event: object) -> None:
        self._size_side()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in [url for url in event.mimeData().urls() if url.isLocalFile()][:1]:
            self.documents.open(url.toLocalFile())

    def _remember(self) -> None:
        self.settings.setValue("geometry", self.saveGeometry())
        self.settings.setValue("side", self._side_wanted)
        if self.side.isVisible() and not self.side.lesson.lesson:
            self.settings.setValue("side_width", self.side.width())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.shot and not self.session.closed:
            try:
                self.session.player.call(self.documents.require_secure).result()
            except InputError as error:
                self.session.fail(error)
                event.ignore()
                return
        if not self.projecting:
            self._remember()
        self.settings.setValue("dark", self.dark)
        self.settings.setValue("hidden", sorted(self.stage.hidden))
        self.hide()
        self.tools.close()
        if not self.session.closed:
            self.session.close()
            self.documents.keeper.close()
        self.settings.sync()
