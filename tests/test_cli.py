import csv
import json
import os
import subprocess
import sys

import pytest

NO_DISPLAY = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}


def test_run_saves_and_goes_on(tmp_path, cli):
    cli("run", "exp4", "--seed", 7, "--set", "c1=0.2", "--steps", 100, "--save", tmp_path / "a.json")
    resumed = json.loads(cli("run", tmp_path / "a.json", "--steps", 50, "--json")[1])
    assert resumed == json.loads(cli("run", "exp4", "--seed", 7, "--set", "c1=0.2", "--steps", 150, "--json")[1])
    assert (resumed["step"], resumed["seed"]) == (150, 7)


def test_a_sweep_writes_tidy_csv(tmp_path, cli):
    arguments = ("--seeds", 3, "--first-seed", 4, "--sweep", "rules=printed,reconstructed", "-o", tmp_path / "s.csv")
    assert "rules = printed" in cli("study", "exp1", *arguments)[1]
    rows = list(csv.DictReader((tmp_path / "s.csv").read_text().splitlines()))
    assert [(row["seed"], row["rules"]) for row in rows[:3]] == [
        ("4", "printed"),
        ("4", "reconstructed"),
        ("5", "printed"),
    ]
    assert len(rows) == 6 and float(rows[1]["uphill_share"]) > 0.8


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rnu exp1", "no command 'rnu'"),
        ("study exp1 --seeds 1-10", "--seeds"),
        ("run exp9", "no experiment or file 'exp9'"),
        ("run exp1 --set c1", "KEY=VALUE"),
        ("run exp1 --set c1=fast", "c1 should be a valid number"),
        ("run exp1 --steps -3", "number of steps"),
        ("run exp4 --set c2=2 --set gain=200", "diverged"),
        ("run exp1 --save missing/a.json", "folder does not exist"),
        ("run absent.json", "cannot be read"),
        ("study exp1 --seeds 0", "from 1 to"),
        ("study exp1 -o s.xlsx", ".csv"),
        ("figure anderson-39 -o f.png", "no figure 'anderson-39'"),
        ("figure anderson-1 -o f.jpg", "ending picks the format"),
        ("figure anderson-1 -o f.png --style neon", "no style 'neon'"),
        ("figure anderson-1 -o f.png --size 9000x9000", "width and height"),
        ("figure boxes --steps 1 --panel field -o f.png", "no cartpole panel"),
        ("figure exp1 -o f.csv", "one panel"),
        ("figure -o f.png", "either"),
        ("video exp1 -o v.avi", ".gif"),
        ("video exp1 --frames 1 -o v.gif", "number of frames"),
        ("check nothing", "no lesson"),
    ],
)
def test_a_fault_is_one_line_and_writes_nothing(tmp_path, monkeypatch, cli, qapp, arguments, message):
    monkeypatch.chdir(tmp_path)
    code, _, errors = cli(*arguments.split())
    assert (code, errors.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    assert message in errors


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_it_names_the_commands_that_need_none():
    result = subprocess.run(
        [sys.executable, "-m", "asnviz"], env=NO_DISPLAY, capture_output=True, text=True, timeout=60
    )
    assert result.returncode == 2
    assert "no display" in result.stderr and "figure" in result.stderr


@pytest.mark.parametrize("command", ["figure exp1 -o f.svg", "video exp1 --frames 2 -o v.gif"])
def test_drawing_in_a_fresh_process_with_no_display(tmp_path, command):
    arguments = [sys.executable, "-m", "asnviz", *command.split()]
    result = subprocess.run(arguments, cwd=tmp_path, env=NO_DISPLAY, capture_output=True, text=True, timeout=90)
    assert (result.stderr, [path.name for path in tmp_path.iterdir()]) == ("", command.split()[-1:])
