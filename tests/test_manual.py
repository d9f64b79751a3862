"""The manual's examples run, in order, and its tables and links are current."""

import re
import shlex
from pathlib import Path

import pytest

import manual_tables
from asnviz import catalog
from asnviz.gui.help_dialogs import PAGES

MANUAL = sorted((catalog.RESOURCES / "manual").glob("*.md"))
README = Path(__file__).parents[1] / "README.md"
TESTED_ELSEWHERE = ("asnviz claims", "asnviz figure --all")  # and slow


@pytest.mark.parametrize("page", [*MANUAL, README], ids=lambda page: page.stem)
def test_examples_and_links(page, tmp_path, monkeypatch, cli, qapp):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if language in ("json", "toml"):
            Path(f"mine.{language}").write_text(code, "utf-8")
        elif language == "python":
            exec(code, {})
        elif language == "sh":
            for line in code.splitlines():
                words = shlex.split(line, comments=True)
                if len(words) > 2 and words[0] == "asnviz" and not line.startswith(TESTED_ELSEWHERE):
                    assert cli(*words[1:])[::2] == (0, ""), line
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / link).exists(), link


def test_the_parameter_tables_are_the_declarations():
    assert manual_tables.PAGE.read_text("utf-8") == manual_tables.page(), "run python tests/manual_tables.py"


def test_f1_lists_every_page():
    assert sorted(PAGES) == sorted(page.stem for page in MANUAL)
