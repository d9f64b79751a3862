"""The command line. Each command imports what it needs as it runs, so that --help loads neither Qt nor numba."""

import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from cyclopts import App, CycloptsError

from asnviz.cli import drawing, running, testing

app = App(
    name="asnviz",
    help="Watch a reinforcement learner invent its own features. With no command, open the window.",
    version=lambda: version("asnviz"),
    help_format="plaintext",
)
app.command(running.list_all, name="list")
for command in (running.run, running.study, drawing.figure, drawing.video, testing.claims, testing.check):
    app.command(command)


@app.default
def window(source: str = "section7", /) -> None:
    """Open the window.

    Parameters
    ----------
    source
        An experiment, a lesson, a figure, a saved run (.json) or an exported PNG.
    """
    gc.disable()  # a collection on the simulation thread could destroy Qt objects there; the window collects
    # Before Qt, whose import hook reads the source of every later module: ours, and those that numba defers.
    importlib.import_module("asnviz.catalog")
    importlib.import_module("numba.core.registry").cpu_target.target_context.refresh()
    try:
        from asnviz.gui.app import launch
    except ImportError as error:
        sys.exit(f"asnviz: Qt cannot load ({error}). On Debian or Ubuntu, ./run installs what it needs.")

    sys.exit(launch(source))


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows pipe has no θ
    try:
        command, bound, _ = app.parse_args(arguments, exit_on_error=False, print_error=False)
        command(*bound.args, **bound.kwargs)
    except CycloptsError as error:
        first = next(iter(sys.argv[1:] if arguments is None else arguments), "")
        known = first in app or first.startswith("-")
        reason = (
            " ".join(str(error).split()) if known else f"There is no command {first!r}; the window takes one source."
        )
        print(f"asnviz: {reason} See asnviz{f' {first}' * (first in app)} --help.", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("asnviz: Interrupted. No file was left half-written.", file=sys.stderr)
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except ValueError as error:
        from asnviz.core.errors import InputError

        if not isinstance(error, InputError):
            raise
        print(f"asnviz: {error}", file=sys.stderr)
        sys.exit(2)
