import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QScrollBar, QTabBar

from asnviz import lessons
from asnviz.gui.claims_dialog import ClaimsDialog
from asnviz.gui.gallery_dialog import GalleryDialog
from asnviz.gui.help_dialogs import KeysDialog, ManualDialog
from asnviz.gui.study_dialog import StudyDialog
from asnviz.panels.theme import FAMILY
from driving import LEFT


def reveal(app):
    """A second press skips the animation."""
    app.press("PgDown")
    app.until(lambda: app.side.lesson._arrived)
    return app.keys("PgDown") if app.side.lesson._playing_to else app.settle()


@pytest.mark.parametrize("name", lessons.shipped())
def test_every_page_fits_a_small_projector(open_window, name):
    app = open_window(name)
    app.keys("F5")
    app.window.showNormal()
    app.window.resize(1280, 720)
    pane = app.side.lesson
    for index, page in enumerate(pane.lesson.pages):
        assert pane.index == index
        if page.has_reveal:
            reveal(app)
        app.settle()
        assert page.title in pane.text.toPlainText() and "{" not in pane.text.toPlainText()
        assert pane.text.verticalScrollBar().maximum() == 0
        assert pane.text.document().defaultFont().pixelSize() >= 18
        app.keys("PgDown")


def test_next_and_back_land_right_however_the_user_wanders(open_window):
    app = open_window("section-7")
    right = reveal(app).state
    app.keys("Right", "N", "L")
    app.run_steps(999)
    assert app.keys("PgDown").state == right
    app.keys("Home", "H")
    assert app.keys("PgUp").state == right
    assert app.keys("PgUp").step == 0


def test_a_goal_reached_by_hand_lifts_the_veil(open_window):
    app = open_window("section-7")
    app.side.lesson.go(4)
    app.settle()
    assert app.stage.views["surfaces"].veiled and "Try it" in app.side.lesson.text.toPlainText()
    app.run_steps(150)
    assert not app.stage.views["surfaces"].veiled and "✓ Done" in app.side.lesson.text.toPlainText()


def test_a_lessons_text_loads_nothing(open_window, tmp_path):
    red = QImage(200, 200, QImage.Format.Format_RGB32)
    red.fill(QColor("red"))
    red.save(str(tmp_path / "red.png"))
    url = (tmp_path / "red.png").as_uri()
    text = f"![a]({url}) ![b]({tmp_path / 'red.png'}) <img src='{url}'> <b>bold</b>"
    (tmp_path / "mine.toml").write_text(f'title = "t"\n[[page]]\ntitle = "p"\nexperiment = "exp1"\ntext = "{text}"')
    browser = open_window(str(tmp_path / "mine.toml")).side.lesson.text
    shown = browser.grab().toImage()
    assert all(shown.pixel(x, y) != 0xFFFF0000 for x in range(0, shown.width(), 9) for y in range(0, shown.height(), 9))
    assert "<b>bold</b>" in browser.toPlainText() and not browser.openLinks()


@pytest.mark.parametrize("experiment", ["exp1", "eucart"])
def test_every_control_has_a_name_and_the_toolbar_fits(open_window, experiment):
    app = open_window(experiment, (1024, 768))
    for kind in (QAbstractButton, QAbstractSpinBox, QComboBox, QAbstractSlider):
        for control in app.window.findChildren(kind):
            if (
                control.isVisible()
                and not isinstance(control, QScrollBar)
                and not isinstance(control.parent(), QTabBar)
            ):
                assert control.accessibleName() or control.text(), control.objectName()
    assert all(view.accessibleName() for view in app.stage.views.values())
    assert app.window.width() == 1024 and app.window.transport.buttons["projector"].isVisible()


def test_help(open_window):
    app = open_window()
    app.press("F1")
    manual = app.dialog(ManualDialog)
    for row in range(manual.contents.count()):
        manual.contents.setCurrentRow(row)
        assert manual.text.toPlainText().startswith(manual.contents.item(row).text())
    manual.reject()
    app.activate()
    app.press("?")
    assert "Play or pause" in app.dialog(KeysDialog).text.toPlainText()


def test_the_gallery_opens_a_figure_as_a_live_run(open_window):
    app = open_window()
    app.press("Ctrl+G")
    figures = app.dialog(GalleryDialog).figures
    figures.setCurrentRow(16)
    QTest.keyClick(figures, Qt.Key.Key_Return)
    assert (app.settle().scenario.name, app.frame.step, list(app.stage.views)) == ("exp1", 700, ["field"])


def test_a_study_fills_in_and_a_run_opens_live(open_window, tmp_path):
    app = open_window("exp3")
    app.press("Ctrl+T")
    dialog = app.dialog(StudyDialog)
    dialog.swept.setCurrentIndex(dialog.swept.findData("c1"))
    dialog.values.setText("0.1, 0.2")
    QTest.mouseClick(dialog.start_button, LEFT)
    app.until(lambda: not dialog.job.running)
    assert len(dialog.members) == 60 and "c1 = 0.2" in dialog.message.text()
    row = dialog.runs.visualItemRect(dialog.runs.topLevelItem(3))
    QTest.mouseClick(dialog.runs.viewport(), LEFT, pos=row.center())
    assert app.settle().metrics == next(member for member in dialog.members if member.number == 3).metrics
    dialog.save_to(str(tmp_path / "study.csv"))
    assert len((tmp_path / "study.csv").read_text().splitlines()) == 61


def test_the_claims_page_measures_now(open_window):
    app = open_window()
    app.window.commands["claims"].trigger()
    table = app.dialog(ClaimsDialog).table
    app.until(lambda: table.topLevelItem(1).text(5))
    assert table.topLevelItem(1).text(5) == "✗ does not hold"


def test_this_step_is_set_in_our_font_and_grows_on_a_projector(open_window):
    app = open_window("eucart")
    sizes = []
    for key in (".", "F5"):
        app.keys(key, "K")
        font = app.side.step.text.document().defaultFont()
        assert font.family() == FAMILY and "The decoder picks" in app.side.step.text.toPlainText()
        sizes.append(font.pixelSize())
    assert 13 <= sizes[0] < sizes[1]
