"""The contract: the same scenario gives the same bits by any route, in either world."""

import itertools
import math
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import asnviz
from asnviz import catalog
from asnviz.core import timeline
from asnviz.core.playback import Playback
from asnviz.core.replay import Replay
from asnviz.core.world import Happening

WORLDS = ["section7", "exp1", "exp4", "boxes", "eucart", "soft-sturdy"]


def bits(run):
    return run.moment()[:4]


@pytest.mark.parametrize("experiment", WORLDS)
@settings(max_examples=10)
@given(chunks=st.lists(st.integers(0, 900), max_size=12))
def test_any_chunking_gives_the_same_state(experiment, chunks):
    chunked, straight = asnviz.Run(experiment), asnviz.Run(experiment)
    for steps in chunks:
        chunked.advance(steps)
        chunked.frame().metrics.clear()
    straight.advance(sum(chunks))
    assert bits(chunked) == bits(straight)


def playback(run):
    said, clock = [], itertools.count()
    return Playback(run, said.append, lambda: next(clock) / 100), said


def play_out(paced):
    while paced.work() is not None:
        pass
    return paced.run.step


@pytest.mark.parametrize("experiment", ["exp1", "eucart"])
@pytest.mark.parametrize("speed", [20, 700, math.inf])
def test_any_speed_gives_the_same_state_and_stops_exactly(experiment, speed):
    paced, _ = playback(asnviz.Run(experiment))
    paced.set_speed(speed)
    paced.play(777)
    assert play_out(paced) == 777
    straight = asnviz.Run(experiment)
    straight.advance(777)
    assert bits(paced.run) == bits(straight)


def test_play_pauses_after_each_stage_before_the_situation_moves():
    paced, _ = playback(asnviz.Run("section7"))
    paced.play()
    assert (play_out(paced), tuple(paced.run.state.x)) == (100, (3, 3))
    paced.play()
    assert (play_out(paced), tuple(paced.run.state.x)) == (250, (3, 7))


@pytest.mark.parametrize(
    ("experiment", "happening"),
    [("exp4", Happening.RECRUITMENT), ("eucart", Happening.BIRTH), ("eucart", Happening.FAILURE)],
)
def test_pause_when_stops_on_the_marked_step_at_any_speed(experiment, happening):
    for speed in (50, math.inf):
        paced, said = playback(asnviz.Run(experiment))
        paced.pause_on = happening
        paced.set_speed(speed)
        paced.play()
        assert [play_out(paced), happening] in paced.run.frame().marks.tolist()
        assert said[0].startswith("Paused")


def test_a_rival_keeps_the_same_clock_and_meets_the_same_pushes():
    paced, _ = playback(asnviz.Run("eucart"))
    paced.race(catalog.experiment("boxes"))
    paced.play(300)
    play_out(paced)
    paced.act("push", {"thd": 0.3})
    paced.play(200)
    play_out(paced)
    alone = asnviz.Run("boxes", seed=paced.run.seed)
    alone.advance(300)
    alone.push(thd=0.3)
    alone.advance(200)
    assert bits(paced.rival) == bits(alone)


def test_a_placement_replaces_the_schedules_until_it_is_undone():
    run = asnviz.Run("exp1")
    run.advance(50)
    run.place(x1=1, x2=1)
    run.finish()
    assert run.parameters.restart_every == 0
    run.undo()
    run.finish()
    assert run.parameters.restart_every == 1


def test_acting_in_the_past_starts_a_future_and_undo_brings_the_old_one_back():
    run = asnviz.Run("exp4")
    run.advance(500)
    run.set(c1=0.05)
    run.advance(500)
    old = bits(run)
    run.seek(200)
    run.place(x1=1, x2=2)
    assert (run.reached, len(run.scenario.actions)) == (200, 1)
    run.advance(900)
    new = bits(run)
    run.undo()
    assert (run.step, run.reached) == (200, 1000)
    run.redo()
    assert bits(run) == new
    run.undo()
    run.seek(1000)
    assert bits(run) == old


