import codecs
import errno
import json
import os
from pathlib import Path

import pytest

import asnviz
from asnviz.core import files, savefile

FIXTURES = Path(__file__).parents[1] / "fixtures"


def saved(experiment="exp1", steps=300):
    run = asnviz.Run(experiment)
    run.advance(steps)
    return run.to_json()


def edited(text, *path, value):
    content = holder = json.loads(text)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return json.dumps(content)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: saved()[:900], "cut short"),
        (lambda: "", "empty"),
        (lambda: "[1]", "should be a table"),
        (lambda: "[" * 100_000, "nested too deeply"),
        (lambda: "[" * 3_000_000, "more values"),
        (lambda: " " * (savefile.MAX_BYTES + 1), "larger than the limit"),
        (lambda: "{}", 'neither a "world"'),
        (lambda: '{"format": 2, "novelty": 1}', "newer asnviz"),
        (lambda: '{"world": "plane", "seed": "x"}', "seed should be"),
        (lambda: '{"world": "plane", "seed": 1, "seed": 2}', "given twice"),
        (lambda: '{"world": "plane", "paramters": {}}', "did you mean 'parameters'"),
        (lambda: '{"world": "plane", "parameters": {"gian": 1}}', "did you mean 'gain'"),
        (lambda: '{"world": "plane", "parameters": {"c1": NaN}}', "c1 should be"),
        (lambda: '{"world": "plane", "parameters": {"bumps": [{"x1": 1, "x2": 1, "widht": 1}]}}', "'width'"),
        (lambda: '{"world": "plane", "events": [{"step": 5, "place": {"x1": 99}}]}', "events 1: x1"),
        (lambda: '{"world": "plane", "events": [{"step": 5, "set": {"elements": 3}}]}', "needs a restart"),
        (lambda: '{"world": "plane", "steps": 5, "events": [{"step": 9, "set": {}}]}', "never act"),
        (lambda: edited(saved(), "saved", "state", "w1", value=[[float("nan")]]), "'w1'"),
        (lambda: edited(saved(), "saved", "state", "x", value=[1, 2, 3]), "'x'"),
        (lambda: edited(saved("eucart"), "saved", "state", "active", value=10**6), "'active'"),
    ],
)
def test_a_bad_file_gets_one_sentence(tmp_path, make, message):
    path = tmp_path / "bad.json"
    path.write_text(make())
    with pytest.raises(asnviz.InputError, match=message) as caught:
        asnviz.Run(path)
    assert str(caught.value).startswith(str(path)) and "\n" not in str(caught.value)


@pytest.mark.parametrize("mark, encoding", [(codecs.BOM_UTF8, "utf-8"), (b"", "utf-16")])
def test_notepad_makes_no_difference(tmp_path, mark, encoding):
    (tmp_path / "run.json").write_bytes(mark + saved().replace("\n", "\r\n").encode(encoding))
    assert asnviz.Run(tmp_path / "run.json").to_json() == saved()


def test_a_scenario_by_hand_needs_only_what_differs(tmp_path):
    (tmp_path / "mine.json").write_text('{"experiment": "exp4", "parameters": {"c1": 0.2}}')
    assert asnviz.Run(tmp_path / "mine.json").parameters == asnviz.Run("exp4", c1=0.2).parameters


@pytest.mark.filterwarnings("ignore:Replayed on this machine")
@pytest.mark.parametrize("world", ["plane", "cartpole"])
def test_format_1_opens_whole(world):
    path = FIXTURES / f"format1-{world}.json"
    run, original = asnviz.Run(path), json.loads(path.read_text())
    again = json.loads(run.to_json())
    assert original["saved"]["state"].items() <= again["saved"]["state"].items()
    assert original["parameters"].items() <= again["parameters"].items()
    assert (again["actions"], again["saved"]["generator"]) == (original["actions"], original["saved"]["generator"])
    run.advance(100)
    assert run.step == 500


def test_a_past_that_arrives_elsewhere_is_reported_and_the_state_kept(tmp_path):
    (tmp_path / "run.json").write_text(edited(saved(), "saved", "state", "x", value=[1.25, 2.5]))
    with pytest.warns(UserWarning, match="saved state is kept"):
        run = asnviz.Run(tmp_path / "run.json")
    run.seek(10)
    run.advance(290)
    assert tuple(run.state.x) == (1.25, 2.5)


def test_a_file_that_claims_a_trillion_steps_opens_at_once(tmp_path):
    (tmp_path / "run.json").write_text(edited(saved(), "saved", "state", "step", value=10**12 - 5))
    run = asnviz.Run(tmp_path / "run.json")
    run.advance(5)
    assert run.step == 10**12


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, fault):
    def fail(_):
        raise fault

    path = tmp_path / "run.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((asnviz.InputError, KeyboardInterrupt)) as caught:
        asnviz.Run("exp1").save(path)
    assert isinstance(fault, KeyboardInterrupt) or "No space left" in str(caught.value)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_run_too_large_to_open_again_is_not_saved(tmp_path, monkeypatch):
    run = asnviz.Run("exp1")
    monkeypatch.setattr(savefile, "MAX_BYTES", 100)
    with pytest.raises(asnviz.InputError, match="too many actions"):
        run.save(tmp_path / "run.json")
    assert list(tmp_path.iterdir()) == []


def test_text_in_a_csv_cell_is_never_a_formula():
    assert files.csv_bytes([{"name": "=1+1", "value": -2}]).splitlines()[1] == b"'=1+1,-2"
