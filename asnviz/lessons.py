"""Lessons: pages of text over ordinary scenarios. Any page's state is rebuilt from the file alone."""

import math
import re
import time
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from asnviz import catalog
from asnviz.cartpole import measures as cartpole_measures
from asnviz.core.errors import InputError, located, unknown, validated
from asnviz.core.files import read_bytes
from asnviz.core.frame import Frame
from asnviz.core.notation import figure, listed
from asnviz.core.params import Table
from asnviz.core.replay import ENDS
from asnviz.core.scenario import MAX_SEED, Scenario
from asnviz.core.world import Happening
from asnviz.plane import kernel as plane_kernel
from asnviz.view import DASHBOARDS, View, check_panels

MAX_BYTES = 300_000
MAX_LESSON_STEPS = 20_000_000  # in one run
MAX_CHECK_SECONDS = 60  # with room for a first compile on a slow laptop
CHUNK_STEPS = 50_000
PLACEHOLDER = re.compile(r"(?<!\\)\{([a-z_][a-z0-9_]*)\}")
Text = Annotated[str, Field(max_length=3000)]


class Move(Table):
    run: int | None = Field(None, ge=1, le=MAX_LESSON_STEPS)
    until: Literal["end", "recruitment", "birth", "failure", "ceiling"] | None = None
    place: dict[str, Any] | None = None
    set: dict[str, Any] | None = None
    push: dict[str, Any] | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if len(self.model_fields_set) != 1:
            raise ValueError("a move needs exactly one of run, until, place, set and push.")
        return self


Moves = Annotated[tuple[Move, ...], Field(max_length=50)]


class Goal(Table):
    text: Text
    when: dict[str, Any] = Field(min_length=1)  # a fact's value, or [lowest, highest]

    def unmet(self, facts: Mapping[str, Any]) -> str:
        """The first condition that fails, or ''."""
        numbers = {name: value for name, value in facts.items() if not isinstance(value, str | list)}
        for name, wanted in self.when.items():
            if name not in numbers:
                raise unknown("fact", name, numbers)
            bounds = wanted if isinstance(wanted, list) else [wanted, wanted]
            if len(bounds) != 2 or not all(isinstance(bound, int | float) for bound in bounds):
                raise InputError(f"{name} should be a number, or [lowest, highest].")
            if numbers[name] is None or not bounds[0] - 1e-9 <= numbers[name] <= bounds[1] + 1e-9:
                return f"{name} is {_shown(name, numbers[name])}, not {wanted}"
        return ""


class Page(Table):
    title: Annotated[str, Field(max_length=200)]
    text: Text = ""
    experiment: str | None = None  # starts afresh; otherwise the page goes on from the one before
    seed: int | None = Field(None, ge=0, le=MAX_SEED)
    parameters: dict[str, Any] = Field(default_factory=dict)
    rival: str | None = None
    setup: Moves = ()  # made before the page shows
    show: tuple[str, ...] = ()
    view: dict[str, Any] = Field(default_factory=dict)
    ghost: bool = False  # pin the end of the page before
    question: Text = ""
    hide: tuple[str, ...] = ()  # until the reveal
    play: Moves = ()  # what Next does, or the class does by hand
    speed: float | None = Field(None, ge=1, le=1e9)
    goal: Goal | None = None
    after: Text = ""

    @property
    def has_reveal(self) -> bool:
        return bool(self.play or self.after or self.hide)


class _File(Table):
    title: Annotated[str, Field(max_length=200)]
    page: tuple[Page, ...] = Field(min_length=1, max_length=100)


@dataclass(frozen=True)
class Lesson:
    title: str
    pages: tuple[Page, ...]
    folder: Path  # a page's experiment may be a file beside the lesson

    def _scenario(self, name: str) -> Scenario:
        if not name.lower().endswith(".json"):
            return catalog.experiment(name)
        if re.search(r"[/\\:\x00]", name):  # a path could lead to a network share
            raise InputError("A scenario file has to be in the lesson's own folder; give just its name.")
        return catalog.load(self.folder / name)[0]

    def _opening(self, index: int) -> int:
        return max(n for n in range(index + 1) if self.pages[n].experiment is not None)

    def rival(self, index: int) -> Scenario | None:
        name = self.pages[self._opening(index)].rival
        return None if name is None else self._scenario(name)

    def _start(self, index: int) -> catalog.Run:
        page = self.pages[index]
        with located(f"page {index + 1}, experiment"):
            scenario = self._scenario(page.experiment or "")
        with located(f"page {index + 1}, parameters"):
            return catalog.open_run(scenario, page.seed, page.parameters)

    def run_at(self, index: int, played: bool = False) -> catalog.Run:
        """A fresh run, as page ``index`` opens or after its ``play``."""
        first = self._opening(index)
        run = self._start(first)
        for n in range(first, index + 1):
            self.make_moves(run, n, "setup")
            if n < index or played:
                self.make_moves(run, n, "play")
        return run

    def make_moves(self, run: catalog.Run, index: int, key: str, deadline: float = math.inf) -> None:
        for number, move in enumerate(getattr(self.pages[index], key), 1):
            with located(f"page {index + 1}, {key} {number}"):
                _make(run, move, deadline)

    def check(self) -> None:
        """Play every page, and raise the first fault with its page and key."""
        run = self._start(0)
        deadline = time.monotonic() + MAX_CHECK_SECONDS
        for index, page in enumerate(self.pages):
            where = f"page {index + 1}"
            if page.experiment is not None:
                before, run = run, self._start(index)
                if page.ghost and (index == 0 or before.world is not run.world):
                    raise InputError(f"{where}, ghost: There is no page before it in the same world to pin.")
                with located(f"{where}, rival"):
                    if (rival := self.rival(index)) and rival.world is not run.world:
                        raise InputError("Both runs of a race must be in the same world.")
            self.make_moves(run, index, "setup", deadline)
            with located(f"{where}, view"):
                view = View().changed(page.view)
            for key in ("show", "hide"):
                with located(f"{where}, {key}"):
                    check_panels(run.world.name, getattr(page, key))
            with located(f"{where}, hide"):
                for name in set(page.hide) - set(page.show or DASHBOARDS[run.world.name]):
                    raise InputError(f"{name} is not among the panels shown.")
            self.make_moves(run, index, "play", deadline)
            known = facts(run.frame(), view)
            for key in ("text", "question", "after"):
                with located(f"{where}, {key}"):
                    filled(getattr(page, key), known)
            with located(f"{where}, goal"):
                if page.goal and (fault := page.goal.unmet(known)):
                    raise InputError(f"The page's play does not reach it: {fault}.")


