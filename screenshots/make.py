"""Remake every picture in this folder, from the real window:  .venv/bin/python screenshots/make.py"""

import gc
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from asnviz.cli import main as command

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "tests"))


def main() -> None:
    from driving import Driver

    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    gc.disable()
    _ = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        app = Driver("section7", Path(folder), (1920, 1080))

        def shoot(name: str) -> None:
            app.window.banner.clear()
            app.settle()
            app.window.grab().save(str(HERE / f"{name}.png"))

        def show(source: str) -> None:
            app.window.documents.open(source)
            app.settle()

        app.run_steps(250)
        shoot("section7")
        show("exp4")
        app.run_steps(10_000)
        app.keys(*"KKKKK")
        shoot("this-step")
        show("eucart")
        app.side.setCurrentWidget(app.side.view)
        app.session.show(follow=False)
        app.run_steps(150_000)
        app.keys("F")
        shoot("cartpole")
        show("section-7")
        app.keys("F5")
        app.window.showNormal()
        app.window.resize(1280, 720)
        app.side.lesson.go(4, revealed=True)
        shoot("lesson")
        app.close()
    command(
        ["video", "section7", "-o", str(HERE / "section7.gif"), "--size", "960x540", "--frames", "51", "--fps", "7"]
    )


if __name__ == "__main__":
    main()
