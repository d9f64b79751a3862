"""Seeks in a 10-million-step run, memory over 500 million steps, and an hour of dragging."""

import random
import tempfile
from pathlib import Path

from timing import medians, megabytes, report, seconds

import asnviz


def main():
    rng = random.Random(0)
    for experiment, changes in (("exp4", {}), ("exp4", {"elements": 64}), ("boxes", {}), ("eucart", {}), ("soft", {})):
        run = asnviz.Run(experiment, **changes)
        straight = seconds(lambda run=run: run.advance(10**7))
        worst = max(seconds(lambda run=run: run.seek(rng.randrange(10**7))) for _ in range(60))
        report(
            f"worst of 60 seeks, {experiment} {changes or ''}", f"{1e3 * worst:5.0f} ms   from step 0: {straight:.1f} s"
        )
    for experiment in ("exp4", "eucart"):
        run, sizes = asnviz.Run(experiment), []
        for step in (50, 100, 250, 500):
            run.seek(step * 10**6)
            sizes.append(f"{megabytes():.0f}")
        report(f"{experiment} at 50, 100, 250 and 500 M steps", ", ".join(sizes) + " MB")
    run = asnviz.Run("exp4", held=True)

    def drag():
        for _ in range(60 * 3600):
            run.advance(3)
            run.act("place", {"x1": round(10 * rng.random(), 3), "x2": 5.0}, continuing=True)

    report("an hour of dragging (216,000 moves)", f"{seconds(drag):5.1f} s")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.json")
        seek, frame = medians(lambda: run.seek(rng.randrange(run.reached)), run.frame, rounds=15)
        save, load = seconds(lambda: run.save(path)), seconds(lambda: asnviz.catalog.open_run(path))
        report("  then", f"seek {1e3 * seek:.0f} ms, frame {1e3 * frame:.1f} ms, save {save:.1f} s, open {load:.1f} s")