def _make(run: catalog.Run, move: Move, deadline: float) -> None:
    if move.run is None and move.until is None:
        kind: Any = next(iter(move.model_fields_set))
        run.act(kind, dict(getattr(move, kind)))
        return
    if move.until not in (None, "end") and (move.until == "recruitment") != (run.world.name == "plane"):
        raise InputError(f"The {run.world.name} world has no {move.until}.")
    target = run.step + (move.run or 0)
    while run.step < MAX_LESSON_STEPS and target <= MAX_LESSON_STEPS:
        if time.monotonic() > deadline:
            raise InputError(f"The lesson takes over {MAX_CHECK_SECONDS} s to compute, which is too slow for a class.")
        if move.run is not None:
            run.advance(min(target - run.step, CHUNK_STEPS))
            if run.step == target:
                return
        elif move.until == "end":
            run.finish(CHUNK_STEPS)
            if run.finished:
                return
        else:
            wanted = Happening[str(move.until).upper()]
            if (happened := run.advance(CHUNK_STEPS, wanted | ENDS)) & wanted:
                return
            if happened:
                raise InputError(f"The run ends before any {move.until}.")
    raise InputError(f"It is not done within a lesson's limit of {MAX_LESSON_STEPS:,} steps a run.")


def facts(frame: Frame, view: View) -> dict[str, Any]:
    """What a page's text can name, and its goal can test."""
    known = {key: value for key, value in frame.parameters.values().items() if not isinstance(value, list)}
    known |= frame.metrics | {"seed": frame.scenario.seed}
    phases = frame.world.explain(frame.state, frame.constants) if view.phase and frame.step else []
    phase = phases[min(view.phase, len(phases)) - 1] if phases else None
    known |= {"equation": phase.equation if phase else "", "working": phase.remark if phase else ""}
    state = frame.state
    if frame.world.name == "cartpole":
        known |= dict(zip(("x", "xd", "th", "thd"), state["x"].tolist(), strict=True))
        return known | {"outcome": cartpole_measures.outcome(state) or "it is still up", "rhat": state["rhat"]}
    r, _ = plane_kernel.respond(state, frame.constants, state["x"][:1].copy(), state["x"][1:].copy())
    known |= {"element_here": int(r.argmax()) + 1, "winner": int(state["winner"]) + 1, "d": state["d"]}
    known["silenced"] = len(frame.parameters.silenced)
    return known | {"first_recruit": int(state["recruited_at"][0, 1]) + 1 if state["recruitments"] else None}


def _shown(name: str, value: Any) -> str:
    if value is None:
        return "none yet"
    if isinstance(value, list):
        return listed(value)
    if isinstance(value, float):
        return f"{value:.0%}" if name.endswith("_share") else figure(value, ".3g")
    return f"{value:,}" if type(value) is int else str(value)


def filled(text: str, known: Mapping[str, Any]) -> str:
    """Put the facts in place of {names}. Only a look-up: nothing in a lesson is ever evaluated."""

    def fact(match: re.Match[str]) -> str:
        if match[1] not in known:
            raise unknown("fact", match[1], known)
        return _shown(match[1], known[match[1]])

    return PLACEHOLDER.sub(fact, text)


def shipped() -> dict[str, Path]:
    """By name, in teaching order: 1-one-step.toml is 'one-step'."""
    return {path.stem.split("-", 1)[1]: path for path in sorted((catalog.RESOURCES / "lessons").glob("*.toml"))}


def is_lesson(source: str) -> bool:
    return source.lower().endswith(".toml") or source in shipped()


def read(source: str | Path) -> Lesson:
    """A shipped lesson's name, or a path. Use ``Lesson.check`` to play it through."""
    path = shipped().get(str(source)) or Path(source).expanduser()
    if not path.suffix and not path.is_file():
        raise unknown("lesson", str(source), shipped())
    with located(str(source)):
        if path.suffix.lower() in (".json", ".png"):
            raise InputError("A lesson is a .toml file; try this one with `asnviz run`.")
        try:
            content = tomllib.loads(read_bytes(path, MAX_BYTES).decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise InputError("It is not UTF-8 text; save it again with the encoding UTF-8.") from None
        except InputError:
            raise
        except RecursionError:
            raise InputError("It is nested too deeply.") from None
        except ValueError as error:
            raise InputError(f"It is not valid TOML: {str(error)[:200]}.") from None
        file = validated(_File, content)
        if file.page[0].experiment is None:
            raise InputError("page 1, experiment is missing: the first page has to start one.")
        for number, page in enumerate(file.page, 1):
            for key in page.model_fields_set & {"seed", "parameters", "rival"} if page.experiment is None else ():
                raise InputError(f"page {number}, {key}: Only a page that starts an experiment can have this.")
    return Lesson(file.title, file.page, path.parent)
