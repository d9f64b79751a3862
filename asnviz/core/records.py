"""A world's whole state is one numpy record: kernels take it by pointer, and a copy is one memcpy."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from asnviz.core.errors import InputError, unknown

Record = Any  # a numpy.record; its fields are attributes, in Python and in numba alike
LARGEST = 1e100  # far beyond any state that a kernel makes, and small enough to square


def record_type(*fields: tuple[Any, ...]) -> np.dtype:
    """Fields are 8 bytes wide ('f8', 'i8'), which ``pack`` relies on."""
    return np.dtype((np.record, list(fields)))


def blank(dtype: np.dtype) -> Record:
    return np.zeros(1, dtype)[0]


def _words(record: Record) -> np.ndarray:
    return np.frombuffer(record, np.int64)


def copied(record: Record) -> Record:
    return _words(record).copy().view(record.dtype)[0]


class Packed(NamedTuple):
    """A record without its zeros. Most of a state is room for nodes that do not exist yet."""

    dtype: np.dtype
    mask: bytes
    words: bytes

    @property
    def size(self) -> int:
        return len(self.mask) + len(self.words)


def pack(record: Record) -> Packed:
    words = _words(record)
    used = words != 0
    return Packed(record.dtype, np.packbits(used).tobytes(), words[used].tobytes())


def unpack(packed: Packed) -> Record:
    words = np.zeros(packed.dtype.itemsize // 8, np.int64)
    used = np.unpackbits(np.frombuffer(packed.mask, np.uint8), count=len(words)).view(bool)
    words[used] = np.frombuffer(packed.words, np.int64)
    return words.view(packed.dtype)[0]


def to_json(record: Record) -> dict[str, Any]:
    """Nested lists, less their trailing zeros. Python prints floats so that they read back exactly."""
    return {name: _trimmed(np.asarray(record[name])) for name in record.dtype.names}


def _trimmed(array: np.ndarray) -> Any:
    if array.ndim == 0:
        return array.item()
    used = np.flatnonzero(array.view(np.int64).reshape(len(array), -1).any(axis=1))  # keeps -0.0
    rows = array[: used[-1] + 1 if len(used) else 0]
    return [_trimmed(row) for row in rows] if array.ndim > 1 and len(array) <= 16 else rows.tolist()


def from_json(dtype: np.dtype, data: Mapping[str, Any]) -> Record:
    holder = np.zeros(1, dtype)
    names = dtype.names or ()
    for name in data.keys() - set(names):
        raise unknown("part of the state called", name, names)
    for name in names:
        if name not in data:
            raise InputError(f"The state has no '{name}'.")
        try:
            _fill(holder[name], [data[name]])
        except (ValueError, OverflowError):
            raise InputError(f"The state's '{name}' is not a set of finite numbers of the right size.") from None
    return holder[0]


def _fill(target: np.ndarray, rows: Any) -> None:
    if not isinstance(rows, list) or len(rows) > len(target):
        raise ValueError
    if target.ndim > 1:
        for row, values in zip(target, rows, strict=False):
            _fill(row, values)
        return
    kinds = (int,) if target.dtype.kind == "i" else (int, float)
    if not all(type(value) in kinds and abs(value) < LARGEST for value in rows):
        raise ValueError
    target[: len(rows)] = rows


def require_within(record: Record, **limits: tuple[float, float]) -> None:
    """Kernels do not check their indices, so a state from a file is checked before they see it."""
    for name, (low, high) in limits.items():
        if np.min(record[name]) < low or np.max(record[name]) > high:
            raise InputError(f"The state's '{name}' should lie between {low:g} and {high:g}.")


def newest(ring: np.ndarray, written: int, count: int | None = None) -> np.ndarray:
    """The last ``count`` rows written to a ring buffer, oldest first."""
    count = min(written, len(ring), len(ring) if count is None else count)
    return ring[np.arange(written - count, written) % len(ring)]
