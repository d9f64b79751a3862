"""Drives a window with real mouse and key events. The tests, benchmarks and screenshots share it."""

import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from asnviz.gui.window import Window

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def spin(seconds=0.002):
    """QTest.qWait would keep the interpreter's lock from the simulation thread."""
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    time.sleep(seconds)


class Driver:
    def __init__(self, source, folder, size):
        QApplication.setStyle("Fusion")
        self.window = Window(source, folder)
        self.session, self.stage, self.side = self.window.session, self.window.stage, self.window.side
        self.crashes = []
        self.session.crashed.connect(self.crashes.append)
        self.window.showNormal()
        self.window.resize(*size)
        self.until(lambda: self.session.shot and self.stage.views, 120)
        self.activate()
        self.settle()

    def activate(self):
        spin()  # so that a dialog that was just shown or closed has had its say
        self.until(lambda: QApplication.activeWindow() is self.window or self.window.activateWindow())
        self.stage.take_focus()

    def close(self):
        self.window.documents.warned = True
        self.window.close()
        self.window.deleteLater()
        spin()

    def until(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "the window never got there"
            spin()

    def settle(self):
        """Wait until it is paused, with everything asked for drawn."""
        for _ in range(2):
            self.until(lambda: self.session.tick() or not (self.session.busy or self.session.shot.playing))
            spin(0)
        return self.frame

    @property
    def frame(self):
        return self.session.frame

    @property
    def said(self):
        return self.window.banner.label.text()

    def ask(self, question):
        return self.session.player.send(question).result()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            spin(0)

    def keys(self, *keys):
        for key in keys:
            self.press(key)
            self.settle()
        return self.frame

    def type_into(self, box, text):
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)

    def flat_out(self):
        self.window.transport.speed.setValue(self.window.transport.speed.maximum())

    def run_steps(self, count):
        self.flat_out()
        self.type_into(self.window.transport.count, str(count))
        return self.settle()

    def at(self, name, x, y):
        """The pixel of a panel's data point."""
        return QPoint(*map(round, self.stage.views[name].panel.axes.point(x, y)))

    def click(self, name, point, modifier=PLAIN):
        QTest.mouseClick(self.stage.views[name], LEFT, modifier, point)

    def drag(self, widget, *points, release=True):
        QTest.mousePress(widget, LEFT, PLAIN, points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
            spin(0)
        if release:
            QTest.mouseRelease(widget, LEFT, PLAIN, points[-1])

    def dialog(self, kind):
        self.until(lambda: any(dialog.isVisible() for dialog in self.window.findChildren(kind)))
        return next(dialog for dialog in self.window.findChildren(kind) if dialog.isVisible())
