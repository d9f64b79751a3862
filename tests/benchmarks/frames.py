"""The cost of one whole 1920x1080 frame: a new Frame, every panel, the timeline and the blit to the window."""

import tempfile
from pathlib import Path

import matplotlib_peer
from PySide6.QtWidgets import QApplication
from stepping import grown
from timing import medians, report

import asnviz
from driving import Driver


def trained(steps, **changes):
    run = asnviz.Run("exp4", **changes)
    run.advance(steps)
    return run


def measure(app, name, run, view, peer):
    app.session.call(lambda: app.window.documents.install(run))
    app.session.show(**view)
    frame = app.settle()
    draw = getattr(matplotlib_peer, frame.world.name)(frame) if peer else lambda frame: None

    def ours():
        for _ in range(20):
            app.session.shot = app.session.shot._replace(frame=run.frame())
            app.session._build_scene(app.session.shot)
            app.session.redraw.emit()
            QApplication.sendPostedEvents()

    mine, theirs = medians(ours, lambda: draw(run.frame()), rounds=21)
    versus = f"   matplotlib {theirs * 1e3:.0f} ms   {20 * theirs / mine:.0f}x" if peer else ""
    report(name, f"{mine * 50:5.2f} ms{versus}")


def main():
    _ = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        app = Driver("exp4", Path(folder), (1920, 1080))
        measure(app, "plane", trained(9000), {}, True)
        measure(app, "cart-pole, 100 nodes", grown(100, 0.2), {}, True)
        measure(app, "cart-pole, 400 nodes", grown(400, 0.15), {}, True)
        measure(app, "cart-pole, 1,400 nodes", grown(1400, 0.1), {}, False)
        failing = asnviz.Run("eucart", critic=False, trials=5000)
        failing.finish()
        measure(app, "cart-pole, 5,000 trials", failing, {}, False)
        soft = asnviz.Run("soft-sturdy")
        soft.finish()
        measure(app, "cart-pole, soft decoder", soft, {}, False)
        measure(app, "plane: 64 elements, 41x41, 1M steps", trained(10**6, elements=64), {"arrows": 41}, False)
        app.close()
