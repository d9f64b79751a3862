"""Faults that the user can mend, each told in one sentence."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

# Keep this import: if Qt is loaded between pydantic's two halves, PySide's import hook breaks the second.
from pydantic.fields import FieldInfo

Model = TypeVar("Model", bound=BaseModel)


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show as it is."""


class DivergedError(InputError):
    """The weights have blown up, so the run cannot go further."""


def brief(value: object) -> str:
    """``repr``, cut short enough for a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    names = list(known)
    close = difflib.get_close_matches(str(name)[:80].lower(), names, n=1) if len(str(name)) > 1 else []
    advice = f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(names)}."
    return InputError(f"There is no {what} {brief(name)}; {advice}")


@contextmanager
def located(where: str) -> Iterator[None]:
    """Say where an InputError arose: in which file, page or event."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{where}: {error}") from None


def validated(model: type[Model], data: Any, noun: str = "key") -> Model:
    """Build ``model`` from ``data``, or raise its first fault as an InputError."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = error.errors(include_url=False)
    # A misspelt key also shows up as a missing one; the misspelling is the cause.
    fault = next((f for f in faults if f["type"] == "extra_forbidden"), faults[0])
    path = fault["loc"]
    if fault["type"] == "extra_forbidden":
        misspelt = unknown(noun, path[-1], _keys(model, path[:-1]))
        raise InputError(f"{_place(path[:-1])}: {misspelt}" if path[:-1] else str(misspelt))
    name = _place(path) or "The content"
    if fault["type"] == "missing":
        raise InputError(f"{name} is missing.")
    if fault["type"] == "value_error":
        reason = str(fault["ctx"]["error"])
        raise InputError(f"{name}: {reason}" if path else reason)
    if fault["type"] in ("model_type", "dict_type"):
        reason = "should be a table of keys and values"
    elif fault["type"] == "tuple_type":
        reason = "should be a list"
    else:
        reason = fault["msg"].split(" ", 1)[1].split(", unable to")[0].split(" after validation")[0]
    raise InputError(f"{name} {reason}, not {brief(fault['input'])}.")


def _place(path: tuple[int | str, ...]) -> str:
    """('page', 2, 'goal') as 'page 3, goal'. Users count from one."""
    return "".join(f" {part + 1}" if isinstance(part, int) else f", {part[:40]}" for part in path)[2:]


def _keys(model: Any, path: tuple[int | str, ...]) -> list[str]:
    """The keys allowed in the table that ``path`` leads to."""
    for part in path:
        if isinstance(part, str):
            model = model.model_fields[part].annotation
            while get_args(model):  # through tuple[X, ...] and X | None
                model = get_args(model)[0]
    fields: dict[str, FieldInfo] = model.model_fields
    return [field.alias or name for name, field in fields.items()]
