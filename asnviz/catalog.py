"""Worlds and experiments by name, and the Python interface over them."""

import io
import warnings
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from asnviz.cartpole import measures as cartpole_measures
from asnviz.cartpole.world import CartPole
from asnviz.core import run as core_run
from asnviz.core import savefile
from asnviz.core import study as core_study
from asnviz.core.errors import InputError, brief, located, unknown
from asnviz.core.files import read_bytes
from asnviz.core.replay import Replay
from asnviz.core.savefile import Saved
from asnviz.core.scenario import Scenario
from asnviz.core.world import World
from asnviz.plane.world import Plane

__all__ = ["InputError", "Run", "study"]

RESOURCES = Path(str(files("asnviz_resources")))
WORLDS: dict[str, World] = {"plane": Plane(), "cartpole": CartPole()}
EXPERIMENTS = ("section7", "exp1", "exp2", "exp3", "exp4", "boxes", "eucart", "exp4-fast", "soft", "soft-sturdy")
PNG_KEY = "asnviz-run"  # the text chunk in which an exported PNG carries its run
CHECKED_AT_ONCE = 2_000_000  # steps; a longer past is checked when it is replayed

Source = str | Path | Scenario


def world_named(name: str) -> World:
    if name not in WORLDS:
        raise unknown("world", name, WORLDS)
    return WORLDS[name]


@cache
def experiment(name: str) -> Scenario:
    if name not in EXPERIMENTS:
        raise unknown("experiment", name, EXPERIMENTS)
    return decode((RESOURCES / "experiments" / f"{name}.json").read_bytes(), name)[0]


def decode(data: bytes, title: str = "Untitled") -> tuple[Scenario, Saved | None]:
    return savefile.decode(data, world_named, experiment, title)


def load(source: Source) -> tuple[Scenario, Saved | None]:
    """An experiment by name, a scenario or saved run (.json), or an exported PNG."""
    if isinstance(source, Scenario):
        return source, None
    if not isinstance(source, str | Path):
        raise InputError(f"Give an experiment's name or a file's path, not {brief(source)}.")
    if source in EXPERIMENTS:
        return experiment(str(source)), None
    path = Path(source).expanduser()
    if not path.suffix and not path.is_file():
        raise unknown("experiment or file", str(source), EXPERIMENTS)
    with located(str(source)):
        if path.suffix.lower() == ".toml":
            raise InputError("A lesson opens in the window, or plays with `asnviz check`.")
        data = read_bytes(path, savefile.MAX_BYTES)
        return decode(_run_in_png(data) if path.suffix.lower() == ".png" else data, path.stem)


def _run_in_png(data: bytes) -> bytes:
    from PIL import PngImagePlugin

    PngImagePlugin.MAX_TEXT_CHUNK = savefile.MAX_BYTES
    try:
        text = PngImagePlugin.PngImageFile(io.BytesIO(data)).info.get(PNG_KEY)  # no pixel is decoded
    except (OSError, SyntaxError, ValueError):
        raise InputError("It is not a PNG file, or is damaged.") from None
    if not isinstance(text, str):
        raise InputError("It holds no run; only a PNG that asnviz exported does, until it is edited.")
    return text.encode()


def open_run(source: Source, seed: int | None = None, changes: Mapping[str, Any] | None = None) -> "Run":
    """Like ``Run``, for names that a user typed, and with the check of a saved past left to the caller."""
    run = Run.__new__(Run)
    run._load(source, seed, changes or {})
    return run


class Run(core_run.Run):
    """An experiment or a file, ready to run: ``Run("exp4", seed=7, c1=0.2)``.

    A saved run opens at its saved step, and parameters given here act from there. With another seed
    it is another run, and starts from step 0.
    """

    def __init__(self, source: Source = "section7", seed: int | None = None, **parameters: Any) -> None:
        self._load(source, seed, parameters)
        self.check_short_past()
        if self.notice:
            warnings.warn(self.notice, stacklevel=2)

    def check_short_past(self) -> None:
        if self.unchecked_steps <= CHECKED_AT_ONCE:
            self.check_past(CHECKED_AT_ONCE)

    def _load(self, source: Source, seed: int | None, changes: Mapping[str, Any]) -> None:
        scenario, saved = load(source)
        if saved and (saved.state["step"] or not changes) and seed in (None, scenario.seed):
            super().__init__(scenario, saved)
            if changes:
                self.act("set", dict(changes))
        else:
            super().__init__(scenario.varied(seed, changes))

    def sturdiness(self, starts: float = 0.2, episodes: int = 100) -> dict[str, float]:
        """The shares of random starts and of pushes that the cart-pole controller, frozen, survives."""
        return sturdiness(self, starts, episodes)


def sturdiness(run: Replay, starts: float = 0.2, episodes: int = 100) -> dict[str, float]:
    if run.world.name != "cartpole":
        raise InputError("Sturdiness is a measure of cart-pole controllers.")
    frame = run.frame()
    return cartpole_measures.sturdiness(frame.state, frame.constants, starts, episodes)


def study(
    source: Source,
    seeds: Iterable[int] | int = 30,
    *,
    sweep: Mapping[str, Sequence[Any]] | None = None,
    executor: Executor | None = None,
    **parameters: Any,
) -> list[dict[str, Any]]:
    """Run ``source`` to its end on each seed, on all cores. One dict of seed and metrics a run, in order."""
    scenario = load(source)[0].varied(changes=parameters)
    plans = core_study.plan(scenario, range(seeds) if isinstance(seeds, int) else seeds, sweep)
    return [member.row for member in core_study.in_order(core_study.members(plans, executor=executor))]
