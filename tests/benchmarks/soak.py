"""Ten minutes flat out, with drags and switches of experiment. Not among the default benchmarks."""

import random
import tempfile
from pathlib import Path

from live import flat_out, run_loop
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication
from timing import megabytes, report

from asnviz import catalog
from driving import Driver


def main():
    _ = QApplication.instance() or QApplication([]), GarbageCollector()
    rng, sizes = random.Random(0), []
    with tempfile.TemporaryDirectory() as folder:
        app = Driver("exp4", Path(folder), (1920, 1080))
        for second in range(600):
            if second % 20 == 0:
                app.window.documents.open(rng.choice(catalog.EXPERIMENTS))
                app.settle()
            flat_out(app)
            view = app.stage.views.get("field") or app.stage.views["regions"]
            app.drag(view, *(QPoint(rng.randrange(100, 500), rng.randrange(100, 400)) for _ in range(10)))
            run_loop(1)
            sizes.append(megabytes())
        app.close()
    report("most MB in each minute", ", ".join(f"{max(sizes[n : n + 60]):.0f}" for n in range(0, 600, 60)))
