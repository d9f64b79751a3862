import codecs

import pytest

from asnviz import catalog, lessons

MINE = """title = "Leçon 一"
[[page]]
title = "Здравствуйте"
experiment = "section7"
text = \"\"\"
Étape {step}.

Deuxième.\"\"\"
play = [{ run = 100 }]
goal = { text = "Run", when = { step = 100 } }
"""


@pytest.mark.parametrize("name", lessons.shipped())
def test_every_shipped_lesson_plays(cli, name):
    code, output, _ = cli("check", name)
    assert code == 0 and "every goal is reached" in output
    assert name not in catalog.EXPERIMENTS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("step = 100", "uphill_share = [0.99, 1]", "page 1, goal: The page's play does not reach it: uphill_share"),
        ("step = 100", "stpe = 100", "page 1, goal: There is no fact 'stpe'"),
        ("{step}", "{__class__}", "page 1, text: There is no fact"),
        ("play =", "paly =", "page 1: There is no key 'paly'; did you mean 'play'?"),
        ("{ run = 100 }", "{ run = 1000000000000 }", "page 1, play 1, run should be"),
        ("{ run = 100 }", "{ place = { x1 = 30 } }", "page 1, play 1: x1 should be"),
        ('"section7"', '"section8"', "page 1, experiment: There is no experiment"),
        ("play =", 'show = ["cart"]\nplay =', "page 1, show: There is no plane panel"),
        ("play =", "view = { arrows = 99 }\nplay =", "page 1, view: arrows should be"),
        ("[[page]]", "[[page]", "not valid TOML"),
    ],
)
def test_a_fault_is_named_by_page_and_key(tmp_path, cli, old, new, message):
    (tmp_path / "mine.toml").write_text(MINE.replace(old, new), "utf-8")
    code, _, errors = cli("check", tmp_path / "mine.toml")
    assert code == 2 and message in errors


def test_notepad_and_other_scripts_make_no_difference(tmp_path):
    (tmp_path / "clean.toml").write_bytes(MINE.encode())
    (tmp_path / "notepad.toml").write_bytes(codecs.BOM_UTF8 + MINE.replace("\n", "\r\n").encode())
    assert lessons.read(tmp_path / "notepad.toml") == lessons.read(tmp_path / "clean.toml")
    assert lessons.read(tmp_path / "notepad.toml").title == "Leçon 一"
