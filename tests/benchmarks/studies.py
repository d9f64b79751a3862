"""A study on one core and on two, and the commands that write files."""

import subprocess
import sys
import tempfile

from timing import medians, report, seconds

from asnviz import catalog
from asnviz.core import study


def main():
    for experiment, seeds in (("exp4", 1000), ("boxes", 40)):
        plans = study.plan(catalog.experiment(experiment), range(seeds))
        one, two = medians(*(lambda n=n, p=plans: list(study.members(p, workers=n)) for n in (1, 2)), rounds=3)
        report(
            f"{seeds:,} seeds of {experiment}", f"{two:5.2f} s on two cores   one core {one:.2f} s   {one / two:.2f}x"
        )
    with tempfile.TemporaryDirectory() as folder:
        for command in (
            "run exp4",
            "study exp4 --seeds 1000 -o s.csv",
            "figure --all -o figures",
            "video section7 -o v.gif",
            "video eucart -o v.mp4",
        ):
            arguments = [sys.executable, "-m", "asnviz", *command.split()]
            took = seconds(lambda a=arguments: subprocess.run(a, cwd=folder, check=True, capture_output=True))
            report(f"asnviz {command}", f"{took:5.1f} s")
