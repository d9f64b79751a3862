"""The real event loop with the simulation flat out: frames a second, and how soon pause and drag answer.
Set QT_SCALE_FACTOR=2 for pixel ratio 2."""

import gc
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication
from timing import report

from asnviz.gui.study_dialog import StudyDialog
from driving import Driver


class Paints(QObject):
    def __init__(self, widget):
        super().__init__()
        self.times = []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.times.append(time.perf_counter())
        return False


def run_loop(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def flat_out(app):
    app.session.send(lambda playback: playback.play(10**11, speed=float("inf")))


def frame_rate(app, name, seconds=5):
    paints = Paints(app.stage.current())
    run_loop(seconds)
    gaps = 1e3 * np.diff(paints.times)
    rate = f"{app.session.rate / 1e6:.1f} M steps/s"
    report(name, f"{1e3 / gaps.mean():5.1f} frames/s   99% within {np.percentile(gaps, 99):.0f} ms   {rate}")


def answer_ms(app, act, answered):
    waits = []
    for _ in range(15):
        flat_out(app)
        run_loop(0.1 + np.random.random() / 60)
        started = time.perf_counter()
        expected = act()
        app.until(lambda expected=expected: answered(app.stage.current().scene, expected))
        waits.append(1e3 * (time.perf_counter() - started))
    return f"{np.median(waits):5.0f} ms, at worst {max(waits):.0f}"


def main():
    _ = QApplication.instance() or QApplication([])
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        app = Driver("exp4", Path(folder), (1920, 1080))
        report("pixel ratio", f"{app.window.devicePixelRatioF():5g}")
        for experiment in ("eucart", "exp4"):
            app.window.documents.open(experiment)
            app.settle()
            flat_out(app)
            for mode in ("", ", projector"):
                run_loop(0.5)
                frame_rate(app, experiment + mode)
                app.window.toggle_projector()
                app.window.showNormal()
                app.window.resize(1920, 1080)
            app.session.send(lambda playback: playback.pause())
        app.activate()
        app.window.documents.open("exp4")
        app.settle()
        app.session.send(lambda playback: playback.play(10**6, speed=100))
        app.window.tools.study()
        dialog = app.dialog(StudyDialog)
        dialog.seeds.setValue(3000)
        dialog.start_or_cancel()
        frame_rate(app, "exp4 during a study", 2)
        dialog.reject()
        app.activate()
        report("pause", answer_ms(app, lambda: app.press("Space"), lambda scene, _: not scene.fast))

        def drag():
            x = np.random.randint(11)
            app.drag(app.stage.views["field"], app.at("field", 5, 0), app.at("field", x, 7), release=False)
            return x, 7

        report("drag", answer_ms(app, drag, lambda scene, point: tuple(scene.situation) == point))
        app.close()
    gc.enable()
