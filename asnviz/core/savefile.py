"""The JSON file: a scenario and, if it was saved from a run, the whole state at one step."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from asnviz.core import records
from asnviz.core.errors import InputError, brief, located, unknown, validated
from asnviz.core.files import write_atomically
from asnviz.core.params import Table
from asnviz.core.records import Record
from asnviz.core.scenario import MAX_EVENTS, MAX_SEED, MAX_STEPS, Event, Scenario, whole_number
from asnviz.core.world import World

FORMAT = 1
MAX_BYTES = 64_000_000
MAX_BRACKETS = 2_500_000  # lists and tables; each costs some 60 times its two bytes once parsed

Hex = Annotated[str, Field(pattern="^0x[0-9a-f]{1,32}$")]
Text = Annotated[str, Field(max_length=400)]


class Saved(NamedTuple):
    state: Record
    generator: Any
    reached: int


class _Generator(Table):
    """PCG64. Its 128-bit numbers are text, because other JSON tools would round them."""

    state: Hex
    inc: Hex


class _Saved(Table):
    reached: int = Field(ge=0, le=MAX_STEPS)
    generator: _Generator
    state: dict[str, Any]


class _File(Table):
    format: int = Field(FORMAT, ge=1)
    experiment: str | None = None
    world: str | None = None
    name: Text = ""
    title: Text = ""
    hint: Text = ""
    ending: Text = ""
    speed: float = Field(30, ge=1, le=1e9)
    seed: int = Field(0, ge=0, le=MAX_SEED)
    steps: int | None = Field(None, ge=1, le=MAX_STEPS)
    parameters: dict[str, Any] = Field(default_factory=dict)
    events: tuple[Any, ...] = Field((), max_length=MAX_EVENTS)
    actions: tuple[Any, ...] = Field((), max_length=MAX_EVENTS)
    saved: _Saved | None = None


def encode(scenario: Scenario, saved: Saved | None = None) -> str:
    """Every parameter is written, so the file means the same if a default ever changes."""
    head = {"format": FORMAT, "world": scenario.world.name}
    head |= {key: getattr(scenario, key) for key in ("name", "title", "hint", "ending", "speed", "seed", "steps")}
    head["parameters"] = scenario.parameters.values()
    parts = [f'"{key}": {json.dumps(value)}' for key, value in head.items()]
    for key, events in (("events", scenario.events), ("actions", scenario.actions)):
        lines = (json.dumps({"step": e.step, e.kind: e.values} | ({"note": e.note} if e.note else {})) for e in events)
        parts.append(f'"{key}": [' + ",".join("\n  " + line for line in lines) + "]")
    if saved:
        generator = {key: hex(value) for key, value in saved.generator["state"].items()}
        body = {"reached": saved.reached, "generator": generator, "state": records.to_json(saved.state)}
        parts.append(f'"saved": {json.dumps(body, separators=(",", ":"))}')
    return "{\n " + ",\n ".join(parts) + "\n}\n"


def decode(
    data: bytes, world_named: Callable[[str], World], experiment_named: Callable[[str], Scenario], title: str
) -> tuple[Scenario, Saved | None]:
    """``title`` stands in if the file has none."""
    file = validated(_File, _parse(data))
    if file.experiment is not None:
        base = experiment_named(file.experiment)
        if file.world not in (None, base.world.name):
            raise InputError(f"{file.experiment} belongs to the {base.world.name} world, not {brief(file.world)}.")
    elif file.world is not None:
        world = world_named(file.world)
        base = Scenario(world, world.parameters(), title=title)
    else:
        raise InputError('It names neither a "world" (plane or cartpole) nor an "experiment" to start from.')
    given = {key: getattr(file, key) for key in file.model_fields_set - {"format", "experiment", "world", "saved"}}
    with located("parameters"):
        given["parameters"] = base.parameters.changed(file.parameters)
    for key in given.keys() & {"events", "actions"}:
        given[key] = tuple(_event(key, number, entry) for number, entry in enumerate(given[key], 1))
    scenario = replace(base, **given).checked()
    scenario = replace(
        scenario,
        events=tuple(sorted(scenario.events, key=lambda event: event.step)),
        actions=tuple(sorted(scenario.actions, key=lambda event: event.step)),
    )
    if scenario.steps is None and scenario.world.default_steps:
        last = max((event.step for event in scenario.events), default=0)
        scenario = replace(scenario, steps=min(last + scenario.world.default_steps, MAX_STEPS))
    if file.events and not file.saved and scenario.steps and scenario.events[-1].step >= scenario.steps:
        raise InputError(
            f'An event at step {scenario.events[-1].step:,} would never act, since the run ends at "steps": '
            f"{scenario.steps:,}."
        )
    return scenario, _saved(scenario, file.saved) if file.saved else None


def _too_large(data: bytes) -> bool:
    brackets = data.count(b"[") + data.count(b"{")
    return len(data) > MAX_BYTES or brackets > MAX_BRACKETS or data.count(b",") > 2 * MAX_BRACKETS


def write(path: str | Path, text: str) -> None:
    """Never a file that could not be opened again."""
    if _too_large(data := text.encode()):
        raise InputError(
            "The run has too many actions for a file. Go back to an earlier step and act there, then save."
        )
    write_atomically(path, data)


def _parse(data: bytes) -> Any:
    if _too_large(data):
        raise InputError("It holds more values than any run can.")
    try:
        content = json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(
            f"It is not valid JSON, or is cut short ({error.msg}: line {error.lineno}, column {error.colno})."
        ) from None
    except UnicodeDecodeError:
        raise InputError("It is not JSON text; if you wrote it, save it as UTF-8.") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("It is nested too deeply, or holds a number that is too long.") from None
    # Before anything else, since a newer format may have keys that we would call misspelt.
    if isinstance(content, dict) and isinstance(version := content.get("format"), int) and version > FORMAT:
        raise InputError(f"It was saved by a newer asnviz (format {brief(version)}); upgrade to open it.")
    return content


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f"The key {brief(key)} is given twice.")
        table[key] = value
    return table


def _event(where: str, number: int, entry: Any) -> Event:
    """By hand, not as a model: a file may hold half a million."""
    try:
        if not isinstance(entry, dict):
            raise InputError(f"It should be a table of keys and values, not {brief(entry)}.")
        kinds = [key for key in entry if key not in ("step", "note")]
        for kind in kinds:
            if kind not in ("place", "set", "push"):
                raise unknown("key", kind, ("step", "place", "set", "push", "note"))
        if len(kinds) != 1 or not isinstance(entry[kinds[0]], Mapping):
            raise InputError('It needs one of "place", "set" and "push", with a table of values.')
        note = entry.get("note", "")
        if not isinstance(note, str) or len(note) > 400:
            raise InputError("Its note should be text of at most 400 characters.")
        return Event(whole_number("step", entry.get("step"), MAX_STEPS), kinds[0], entry[kinds[0]], note)
    except InputError as error:
        raise InputError(f"{where} {number}: {error}") from None


def _saved(scenario: Scenario, saved: _Saved) -> Saved:
    state = records.from_json(scenario.world.state_type, saved.state)
    counters = [name for name in state.dtype.names if state.dtype[name].base.kind == "i"]
    records.require_within(state, **dict.fromkeys(counters, (-1, 3 * MAX_STEPS)))
    records.require_within(state, step=(0, MAX_STEPS), diverged=(0, 1))
    scenario.world.check(state, scenario.parameters)
    if int(saved.generator.inc, 16) % 2 == 0:
        raise InputError("The generator's 'inc' should be odd.")
    numbers = {key: int(text, 16) for key, text in saved.generator}
    generator = {"bit_generator": "PCG64", "state": numbers, "has_uint32": 0, "uinteger": 0}
    return Saved(state, generator, saved.reached)
