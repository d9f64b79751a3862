import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

import asnviz
from driving import LEFT, PLAIN


def worked_on(app):
    app.run_steps(40)
    return app.keys("Right").state


def test_save_then_drop_the_file_on_the_window(open_window, tmp_path):
    app = open_window()
    state = worked_on(app)
    app.press("Ctrl+S")
    dialog = app.dialog(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(tmp_path / "mine"))
    dialog.accept()
    app.settle()
    app.window.documents.open("boxes")
    app.settle()
    assert not app.window.banner.button.isVisible()  # nothing was unsaved
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(tmp_path / "mine.json")])
    app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, LEFT, PLAIN))
    assert app.settle().state == state
    assert app.window.documents._recent() == [str(tmp_path / "mine.json")]


def test_a_bad_file_leaves_the_open_run_untouched(open_window, tmp_path):
    app = open_window()
    state = worked_on(app)
    (tmp_path / "bad.json").write_text('{"world": "<b>plane"}')
    app.window.documents.open(str(tmp_path / "bad.json"))
    assert app.settle().state == state and "no world '<b>plane'" in app.said


def test_switching_sets_work_aside_and_offers_it_back(open_window):
    app = open_window()
    state = worked_on(app)
    QTest.keyClick(app.window.transport.experiment, Qt.Key.Key_Down)
    assert app.settle().scenario.name == "exp1" and "set aside" in app.said
    QTest.mouseClick(app.window.banner.button, LEFT)
    assert app.settle().state == state


def test_closing_keeps_the_work_and_the_layout(open_window):
    first = open_window()
    state = worked_on(first)
    first.keys("Ctrl+D")
    first.window.commands["plane:curves"].trigger()
    first.window.close()
    app = open_window()
    assert app.window.dark and "curves" not in app.stage.views
    QTest.mouseClick(app.window.banner.button, LEFT)
    assert app.settle().state == state
    app.window.commands["reset"].trigger()
    app.settle()
    assert "curves" in app.stage.views


def test_work_that_cannot_be_kept_is_not_dropped_unasked(open_window, tmp_path):
    app = open_window()
    (tmp_path / "data" / "kept").rename(tmp_path / "elsewhere")
    worked_on(app)
    assert not app.window.close()
    assert "could not be set aside" in app.said
    app.window.documents.save_to(str(tmp_path / "mine.json"))
    app.keys("Left")
    assert not app.window.close()  # work done since the save earns a warning of its own


def test_after_a_kill_the_next_start_offers_the_work_back(open_window, tmp_path):
    code = f"""
from pathlib import Path
from PySide6.QtWidgets import QApplication
import asnviz
from driving import Driver
application, folder = QApplication([]), Path({str(tmp_path / "data")!r})
app = Driver("exp2", folder, (1024, 768))
app.press("Space")
app.until(lambda: list(folder.glob("kept/*.json")))
print("running", flush=True)
app.until(lambda: False)
"""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    with subprocess.Popen([sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "running\n"
        process.kill()
    app = open_window()
    assert "Unsaved work" in app.said
    QTest.mouseClick(app.window.banner.button, LEFT)
    assert app.settle().scenario.name == "exp2" and app.frame.step > 0


def test_a_seek_of_a_trillion_steps_can_be_walked_away_from(open_window):
    app = open_window("exp4")
    app.session.send(lambda playback: playback.seek(10**12))
    app.until(lambda: app.frame.step > 0)
    assert app.keys("Space").step < 10**9


def test_an_unexpected_error_shows_a_dialog_and_keeps_the_run(open_window):
    app = open_window()
    state = worked_on(app)
    app.session.send(lambda playback: 1 / 0)
    box = app.dialog(QMessageBox)
    assert "ZeroDivisionError" in box.detailedText() and isinstance(app.crashes.pop(), ZeroDivisionError)
    box.accept()
    app.activate()
    assert app.settle().state == state and app.keys(".").step == 41


def test_a_restart_takes_neither_the_kept_copy_nor_the_saved_file(open_window, tmp_path):
    app = open_window()
    documents = app.window.documents
    documents.save_to(str(tmp_path / "mine.json"))
    state = worked_on(app)
    app.keys("N")
    app.press("Ctrl+S")
    dialog = app.dialog(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(tmp_path / "rate0.5"))
    dialog.accept()
    app.settle()
    assert asnviz.Run(tmp_path / "rate0.5.json").seed == app.frame.scenario.seed
    documents.open(str(documents.keeper.copies()[0]))
    assert app.settle().state == state
