"""Starting and ending the program with a window."""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import Any

from PySide6.QtCore import QStandardPaths, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QWidget

from asnviz import catalog, figures, lessons
from asnviz.gui.window import Window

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


def _collect_on_this_thread(window: QWidget) -> None:
    from pyqtgraph.util.garbage_collector import GarbageCollector

    collector = GarbageCollector()
    window.destroyed.connect(lambda: collector.timer.stop())  # which also keeps the collector alive
    gc.freeze()  # what start-up made never needs looking at again


def launch(source: str) -> int:
    if lessons.is_lesson(source):  # a mistyped source is best told in the terminal that it came from
        lessons.read(source)
    elif figures.looks_like_figure(source):
        figures.figure_named(source)
    else:
        catalog.load(source)
    started = application()
    window = Window(source, data_folder())
    sys.excepthook = lambda kind, error, trace: window.session.fail(error)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    window.session.call(int, lambda _: QTimer.singleShot(100, lambda: _collect_on_this_thread(window)))
    window.show()
    status = started.exec()
    window.close()
    return status
