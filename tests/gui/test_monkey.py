import pytest
from PySide6.QtGui import QGuiApplication

from monkey import Monkey


@pytest.mark.parametrize("experiment", ["section7", "eucart"])
def test_a_random_user_breaks_nothing(open_window, tmp_path, experiment):
    app = open_window(experiment)
    monkey = Monkey(app, tmp_path, seed=experiment)
    for _ in range(350):
        monkey.act()
    app.window.tools.close()
    app.window.documents.open("section7")
    app.settle()
    assert app.run_steps(10).step == 10
    QGuiApplication.clipboard().clear()
