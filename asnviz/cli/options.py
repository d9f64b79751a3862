"""Options that several commands share, and how their text is read."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

from cyclopts import Parameter

Settings = Annotated[
    tuple[str, ...],
    Parameter(name="--set", negative="", json_list=False, help="KEY=VALUE: change a parameter. Repeat it for more."),
]
ViewOptions = Annotated[
    tuple[str, ...],
    Parameter(name="--view", negative="", json_list=False, help="KEY=VALUE: a view option, such as arrows=21."),
]
Seed = Annotated[int | None, Parameter(help="The seed, if not the source's own.")]
Output = Annotated[str, Parameter(name=["--output", "-o"])]
Flag = Annotated[bool, Parameter(negative="")]


def split(pair: str, option: str) -> tuple[str, str]:
    from asnviz.core.errors import InputError, brief

    key, equals, text = pair.partition("=")
    if not equals:
        raise InputError(f"{option} takes KEY=VALUE, not {brief(pair)}.")
    return key.strip(), text


def changes_from(pairs: Iterable[str], option: str = "--set") -> dict[str, Any]:
    from asnviz.core.params import value_of

    return {key: value_of(text) for key, text in (split(pair, option) for pair in pairs)}


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and nothing in a pipe."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], title: str = "") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(*header, title=title or None, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*row)
    Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 200).print(table)
