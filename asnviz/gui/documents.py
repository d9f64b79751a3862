"""Opening and saving, recent files, and work that was set aside."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings, Qt, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from asnviz import catalog, figures, lessons
from asnviz.core.errors import InputError, located
from asnviz.core.files import unused_beside
from asnviz.core.playback import Playback
from asnviz.core.run import Run
from asnviz.core.scenario import Scenario
from asnviz.gui import keeper
from asnviz.gui.banner import Banner
from asnviz.gui.session import Session
from asnviz.gui.stage import Stage
from asnviz.view import View

MOST_RECENT = 10
ENDINGS = (".json", ".png", ".svg", ".pdf", ".csv", ".gif", ".mp4")
OPENABLE = "Runs, lessons and exported figures (*.json *.toml *.png)"


def ask_for_file(
    parent: QWidget, title: str, kinds: str, start: str, ending: str, chosen: Callable[[str], object]
) -> None:
    """To write, if ``ending`` is given; to read, if not. The window goes on drawing meanwhile."""
    dialog = QFileDialog(parent, title, start, kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if ending:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(ending)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def choose(path: str) -> None:
        """Qt takes the '.5' of 'rate0.5' for an ending, and so adds none."""
        bare = ending and Path(path).suffix.lower() not in ENDINGS
        chosen(unused_beside(f"{path}.{ending}", "new") if bare else path)

    dialog.fileSelected.connect(choose)
    dialog.open()


class Documents(QObject):
    opened = Signal()  # something other than a lesson's page
    lesson_read = Signal(object)
    figure_wanted = Signal(str)

    def __init__(
        self, window: QWidget, session: Session, stage: Stage, banner: Banner, settings: QSettings, folder: Path
    ) -> None:
        super().__init__(window)
        self._window, self.session, self.stage, self.banner, self.settings = (window, session, stage, banner, settings)
        self.keeper = keeper.Keeper(folder / "kept")
        self.path: Path | None = None  # where Save writes without asking
        self.warned = False  # that the open run cannot be kept; the user may then leave it anyway
        self._kept: Path | None = None
        self._staged = False  # the view is a figure's or a lesson's, not the user's own
        timer = QTimer(self, interval=round(1000 * keeper.CHECK_SECONDS))
        timer.timeout.connect(lambda: session.player.call(self.keeper.keep))
        timer.start()
        session.loaded.connect(self._tell_of_kept)

    def require_secure(self) -> None:
        """On the simulation thread."""
        if not self.warned and not self.keeper.secure():
            self.warned = True
            raise InputError(
                f"Your changes could not be set aside. {self.keeper.fault} Save them, or repeat this to drop them."
            )

    def install(self, run: Run, rival: Scenario | None = None) -> Playback:
        """On the simulation thread: put ``run`` in the place of the open one, whose work is set aside."""
        self.require_secure()
        self.warned, self.path = False, None
        self._kept = self.keeper.watch(run)
        return self.session.player.load(run, rival)

    def restart(self, playback: Playback, seed: int | None = None, **changes: Any) -> None:
        """On the simulation thread. What follows is another run: it takes neither this one's copy nor its file."""
        if playback.run.reached:
            self.require_secure()
            self.warned = False
            self.keeper.watch(playback.run)
        self.path = None
        playback.rewrite(lambda run: run.restart(seed, **changes))

    def _tell_of_kept(self) -> None:
        kept, self._kept = self._kept, None
        self.banner.clear()
        if kept:
            self._offer(kept, "Your changes to the last run were set aside, under File ▸ Earlier work.")

    def _offer(self, copy: Path, text: str) -> None:
        self.banner.offer(text, "Bring it back", lambda: self.open(str(copy)))

    def offer_left_behind(self) -> None:
        copy = self.keeper.left_behind()
        if copy and copy.name != self.settings.value("offered"):
            self.settings.setValue("offered", copy.name)
            self._offer(copy, f"Unsaved work from last time was kept: {keeper.described(copy)}.")

    def open(self, source: str | Scenario, then: Callable[[], object] = int) -> None:
        """An experiment, a lesson, a figure or a file. If it cannot be opened, the open run is untouched."""
        name = source if isinstance(source, str) else ""
        if lessons.is_lesson(name):
            self.session.call(lambda: _checked_lesson(name), lambda lesson: self._opened_lesson(name, lesson, then))
            return
        figure = figures.FIGURES.get(name)
        path = Path(name).expanduser().absolute() if name and not figure and name not in catalog.EXPERIMENTS else None
        ours = path is not None and path.parent == self.keeper.folder

        def load() -> None:
            run = figures.run_for(figure) if figure else catalog.open_run(source)
            self.install(run)
            if ours:
                self.keeper.mark_unsaved()
            elif path and path.suffix.lower() == ".json" and run.step:
                self.path = path  # but never over a scenario that was written by hand

        def show(_: object) -> None:
            self.opened.emit()
            ghost, now = self.session.ghost, self.session.frame
            if ghost and getattr(ghost.parameters, "bumps", None) != getattr(now.parameters, "bumps", None):
                self.session.touch(ghost=None)  # its arrows are for another task
            self.stage.choose((figure.panel,) if figure and figure.panel == "diagram" else ())
            plain = self.session.view.changed({"enlarged": 0, "element": 0, "phase": 0, "edit_task": False})
            self.session.touch(view=figure.view if figure else View() if self._staged else plain)
            self._staged = figure is not None
            if figure and figure.panel == "study":
                self.figure_wanted.emit(name)
            elif figure:
                self.stage.enlarged = figure.panel
                self.banner.say(f"{figures.heading(name)}. Space goes on; M shows every panel.")
            if path and not ours:
                self._remember(path)
            then()

        self.session.call(load, show)

    def _opened_lesson(self, source: str, lesson: lessons.Lesson, then: Callable[[], object]) -> None:
        if source not in lessons.shipped():
            self._remember(Path(source).expanduser().absolute())
        self._staged = True
        self.lesson_read.emit(lesson)
        self.session.call(int, lambda _: then())

    def ask_to_open(self) -> None:
        ask_for_file(self._window, "Open", OPENABLE, self.last_folder, "", self.open)

    def save(self) -> None:
        self.save_to(str(self.path)) if self.path else self.ask_to_save()

    def ask_to_save(self) -> None:
        def ask(_: object) -> None:
            start = str(self.path or Path(self.last_folder, self.suggested_name() + ".json"))
            ask_for_file(self._window, "Save the run", "Runs (*.json)", start, "json", self.save_to)

        self.session.send(Playback.pause, ask)  # so that it saves the step that the user was looking at

    def suggested_name(self) -> str:
        frame = self.session.frame
        name = frame.scenario.name if frame.scenario.name in catalog.EXPERIMENTS else "run"
        return f"{name}-seed{frame.scenario.seed}-step{frame.step}"

    def save_to(self, path: str) -> None:
        def write(playback: Playback) -> None:
            playback.run.save(path)
            self.keeper.mark_saved()
            self.warned, self.path = False, Path(path)

        def tell(_: object) -> None:
            self._remember(Path(path))
            self.banner.say(f"Saved {path}")

        self.session.send(write, tell)

    @property
    def last_folder(self) -> str:
        return str(self.settings.value("folder", str(Path.home())))

    def _recent(self) -> list[str]:
        found: Any = self.settings.value("recent", [], list)
        return [str(path) for path in found]

    def _remember(self, path: Path) -> None:
        self.settings.setValue("folder", str(path.parent))
        self.settings.setValue("recent", list(dict.fromkeys([str(path), *self._recent()]))[:MOST_RECENT])

    def fill_recent(self, menu: QMenu) -> None:
        self._fill(menu, {path: path for path in self._recent()})

    def fill_earlier(self, menu: QMenu) -> None:
        self._fill(menu, {str(copy): keeper.described(copy) for copy in self.keeper.copies()})

    def _fill(self, menu: QMenu, labels: dict[str, str]) -> None:
        menu.clear()
        for path, label in labels.items():
            menu.addAction(label.replace("&", "&&"), partial(self.open, path))
        if not labels:
            menu.addAction("Nothing yet").setEnabled(False)


def _checked_lesson(source: str) -> lessons.Lesson:
    lesson = lessons.read(source)
    if source not in lessons.shipped():  # better to hear of a fault now than on its page, in class
        with located(source):
            lesson.check()
    return lesson
