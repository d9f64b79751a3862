import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from asnviz.cartpole import measures
from asnviz.core.replay import Replay
from asnviz.panels.regions import shade
from asnviz.panels.theme import LIGHT


def colour_at(view, point):
    return view.grab().toImage().pixel(point)


def test_a_failure_shows_and_rewinding_shows_it_again(open_window):
    app = open_window("eucart")
    born = app.keys("B").step
    picture = app.stage.views["regions"].grab().toImage()
    assert app.keys("F").state.ended and "fell" in measures.outcome(app.frame.state)
    assert colour_at(app.stage.views["cart"], QPoint(14, 36)) == LIGHT.danger
    app.session.send(lambda playback: playback.seek(born))
    app.settle()
    assert app.stage.views["regions"].grab().toImage() == picture


def test_the_colour_under_a_point_is_the_decoders_choice_there(open_window):
    app = open_window("eucart")
    app.run_steps(6000)
    app.session.show(shade="experience", follow=False)
    app.settle()
    view, rng, agreed = app.stage.views["regions"], np.random.default_rng(0), []
    image, box = view.grab().toImage(), view.panel.axes.box
    for x, y in (rng.random((400, 2)) * box[2:] + box[:2]).astype(int).tolist():
        seen = measures.look(app.frame.state, app.frame.constants, view.panel.state_at(view.scene, x + 0.5, y + 0.5))
        if seen[0, 3] and len({image.pixel(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}) == 1:
            agreed.append(image.pixel(x, y) == shade(LIGHT, "experience", view.panel._values(view.scene, seen))[0])
    assert len(agreed) > 100 and np.mean(agreed) > 0.95  # the rest lie under the path and the trace


def test_dragging_the_cart_the_pole_and_the_state(open_window):
    app = open_window("boxes")
    view = app.stage.views["cart"]
    cart, hinge = view.panel, int(view.panel.hinge_y)
    app.drag(view, QPoint(int(cart.to_pixels(0)), hinge + 3), QPoint(int(cart.to_pixels(1)), hinge + 3))
    assert app.settle().state.x == pytest.approx((1, 0, 0, 0), abs=0.03)
    app.drag(view, QPoint(int(cart.to_pixels(1)), hinge - 40), QPoint(int(cart.to_pixels(1)) - 300, hinge - 40))
    assert np.degrees(app.settle().state.x[2]) == pytest.approx(-12, abs=0.2)
    app.click("regions", app.at("regions", 3, -20))
    assert np.degrees(app.settle().state.x[2:]) == pytest.approx((3, -20), abs=0.6)
    assert app.keys(".").state.x_before == pytest.approx((1, 0, *np.radians((3, -20))), abs=0.03)


def test_shoves_and_a_volunteers_keys_replay(open_window):
    app = open_window("eucart")
    assert app.keys("Right", "Shift+Left").state.x == pytest.approx((0, -0.4, 0, 0.3))
    app.keys("V")
    assert app.session.shot.speed == 10
    QTest.keyPress(app.stage.current(), Qt.Key.Key_Left)
    assert app.keys(".", ".").state.y == -1
    QTest.keyRelease(app.stage.current(), Qt.Key.Key_Left)
    assert app.keys(".").state.y == 0 and app.frame.state.volunteer_best == 3
    replayed = Replay(app.ask(lambda playback: playback.run.scenario))
    replayed.advance(3)
    assert replayed.frame().state == app.frame.state


def test_a_race_shows_both_at_one_step(open_window):
    app = open_window("eucart")
    app.window.commands["race:boxes"].trigger()
    app.run_steps(3000)
    left, right = (app.stage.views[name].scene.frame for name in ("cart", "rival:cart"))
    assert (left.step, right.step, right.parameters.decoder) == (3000, 3000, "boxes")
    assert left.scenario.seed == right.scenario.seed


def test_skipping_to_convergence_then_sturdiness(open_window):
    app = open_window("soft-sturdy")
    assert app.keys("Ctrl+End").metrics["converged_at"]
    app.keys("D")
    assert "survives" in app.said
