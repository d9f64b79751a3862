"""A seeded random user. For a long run: python tests/monkey.py ACTIONS [SEED]"""

import faulthandler
import gc
import random
import sys
import tempfile
import threading
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QMenu

from asnviz import catalog, figures, lessons
from asnviz.gui.export_dialog import ExportDialog
from asnviz.gui.form import NumberBox
from asnviz.gui.study_dialog import StudyDialog
from driving import LEFT, PLAIN, Driver, spin

KEYS = [*".,RTFB[]KJNHLVESMGDACI+-0159", "Space", "Space", "Left", "Right", "Up", "Shift+Down", "Del", "Home", "End"]
KEYS += ["Ctrl+Z", "Ctrl+Y", "Ctrl+R", "Ctrl+End", "Ctrl+L", "PgDown", "PgUp", "Tab", "Esc", "F9"]
HANG_SECONDS = 20
SOURCES = [*catalog.EXPERIMENTS * 4, *lessons.shipped(), *list(figures.FIGURES)[::4], "absent.json"]


class Monkey:
    def __init__(self, app, folder, seed):
        self.app, self.folder, self.rng = app, folder, random.Random(seed)

    def act(self):
        weights = {self.key: 40, self.drag: 25, self.control: 12, self.seek: 6, self.command: 6, self.menu: 4}
        weights |= {self.switch: 2, self.file: 2, self.resize: 1, self.tool: 2}
        self.rng.choices(list(weights), list(weights.values()))[0]()
        spin(0.001)
        self.app.session.tick()

    def point(self, widget):
        return QPoint(self.rng.randint(1, max(widget.width(), 1)), self.rng.randint(1, max(widget.height(), 1)))

    def view(self):
        return self.rng.choice(list(self.app.stage.views.values()))

    def key(self):
        self.app.press(self.rng.choice(KEYS))

    def drag(self):
        view = self.view()
        QTest.mouseMove(view, self.point(view))
        QTest.mousePress(view, LEFT, PLAIN, self.point(view))
        for _ in range(self.rng.randrange(4)):
            QTest.mouseMove(view, self.point(view) * self.rng.choice([1, 1, 3, -1]))
        if self.rng.random() < 0.9:  # or else something happens in mid-drag
            QTest.mouseRelease(view, LEFT, PLAIN, self.point(view))

    def seek(self):
        timeline = self.app.window.timeline
        self.app.drag(timeline, self.point(timeline), self.point(timeline))

    def control(self):
        pane = self.rng.choice([self.app.side.parameters, self.app.side.view])
        self.app.side.setCurrentWidget(pane)
        control = self.rng.choice([*pane.form.controls.values(), self.app.window.transport.count])
        if isinstance(control, NumberBox):
            self.app.type_into(control, self.rng.choice(["0", "1", "0.3", "7", "1e9", "-5", "", "e"]))
        else:
            QTest.keyClick(control, Qt.Key.Key_Down if isinstance(control, QComboBox) else Qt.Key.Key_Space)

    def command(self):
        name = self.rng.choice([name for name in self.app.window.commands if name != "quit"])
        self.app.window.commands[name].trigger()

    def menu(self):
        view = self.view()
        point = self.point(view)
        if view.scene:
            view.panel.tooltip(view.scene, point.x(), point.y())
        menu = view.menu(point.x(), point.y())
        self.rng.choice([a for m in (menu, *menu.findChildren(QMenu)) for a in m.actions()]).trigger()
        menu.deleteLater()

    def switch(self):
        self.app.window.documents.open(self.rng.choice(SOURCES))

    def file(self):
        documents = self.app.window.documents
        self.rng.choice([documents.save_to, documents.open])(str(self.folder / "run.json"))

    def resize(self):
        self.app.window.showNormal()
        self.app.window.resize(self.rng.randint(300, 2000), self.rng.randint(200, 1200))

    def tool(self):
        """Use a dialog, if one is open, then close them all, busy or not."""
        for dialog in self.app.window.findChildren(QDialog):
            if isinstance(dialog, ExportDialog) and dialog.isVisible():
                dialog.frames.setValue(3)
                dialog.last.setValue(self.rng.randint(1, 500))
                dialog.save_to(str(self.folder / f"figure.{self.rng.choice(['png', 'svg', 'pdf', 'csv', 'gif'])}"))
                break
            if isinstance(dialog, StudyDialog):
                dialog.start_or_cancel()
        self.app.window.tools.close()
        self.app.activate()


def main(actions, seed=0):
    gc.disable()
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        app = Driver("section7", Path(folder), (1280, 720))
        sys.excepthook = lambda kind, error, trace: app.crashes.append(error)
        monkey = Monkey(app, Path(folder), seed)
        for done in range(actions):
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            monkey.act()
            if done % 500 == 0:
                gc.collect()
            if app.crashes:
                break
        app.close()
    sys.excepthook = sys.__excepthook__
    for error in app.crashes:
        raise error
    print(f"{done + 1} actions, no error; threads left: {[thread.name for thread in threading.enumerate()]}")
    application.clipboard().clear()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
