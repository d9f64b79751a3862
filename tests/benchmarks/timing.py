import statistics
import time


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def medians(*works, rounds=7):
    """Rounds alternate between the contenders, so that a busy moment costs them alike."""
    return [
        statistics.median(times) for times in zip(*([seconds(w) for w in works] for _ in range(rounds)), strict=True)
    ]


def megabytes():
    """Resident memory, on Linux."""
    with open("/proc/self/statm") as file:  # noqa: PTH123
        return int(file.read().split()[1]) * 4096 / 1e6


def report(name, text):
    print(f"  {name:<44}{text}", flush=True)
