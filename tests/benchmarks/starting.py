"""From starting the process to its first frame, against the dependencies and an empty window."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from timing import report

EMPTY = """
import cyclopts, numba, numpy, pydantic, pyqtgraph
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        print(flush=True)
application = QApplication([])
window = Window()
window.show()
application.exec()
"""
OURS = """
import sys
from asnviz.cli import main
class Hook:  # waits for the window's module, so that everything is imported in the program's own order
    def find_spec(self, name, path, target=None):
        if name == "asnviz.gui.tools":
            widget = sys.modules["asnviz.gui.{module}"].{widget}
            paint = widget.paintEvent
            widget.paintEvent = lambda self, event: (paint(self, event), print(flush=True))
sys.meta_path.insert(0, Hook())
main([])
"""


def until_painted(code, **environment):
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        environment = os.environ | {"ASNVIZ_DATA": folder, "PYTHONDONTWRITEBYTECODE": ""} | environment
        with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, env=environment) as process:
            assert process.stdout.readline()
            process.kill()
            return time.perf_counter() - started


def main():
    frame, window = OURS.format(module="picture", widget="Picture"), OURS.format(module="stage", widget="Stage")
    rounds = [[until_painted(code) for code in (frame, EMPTY)] for _ in range(7)]
    ours, empty = map(statistics.median, zip(*rounds, strict=True))
    report("warm start to the first frame", f"{ours:5.2f} s   an empty window {empty:.2f} s   {ours / empty:.2f}x")
    with tempfile.TemporaryDirectory() as cache:
        shown, drawn = (until_painted(code, NUMBA_CACHE_DIR=cache) for code in (window, frame))
    report("first start", f"{shown:5.2f} s to the window, {drawn:.0f} s to the first frame")
