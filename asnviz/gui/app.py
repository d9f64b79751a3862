"""Starting and ending the program with a window."""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import Any

from PySide6.QtCore import QStandardPaths, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

NO_WINDOW = "These commands need no display: asnviz list, run, study, figure, video, claims and check."
LIBRARIES = (
    "On Debian or Ubuntu, ./run installs the system libraries that Qt needs; "
    "elsewhere install libxcb-cursor and libxkbcommon-x11."
)


def _explain_failure(kind: QtMsgType, context: Any, message: str) -> None:
    """Qt would abort, and advise reinstalling the program, which never helps."""
    if kind == QtMsgType.QtFatalMsg:
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        reason = f"Qt could not use the display {display}. {LIBRARIES}" if display else "there is no display."
        print(f"asnviz: Cannot open the window: {reason}\n{NO_WINDOW}", file=sys.stderr, flush=True)
        os._exit(2)


def application() -> QApplication:
    qInstallMessageHandler(_explain_failure)
    started = QApplication(["asnviz"])
    qInstallMessageHandler(None)
    started.setApplicationName("asnviz")
    started.setStyle("Fusion")
    return started


def data_folder() -> Path:
    standard = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(os.environ.get("ASNVIZ_DATA") or standard).absolute()


def launch(source: str) -> int:
    gc.disable()  # a collection on the simulation thread could destroy Qt objects there, and crash
    started = application()
    from pyqtgraph.util.garbage_collector import GarbageCollector

    from asnviz import catalog, figures, lessons
    from asnviz.gui.window import Window

    if lessons.is_lesson(source):  # a mistyped source is best told in the terminal that it came from
        lessons.read(source)
    elif figures.looks_like_figure(source):
        figures.figure_named(source)
    else:
        catalog.load(source)
    window = Window(source, data_folder())
    sys.excepthook = lambda kind, error, trace: window.session.fail(error)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    collector = GarbageCollector()
    window.session.call(int, lambda _: gc.freeze())  # what start-up made never needs looking at again
    window.show()
    status = started.exec()
    window.close()
    collector.timer.stop()
    return status
