"""Every command, with its key and its place in the menus. The toolbar and the list of keys derive from these."""

import random
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from asnviz import catalog, lessons
from asnviz.core.errors import InputError
from asnviz.core.playback import Playback
from asnviz.core.replay import ENDS
from asnviz.core.run import Run
from asnviz.core.world import Happening
from asnviz.gui.plane_gestures import toggle_silence
from asnviz.view import DASHBOARDS, RIVAL

if TYPE_CHECKING:
    from asnviz.gui.window import Window

VOLUNTEER_SPEED = 10  # steps a second: a fifth of real time
FLAT_OUT = float("inf")
PAUSES = {
    "plane": {Happening.RECRUITMENT: "An element is recruited"},
    "cartpole": {Happening.BIRTH: "A node is born", Happening.FAILURE: "A trial fails"},
}


class Commands(dict[str, QAction]):
    """By a short name."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self._session = window, window.session
        self._worlds: dict[str, str] = {}  # the commands that belong to one world
        for title, fill in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&Run", self._run),
            ("&View", self._view),
            ("&Lessons", self._lessons),
            ("E&xplore", self._explore),
            ("&Help", self._help),
        ):
            fill(window.menuBar().addMenu(title))
        self._session.refresh.connect(self._refresh)

    def _add(
        self, menu: QMenu | None, name: str, label: str, slot: Callable[[], object], *keys: str, world: str = "",
        checkable: bool = False,
    ) -> None:  # fmt: skip
        action = self[name] = QAction(label, self._window, checkable=checkable, enabled=name == "quit")
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setToolTip(label.replace("&", "") + (f" ({keys[0]})" if keys else ""))
        action.triggered.connect(lambda: slot())
        self._window.addAction(action)  # so that its key works with the menu bar hidden
        self._worlds[name] = world
        if menu:
            menu.addAction(action)

    def _send(self, command: Callable[[Playback], object]) -> Callable[[], None]:
        return partial(self._session.send, command)

    def _file(self, menu: QMenu) -> None:
        window, documents = self._window, self._window.documents
        experiments = menu.addMenu("&Experiment")
        for name in catalog.EXPERIMENTS:
            self._add(experiments, name, catalog.experiment(name).title, partial(documents.open, name))
        self._add(menu, "open", "&Open…", documents.ask_to_open, "Ctrl+O")
        for title, fill in (("Open &recent", documents.fill_recent), ("Earlier &work", documents.fill_earlier)):
            listing = menu.addMenu(title)
            listing.aboutToShow.connect(partial(fill, listing))
        self._add(menu, "save", "&Save", documents.save, "Ctrl+S")
        self._add(menu, "save_as", "Save &as…", documents.ask_to_save, "Ctrl+Shift+S")
        menu.addSeparator()
        self._add(menu, "export", "Export a &picture, data or video…", window.tools.export, "Ctrl+E")
        self._add(menu, "copy", "&Copy the panels as a picture", window.tools.copy, "Ctrl+Shift+C")
        menu.addSeparator()
        self._add(menu, "quit", "&Quit", window.close, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        session = self._session
        self._add(menu, "undo", "&Undo", self._send(lambda p: p.rewrite(Run.undo)), "Ctrl+Z")
        self._add(menu, "redo", "&Redo", self._send(lambda p: p.rewrite(Run.redo)), "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self._add(menu, "type", "&Type the situation", self._window.side.type_coordinates, "Ctrl+L")
        self._add(menu, "edit_task", "&Edit hills and pits", self._edit_task, "E", world="plane", checkable=True)
        payoffs = menu.addMenu("Keep the weights, switch the &payoff to")
        for name in ("exp1", "exp2", "exp3", "exp4"):
            scenario = catalog.experiment(name)
            switch = partial(session.set, bumps=scenario.parameters.values()["bumps"])
            self._add(payoffs, f"payoff_{name}", scenario.title, switch, world="plane")
        self._add(menu, "silence", "&Silence or restore the lit element", self._silence, "S", world="plane")
        for number in range(10):
            light = partial(self._light, number)
            self._add(None, f"light_{number}", f"Light element {number}", light, str(number), world="plane")

    def _run(self, menu: QMenu) -> None:
        window, add = self._window, self._add
        add(
            menu,
            "play",
            "&Play or pause",
            self._send(lambda p: p.pause() if p.playing or p.seeking is not None else p.play()),
            "Space",
        )
        add(menu, "step", "One step", self._send(lambda p: p.step_by(1)), ".")
        add(menu, "back", "One step back", self._send(lambda p: p.step_by(-1)), ",")
        add(menu, "run", "&Run N steps", window.transport.run_steps, "R")
        add(menu, "faster", "Faster", partial(window.transport.change_speed, 1), "+", "=")
        add(menu, "slower", "Slower", partial(window.transport.change_speed, -1), "-")
        menu.addSeparator()
        for name, label, key, until in (
            ("trial", "To the end of this &trial", "T", Happening.FAILURE | Happening.CEILING),
            ("failure", "To the next &failure", "F", Happening.FAILURE),
            ("birth", "To the next new node", "B", Happening.BIRTH),
            ("converge", "To convergence", "Ctrl+End", ENDS),
        ):
            add(menu, name, label, self._send(partial(_skip, until=until)), key, world="cartpole")
        add(menu, "previous_mark", "To the previous mark", partial(window.timeline.jump, -1), "[")
        add(menu, "next_mark", "To the next mark", partial(window.timeline.jump, 1), "]")
        add(menu, "start", "To step 0", self._send(lambda p: p.seek(0)), "Home")
        add(menu, "front", "To the furthest step so far", self._send(lambda p: p.seek(p.run.reached)), "End")
        add(menu, "next_phase", "Next phase of this step", partial(window.side.move_phase, 1), "K")
        add(menu, "previous_phase", "Previous phase", partial(window.side.move_phase, -1), "J")
        self.pause_menu = menu.addMenu("Pause &when")
        for world, pauses in PAUSES.items():
            for happening, label in pauses.items():
                flip = self._send(partial(_flip_pause, happening=happening))
                add(self.pause_menu, f"pause_on_{happening.name}".lower(), label, flip, world=world, checkable=True)
        menu.addSeparator()
        add(menu, "restart", "Re&start with the same seed", window.side.parameters.restart, "Ctrl+R")
        add(menu, "new_seed", "Restart with a &new seed", self._new_seed, "N")
        add(menu, "held", "&Hold the situation", self._flipper("held"), "H", world="plane", checkable=True)
        add(menu, "learning", "&Learn", self._flipper("learning"), "L", checkable=True)
        add(menu, "volunteer", "Let a &volunteer balance it", self._volunteer, "V", world="cartpole", checkable=True)

    def _view(self, menu: QMenu) -> None:
        window, session = self._window, self._session
        self._add(
            menu, "projector", "&Projector mode", window.toggle_projector, "F5", "F11", "Shift+F5", checkable=True
        )
        self._add(menu, "dark", "&Dark theme", window.toggle_dark, "Ctrl+D", checkable=True)
        self._add(menu, "side", "&Side pane", window.toggle_side, "F9", checkable=True)
        self._add(menu, "enlarge", "&Fill the window with this panel, or go back", window.stage.toggle_enlarged, "M")
        self._add(menu, "escape", "Leave projector mode, or return to the panels", window.escape, "Esc")
        self._add(
            menu,
            "ghost",
            "Pin or drop a &ghost",
            lambda: session.touch(ghost=None if session.ghost else session.frame),
            "G",
            checkable=True,
        )
        menu.addSeparator()
        for world, names in DASHBOARDS.items():
            for name in names:
                self._add(
                    menu,
                    f"{world}:{name}",
                    name.capitalize(),
                    partial(window.stage.toggle, name),
                    world=world,
                    checkable=True,
                )
        menu.addSeparator()
        self._add(menu, "reset", "&Reset the layout", window.reset_layout)

    def _lessons(self, menu: QMenu) -> None:
        pane = self._window.side.lesson
        for number, name in enumerate(lessons.shipped(), 1):
            self._add(menu, f"lesson:{name}", name, partial(self._window.documents.open, name), f"Ctrl+{number}")
        menu.aboutToShow.connect(self._title_lessons)  # reading them all would slow the start
        menu.addSeparator()
        self._add(menu, "next_page", "&Next page", pane.next, "PgDown")
        self._add(menu, "previous_page", "&Previous page", pane.back, "PgUp")
        self._add(menu, "close_lesson", "&Close the lesson", self._close_lesson)

    def _title_lessons(self) -> None:
        for number, name in enumerate(lessons.shipped(), 1):
            self[f"lesson:{name}"].setText(f"&{number}  {lessons.read(name).title}")

    def _explore(self, menu: QMenu) -> None:
        tools = self._window.tools
        self._add(menu, "gallery", "The papers' &figures…", tools.gallery, "Ctrl+G")
        self._add(menu, "study", "&Study over many seeds…", tools.study, "Ctrl+T")
        self._add(menu, "claims", "Test the papers' &claims…", tools.claims)
        self._add(menu, "sturdiness", "Measure this controller's stur&diness", self._sturdiness, "D", world="cartpole")
        race = menu.addMenu("&Race against")
        for name in catalog.EXPERIMENTS:
            scenario = catalog.experiment(name)
            start = self._send(partial(self._race, name=name))
            self._add(race, f"race:{name}", scenario.title, start, world=scenario.world.name)
        self._add(race, "race_twin", "A twin that keeps the present settings", self._send(self._race))
        self._add(menu, "end_race", "&End the race", self._send(lambda p: p.race(None)))

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "manual", "&Manual", self._window.tools.manual, "F1")
        self._add(menu, "keys", "&Keys", self._window.tools.keys, "?")

    def _flipper(self, name: str) -> Callable[[], None]:
        def flip(playback: Playback) -> None:
            playback.act("set", {name: not getattr(playback.run.parameters, name, False)})

        return self._send(flip)

    def _new_seed(self) -> None:
        self._window.side.parameters.restart(random.randrange(1, 100_000))

    def _edit_task(self) -> None:
        self._session.show(edit_task=not self._session.view.edit_task)
        self._window.banner.clear()
        self._window.stage.take_focus()

    def _light(self, number: int) -> None:
        self._session.show(element=0 if number == self._session.view.element else number)

    def _silence(self) -> None:
        scene = self._session.scene
        if scene and scene.lit >= 0:
            toggle_silence(self._session, scene.lit + 1)
        else:
            self._session.said.emit("First light an element: hover over it, or press its number.", True)

    def _volunteer(self) -> None:
        self._flipper("volunteer")()
        self._session.send(_hand_over)
        self._window.banner.clear()
        self._window.stage.take_focus()

    def _sturdiness(self) -> None:
        def tell(shares: dict[str, float]) -> None:
            text = (
                f"Frozen and free of noise, it survives {shares['starts']:.0%} of 100 random starts and "
                f"{shares['pushes']:.0%} of 100 runs with pushes, each a minute long."
            )
            self._session.said.emit(text, False)

        self._session.send(lambda playback: catalog.sturdiness(playback.run), tell)

    def _race(self, playback: Playback, name: str = "") -> None:
        """Both start afresh. Parameters that are changed afterwards act on the left-hand run only."""
        self._window.documents.restart(playback)
        playback.race(catalog.experiment(name) if name else playback.run.scenario)

    def _close_lesson(self) -> None:
        self._window.side.lesson.stop()
        self._window.stage.choose()

    def _refresh(self) -> None:
        window, shot, frame = self._window, self._session.shot, self._session.frame
        assert shot
        teaching = window.side.lesson.lesson is not None
        usable = {"undo": shot.can_undo, "redo": shot.can_redo, "end_race": shot.rival is not None}
        usable |= dict.fromkeys(("next_page", "previous_page", "close_lesson"), teaching)
        ticked = {name: getattr(frame.parameters, name, False) for name in ("held", "learning", "volunteer")}
        ticked |= {f"{frame.world.name}:{name.removeprefix(RIVAL)}": True for name in window.stage.views}
        ticked |= {f"pause_on_{happening.name}".lower(): True for happening in shot.pause_on}
        ticked |= {"edit_task": self._session.view.edit_task, "ghost": self._session.ghost is not None}
        ticked |= {"projector": window.projecting, "dark": window.dark, "side": window.side.isVisible()}
        for name, action in self.items():
            here = self._worlds[name] in ("", frame.world.name)
            action.setVisible(here)
            action.setEnabled(here and usable.get(name, True))
            if action.isCheckable():
                action.setChecked(ticked.get(name, False))


def _skip(playback: Playback, until: Happening) -> None:
    if until == ENDS and playback.run.finished:
        raise InputError("This run has already converged, or used its trials.")
    playback.play(until=until, speed=FLAT_OUT)


def _flip_pause(playback: Playback, happening: Happening) -> None:
    playback.pause_on ^= happening


def _hand_over(playback: Playback) -> None:
    playback.pause()
    volunteer = getattr(playback.run.parameters, "volunteer", False)
    playback.speed = VOLUNTEER_SPEED if volunteer else playback.run.scenario.speed
