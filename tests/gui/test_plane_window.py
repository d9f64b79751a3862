import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

import asnviz
from asnviz.gui.export_dialog import ExportDialog
from driving import LEFT, PLAIN


def test_section_7_by_mouse_gives_the_command_lines_weights(open_window, cli, tmp_path):
    app = open_window()
    assert (app.frame.step, tuple(app.frame.state.x), app.session.shot.playing) == (0, (3, 3), False)
    assert "Press Space" in app.said
    app.flat_out()
    QTest.mouseClick(app.window.transport.buttons["run"], LEFT)
    assert app.settle().step == 100
    app.click("field", app.at("field", 3.1, 6.9))
    assert tuple(app.settle().state.x) == (3, 7)
    assert app.run_steps(150).step == 250
    expected = json.loads(cli("run", "section7", "--json")[1])["state"]
    assert app.frame.state.w1[:, :9].tolist() == expected["w1"] and app.frame.state.w2[:9].tolist() == expected["w2"]
    app.press("Ctrl+E")
    app.dialog(ExportDialog).save_to(str(tmp_path / "slide.png"))
    assert asnviz.Run(tmp_path / "slide.png").state.w1.tolist() == expected["w1"]


@pytest.mark.parametrize("experiment", ["exp4", "eucart"])
def test_no_choice_of_panels_changes_the_run(open_window, experiment):
    app = open_window(experiment)
    for key in ("G", "M", "M", "F9", "Ctrl+D", "K"):
        app.run_steps(700)
        app.keys(key)
    straight = asnviz.Run(experiment)
    straight.advance(app.frame.step)
    assert app.ask(lambda playback: playback.run.moment()) == straight.moment()


def test_a_paused_drag_is_one_action_and_trains_nothing(open_window):
    app = open_window()
    weights = app.run_steps(100).state.w1.copy()
    picture = app.stage.views["weights"].grab().toImage()
    app.drag(app.stage.views["field"], *(app.at("field", x, 8) for x in (2, 4, 6, 8)), release=False)
    assert tuple(app.session.pointer) == (8, 8)
    app.settle()
    assert app.stage.views["weights"].grab().toImage() != picture  # the inputs have followed
    QTest.mouseRelease(app.stage.views["field"], LEFT, PLAIN, app.at("field", 8, 8))
    assert (app.settle().state.w1 == weights).all() and app.session.pointer is None
    assert len(app.ask(lambda playback: playback.run.scenario.actions)) == 1
    assert tuple(app.keys("Ctrl+Z").state.x) == (3, 3)


def test_a_situation_dragged_while_running_stays_under_the_pointer(open_window):
    app = open_window("exp4")
    app.run_steps(10_000)
    app.press("Space")
    app.drag(
        app.stage.views["field"], app.at("field", 1, 1), app.at("field", 5, 5), app.at("field", 9, 2), release=False
    )
    step = app.ask(lambda playback: playback.run.step)
    app.until(lambda: app.frame.step > step + 1000)
    assert tuple(app.frame.state.x) == (9, 2)
    QTest.mouseRelease(app.stage.views["field"], LEFT, PLAIN, app.at("field", 9, 2))
    assert not app.keys("Space").parameters.held


def test_placing_freely_by_keys_and_by_typing(open_window):
    app = open_window()
    app.click("field", app.at("field", 6.2, 1.3), Qt.KeyboardModifier.ShiftModifier)
    np.testing.assert_allclose(app.settle().state.x, (6.2, 1.3), atol=0.03)
    assert tuple(app.keys("Right", "Up").state.x) == (6.5, 2)
    app.type_into(app.side.parameters.form.controls["x1"], "4,25")
    assert app.settle().state.x[0] == 4.25


@pytest.mark.parametrize("factor", ["1", "1.25", "2"])
def test_a_click_lands_where_it_looks_at_any_scale(tmp_path, factor):
    code = f"""
from pathlib import Path
from PySide6.QtWidgets import QApplication
from driving import Driver
application = QApplication([])
app = Driver("exp1", Path({str(tmp_path)!r}), (1024, 768))
point = app.at("field", 3, 3)
app.click("field", point)
app.settle()
drawn = app.stage.views["field"].grab().toImage().pixelColor(point * {factor})
print(app.window.devicePixelRatioF(), *app.frame.state.x, drawn.lightness() < 100)
app.close()
"""
    environment = os.environ | {"QT_SCALE_FACTOR": factor, "PYTHONPATH": str(Path(__file__).parents[1])}
    result = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=90)
    assert result.stdout.split() == [str(float(factor)), "3.0", "3.0", "True"], result.stderr


