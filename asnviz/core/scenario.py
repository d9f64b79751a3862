"""The one value that fixes a run: world, parameters, seed and events."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple

from asnviz.core.errors import InputError, brief, located, unknown
from asnviz.core.params import Parameters
from asnviz.core.world import World

MAX_STEPS = 10**12
MAX_SEED = 2**53  # the largest whole number that every JSON reader keeps exact
MAX_EVENTS = 500_000

Kind = Literal["place", "set", "push"]


class Event(NamedTuple):
    step: int
    kind: Kind
    values: Mapping[str, Any]
    note: str = ""  # shown while the window waits before this event


@dataclass(frozen=True)
class Scenario:
    """``events`` are the schedule, and act as the run leaves their step (those of step 0, at once).

    ``actions`` are what the user did, and act as the run reaches their step. So a run that is paused
    at the end of a stage still shows that stage, yet shows a click straight away.
    """

    world: World
    parameters: Any
    seed: int = 0
    steps: int | None = None  # the end of the schedule
    events: tuple[Event, ...] = ()
    actions: tuple[Event, ...] = ()
    name: str = ""  # of the experiment that it came from
    title: str = "Untitled"
    hint: str = ""
    ending: str = ""
    speed: float = 30  # steps a second, as the window opens it

    def varied(self, seed: int | None = None, changes: Mapping[str, Any] | None = None) -> "Scenario":
        """The same scenario with another seed or other starting parameters."""
        seed = self.seed if seed is None else whole_number("The seed", seed, MAX_SEED)
        if not changes:
            return replace(self, seed=seed)
        return replace(self, seed=seed, parameters=self.parameters.changed(changes)).checked()

    def checked(self) -> "Scenario":
        """Refuse now any event that would fail when its step comes."""
        parameters = self.parameters
        ordered = [(e.step, 2 if e.step else 0, "events", n, e) for n, e in enumerate(self.events, 1)]
        ordered += [(e.step, 1, "actions", n, e) for n, e in enumerate(self.actions, 1)]
        for _, _, where, number, event in sorted(ordered):
            with located(f"{where} {number}"):
                parameters = check_event(self.world, parameters, event)
        return self


def whole_number(name: str, value: Any, high: int, low: int = 0) -> int:
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())  # such as 1e6
    if isinstance(value, bool) or not whole or not low <= int(value) <= high:
        raise InputError(f"{name} should be a whole number from {low:,} to {high:,}, not {brief(value)}.")
    return int(value)


def needs_restart(old: Parameters, new: Parameters) -> list[str]:
    declarations = old.declarations()
    return [name for name in new.differences(old) if declarations[name].restart]


def check_event(world: World, parameters: Parameters, event: Event) -> Parameters:
    """Return the parameters after ``event``, or raise what is wrong with it."""
    if event.kind == "set":
        changed = parameters.changed(event.values)
        for name in needs_restart(parameters, changed):
            raise InputError(f"{name} cannot change while a run is under way; it needs a restart.")
        return changed
    limits = world.limits.get(event.kind)
    if limits is None:
        raise InputError(f"The {world.name} world has nothing to {event.kind}.")
    if not event.values:
        raise InputError(f"To {event.kind}, give at least one of {', '.join(limits)}.")
    for name, value in event.values.items():
        if name not in limits:
            raise unknown("coordinate", name, limits)
        low, high = limits[name]
        if isinstance(value, bool) or not isinstance(value, Real) or not (value <= high and not value < low):
            raise InputError(f"{name} should be a number from {low:.4g} to {high:.4g}, not {brief(value)}.")
    return parameters
