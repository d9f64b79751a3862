"""`list`, `run` and `study`: the commands that draw nothing."""

import json
import sys
from typing import Annotated, Any

from cyclopts import Parameter

from asnviz.cli.options import Flag, Seed, Settings, changes_from, print_table, progress, split

JsonFlag = Annotated[bool, Parameter(name="--json", negative="", help="Print JSON.")]


def list_all() -> None:
    """List the experiments, lessons and figures."""
    from asnviz import catalog, figures, lessons

    print_table(("Experiment", ""), ((name, catalog.experiment(name).title) for name in catalog.EXPERIMENTS))
    print_table(("Lesson", ""), ((name, lessons.read(name).title) for name in lessons.shipped()))
    print_table(("Figure", ""), ((name, figure.caption) for name, figure in figures.FIGURES.items()))


def run_to(source: str, seed: int | None, steps: int | None, settings: tuple[str, ...]) -> Any:
    """``steps`` further on; or else at the saved step, or the end."""
    from asnviz import catalog

    played = catalog.open_run(source, seed, changes_from(settings))
    played.check_short_past()
    if played.notice:
        print(f"asnviz: {played.notice}", file=sys.stderr)
    if steps is not None:
        played.advance(steps)
    elif played.step == 0:
        played.finish()
    return played


def run(
    source: str, /, *, seed: Seed = None, steps: int | None = None, settings: Settings = (), save: str | None = None,
    sturdiness: Flag = False, as_json: JsonFlag = False,
) -> None:  # fmt: skip
    """Run an experiment or a file with no window, and print its metrics.

    Parameters
    ----------
    source
        An experiment's name, a scenario or saved run (.json), or an exported PNG.
    steps
        Make this many steps. Without it, an experiment runs to its end and a saved run stays at its step.
    save
        Save the run to this .json file.
    sturdiness
        Also test the frozen cart-pole controller against random starts and pushes.
    """
    played = run_to(source, seed, steps, settings)
    metrics = {"seed": played.seed} | played.metrics() | (played.sturdiness() if sturdiness else {})
    if save is not None:
        played.save(save)
    if as_json:
        print(json.dumps(metrics | {"state": {name: v.tolist() for name, v in played.state._asdict().items()}}))
        return
    print(played.scenario.title)
    for name, value in metrics.items():
        print(f"  {name:<20}{f'{value:.4g}' if isinstance(value, float) else 'none' if value is None else value}")


def study(
    source: str, /, *, seeds: int = 30, first_seed: int = 0, settings: Settings = (), sweep: str | None = None,
    output: Annotated[str | None, Parameter(name=["--output", "-o"])] = None, workers: int | None = None,
    all_trials: Flag = False, sturdiness: Flag = False,
) -> None:  # fmt: skip
    """Run a scenario over many seeds, on all cores. Ctrl-C keeps the runs that have ended.

    Parameters
    ----------
    source
        An experiment's name or a file.
    seeds
        How many seeds.
    first_seed
        The first of them.
    sweep
        KEY=A,B,C: run every seed at each of these values.
    output
        Write one row a run to this .csv file.
    workers
        How many runs at once; all cores if not given.
    all_trials
        Cart-pole runs play all their trials, as in the paper, and do not stop once converged.
    sturdiness
        Also measure each cart-pole controller's sturdiness.
    """
    from asnviz import catalog
    from asnviz.core import files, summary
    from asnviz.core import study as studies
    from asnviz.core.errors import InputError
    from asnviz.core.scenario import whole_number

    changes = changes_from(settings) | ({"stop_converged": False} if all_trials else {})
    scenario = catalog.load(source)[0].varied(changes=changes)
    swept = None
    if sweep is not None:
        key, values = split(sweep, "--sweep")
        swept = {key: studies.swept_values(values)}
    plans = studies.plan(scenario, range(first_seed, first_seed + seeds), swept)
    if workers is not None:
        whole_number("--workers", workers, 256, low=1)
    if output is not None:
        if not output.lower().endswith(".csv"):
            raise InputError(f"{output}: A study is written as a .csv file.")
        files.require_writable(output)  # now, and not after the runs
    ended: list[studies.Member] = []
    try:
        with progress("Running") as report:
            for member in studies.members(plans, workers=workers, measure=catalog.sturdiness if sturdiness else None):
                ended.append(member)
                report(len(ended), len(plans))
    finally:
        if ended:
            ended = studies.in_order(ended)
            print_table(
                *summary.table(ended), f"{scenario.title}: {len(ended):,} of {len(plans):,} runs (95% intervals)"
            )
        if ended and output is not None:
            path = output if len(ended) == len(plans) else files.unused_beside(output, "partial")
            files.write_atomically(path, studies.to_csv(ended))
            print(f"Wrote {path}")
