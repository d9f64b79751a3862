"""Parameters, declared once. Validation, controls, files and the manual derive from the declaration."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar, Literal, Self, get_args, get_origin

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from asnviz.core.errors import validated


@dataclass(frozen=True)
class Declaration:
    label: str
    help: str
    group: str
    default: Any
    symbol: str = ""
    low: float | None = None
    high: float | None = None
    restart: bool = False  # a change cannot act on the running network
    control: bool = True  # False: set by a gesture or a toolbar button, not by a form
    kind: Any = None  # bool, int, float, or anything else for choices and lists
    choices: tuple[str, ...] = ()


def parameter(default: Any, label: str, help: str, group: str, *, alias: str | None = None, **more: Any) -> Any:
    """A field of a Parameters model; ``more`` is the rest of its Declaration."""
    declaration = Declaration(label, help, group, default, **more)
    field: Any = Field(default, ge=declaration.low, le=declaration.high, alias=alias)
    field.metadata.append(declaration)
    return field


def value_of(text: str) -> Any:
    """As a user types one: a number, true, false or a list as in JSON. Anything else is a word."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text.strip()


class Table(BaseModel):
    """Frozen, validated data as a user writes it: no unknown keys, no NaN."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, serialize_by_alias=True, defer_build=True
    )

    @field_validator("*", mode="before")
    @classmethod
    def _truth_is_no_number(cls, value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, bool):
            kind = cls.model_fields[str(info.field_name)].annotation
            if kind in (int, float, int | None, float | None):
                raise ValueError(f"a number is needed, not {str(value).lower()}.")
        return value


class Parameters(Table):
    # Choosing a preset, such as rules=printed, sets other parameters: {name: {choice: values}}.
    presets: ClassVar[Mapping[str, Mapping[str, Mapping[str, Any]]]] = {}
    noun: ClassVar[str] = "parameter"

    @classmethod
    @cache
    def declarations(cls) -> dict[str, Declaration]:
        """By the name that users type."""
        found = {}
        for name, field in cls.model_fields.items():
            declared = next(item for item in field.metadata if isinstance(item, Declaration))
            choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
            found[field.alias or name] = replace(declared, kind=field.annotation, choices=choices)
        return found

    def values(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A validated copy. A value that is given outright wins over a preset's."""
        changes = {key.removesuffix("_"): value for key, value in changes.items()}  # lambda_ in Python
        values = self.values()
        for name, presets in self.presets.items():
            choice = changes.get(name)
            if isinstance(choice, str) and choice != values[name]:
                values |= presets.get(choice, {})
        return validated(type(self), values | changes, self.noun)

    def differences(self, other: "Parameters") -> dict[str, Any]:
        """Our values, where they are not ``other``'s."""
        theirs = other.values()
        return {key: value for key, value in self.values().items() if value != theirs[key]}

    def changes_as_json(self) -> str:
        """The values that are not the defaults, for a CSV cell."""
        return json.dumps(self.differences(type(self)()))

    @classmethod
    def record_type(cls, *extra: tuple[Any, ...]) -> np.dtype:
        """The scalars as a record that a kernel can read. A choice becomes its index."""
        types = {bool: "?", int: "i8", float: "f8"}
        fields = [
            (name, types.get(declared.kind, "i8"))
            for name, declared in zip(cls.model_fields, cls.declarations().values(), strict=True)
            if declared.kind in types or declared.choices
        ]
        return np.dtype((np.record, np.dtype([*fields, *extra], align=True)))

    def as_record(self, record_type: np.dtype) -> Any:
        record = np.zeros(1, record_type)[0]
        for (name, value), declared in zip(self, self.declarations().values(), strict=True):
            if declared.choices:
                record[name] = declared.choices.index(value)
            elif declared.kind in (bool, int, float):
                record[name] = value
        return record