def test_restart_keeps_the_seed_and_the_chosen_parameters():
    run, fresh = asnviz.Run("exp1"), asnviz.Run("exp1", c1=0.05, elements=4)
    run.advance(30)
    run.set(c1=0.05)
    run.place(x1=0)
    with pytest.raises(asnviz.InputError, match="needs a restart"):
        run.set(elements=4)
    run.restart(elements=4)
    assert bits(run) == bits(fresh)


MOVES = st.lists(
    st.tuples(
        st.sampled_from(["advance", "advance", "place", "drag", "set", "seek", "undo", "redo", "reopen", "restart"]),
        st.integers(0, 400),
    ),
    max_size=14,
)


@pytest.mark.parametrize("experiment", ["section7", "exp1", "eucart"])
@settings(max_examples=60)
@given(moves=MOVES)
def test_seeking_equals_running_straight_and_a_reopened_run_goes_on(experiment, moves, tmp_path, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_CHECKPOINTS", 4)
    monkeypatch.setattr(timeline, "FIRST_SPACING", 16)
    run, plane = asnviz.Run(experiment), experiment != "eucart"
    for move, n in moves:
        if move in ("advance", "seek"):
            getattr(run, move)(n)
        elif move in ("place", "drag"):
            run.act("place", {"x1": n / 40} if plane else {"th": n / 4000}, continuing=move == "drag")
        elif move == "set":
            run.set(**{"c1": n / 2000, "restart_every": n % 7} if plane else {"alpha": n, "volunteer": n % 5 == 0})
        elif move == "reopen":
            run.save(tmp_path / "run.json")
            before, run = bits(run), asnviz.Run(tmp_path / "run.json")
            assert bits(run) == before
        elif move == "restart" or getattr(run, f"can_{move}"):
            getattr(run, move)()
        straight = Replay(run.scenario)
        straight.advance(run.step)
        assert bits(run) == bits(straight)
        assert not run.notice


def test_checkpoints_thin_out(monkeypatch):
    monkeypatch.setattr(timeline, "FIRST_SPACING", 16)
    run = asnviz.Run("boxes")
    run.advance(40_000)
    steps = [moment.step for moment in run._timeline.checkpoints]
    assert timeline.MOST_CHECKPOINTS / 2 <= len(steps) <= timeline.MOST_CHECKPOINTS
    assert len({b - a for a, b in itertools.pairwise(steps)}) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: asnviz.Run("exp5"), "no experiment or file 'exp5'"),
        (lambda: asnviz.Run("exp1", c3=1), "no parameter 'c3'"),
        (lambda: asnviz.Run("exp1", c1=math.nan), "c1 should be"),
        (lambda: asnviz.Run("exp1", c1=True), "a number is needed"),
        (lambda: asnviz.Run("exp1", seed=-1), "seed should be a whole number"),
        (lambda: asnviz.Run("exp1").advance(-1), "number of steps"),
        (lambda: asnviz.Run("exp1").place(x1=11), "x1 should be a number from 0 to 10"),
        (lambda: asnviz.Run("exp1").place(x1=math.nan), "x1 should be"),
        (lambda: asnviz.Run("exp1").push(xd=1), "nothing to push"),
        (lambda: asnviz.Run("exp1").undo(), "nothing to undo"),
        (lambda: asnviz.Run("exp1").sturdiness(), "cart-pole"),
        (lambda: asnviz.study("exp1", seeds=range(10**12)), "100,000 runs"),
    ],
)
def test_bad_calls_name_their_cause(call, message):
    with pytest.raises(asnviz.InputError, match=message):
        call()


def test_python_and_the_plain_commands_import_no_qt_and_help_no_numba():
    code = """
import sys
from asnviz.cli import main
main(["--help"])
assert not {"numba", "PySide6"} & set(sys.modules)
main(["run", "section7"])
main(["list"])
assert "PySide6" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr == ""