def test_a_parameter_acts_at_once_unless_it_needs_a_restart(open_window):
    app = open_window()
    app.run_steps(20)
    pane = app.side.parameters
    app.type_into(pane.form.controls["c1"], "0.3")
    app.type_into(pane.form.controls["elements"], "64")
    assert (app.settle().parameters.c1, app.frame.parameters.elements, app.frame.step) == (0.3, 9, 20)
    assert "restart" in pane.note.text() and pane.note.isVisible()
    QTest.mouseClick(pane.restart_button, LEFT)
    assert (app.settle().parameters.c1, app.frame.parameters.elements, app.frame.step) == (0.3, 64, 0)
    QTest.keyClick(pane.form.controls["rules"], Qt.Key.Key_Up)
    assert app.settle().parameters.rules == "printed" and pane.form.controls["gain"].value() == 1


def test_a_value_past_its_limit_says_so_and_enter_gives_the_keys_back(open_window):
    app = open_window()
    app.type_into(app.side.parameters.form.controls["gain"], "500")
    assert app.settle().parameters.gain == 200 and "0 to 200" in app.said
    assert app.keys(".").step == 1


def test_divergence_pauses_and_explains(open_window):
    app = open_window("exp4")
    app.session.set(c2=2, gain=200)
    assert app.run_steps(5000).step < 5000
    assert "diverged" in app.said


def test_the_timeline_scrubs_and_jumps_to_marks(open_window):
    app = open_window("exp1")
    app.run_steps(1200)
    timeline = app.window.timeline
    app.drag(timeline, QPoint(timeline.width() - 5, 10), QPoint(int(timeline.x_of(300)), 10))
    assert abs(app.settle().step - 300) < 5 and app.frame.reached == 1200
    assert app.keys("]").step in app.frame.marks[:, 0]
    assert [app.keys(key).step for key in ("End", ",", "Home", ".")] == [1200, 1199, 0, 1]


def test_elements_light_enlarge_turn_and_fall_silent(open_window):
    app = open_window("exp1")
    uphill = app.run_steps(1200).metrics["uphill_share"]
    number, surfaces = app.frame.metrics["recruited_elements"][0], app.stage.views["surfaces"]
    spot = QPoint(*map(int, surfaces.panel._cells[number - 1].middle))
    QTest.mouseMove(surfaces, spot)
    app.settle()
    assert app.stage.views["field"].scene.lit == number - 1
    assert app.keys("S").metrics["uphill_share"] < uphill
    app.click("surfaces", spot)
    app.drag(surfaces, spot, spot + QPoint(-50, 0))
    assert (app.session.view.enlarged, app.session.view.azimuth) == (number, 45)
    weights = app.stage.views["weights"]
    tip = weights.panel.tooltip(weights.scene, weights.panel._q_x[2], weights.panel._element_y[3])
    assert tip.replace("−", "-") == f"From q₃ to element 4: {app.frame.state.w1[2, 3]:.4f}"


def test_making_a_task_of_ones_own(open_window):
    app = open_window("exp1")
    field = app.stage.views["field"]
    app.keys("E")
    app.click("field", app.at("field", 1, 9))
    app.settle()
    app.drag(field, app.at("field", 1, 9), app.at("field", 2, 9))
    app.settle()
    app.drag(field, app.at("field", 0.5, 9), app.at("field", 1, 9))
    app.settle()
    QTest.mouseDClick(field, LEFT, PLAIN, app.at("field", 2, 9))
    assert app.settle().parameters.bumps[1].model_dump() == {"x1": 2, "x2": 9, "height": -1, "width": 1}
    assert len(app.keys("Del").parameters.bumps) == 1
    assert app.keys("A", "Left", "I").parameters.bumps[1].x1 == 1.5


def test_a_panels_menu_copies_it(open_window):
    app = open_window()
    menu = app.stage.views["weights"].menu(0, 0)
    next(action for action in menu.actions() if action.text() == "Copy this panel").trigger()
    assert QGuiApplication.clipboard().image().width() > 1000
    QGuiApplication.clipboard().clear()
