"""Reading and writing files, with faults told plainly and nothing left half-written."""

import csv
import io
import os
import shutil
import stat
import uuid
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

from asnviz.core.errors import InputError


def read_bytes(path: Path, most: int) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # opening a pipe would wait for ever
            raise InputError("It is a folder or a device, not a file.")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"It cannot be read ({error.strerror}).") from None
    if len(data) > most:
        raise InputError(f"It is larger than the limit of {most / 1e6:g} MB.")
    if not data.strip():
        raise InputError("It is empty.")
    return data


def write_atomically(path: str | Path, data: bytes) -> None:
    """The old file stands until the new one is whole."""
    target = Path(os.path.realpath(Path(path).expanduser()))  # through a link, not over it
    require_writable(path)
    draft = target.with_name(f".asnviz-{uuid.uuid4().hex[:8]}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def require_writable(path: str | Path) -> None:
    """Refuse a hopeless path before the long work whose result was to go there."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    if os.path.exists(target) and not (target.is_file() and os.access(target, os.W_OK)):  # noqa: PTH110
        raise InputError(f"Cannot write {path}: it is a folder, a device or read-only.")
    if not os.path.isdir(target.parent):  # noqa: PTH112  # unlike Path's, these never raise
        raise InputError(f"Cannot write {path}: its folder does not exist.")
    if not os.access(target.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: its folder is read-only.")


def make_folder(path: str | Path) -> None:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {path}: {error.strerror}.") from None


def unused_beside(path: str, word: str) -> str:
    """``path``; or if a file is there already, a new name beside it."""
    target = Path(path)
    names = chain([target], (target.with_stem(f"{target.stem}-{word}-{n}") for n in count(1)))
    return str(next(name for name in names if not name.exists()))


def csv_bytes(rows: Iterable[Mapping[str, Any]]) -> bytes:
    table = list(rows)
    text = io.StringIO()
    writer = csv.DictWriter(text, list({key: None for row in table for key in row}))
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in table)
    return text.getvalue().encode()


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + value if risky else value
