"""Damaged scenarios, lessons and PNGs. Each must be refused in a sentence, or open, run and draw.

For a long run, under a cap on memory: python tests/fuzz.py FILES [SEED]
"""

import json
import random
import re
import sys
import tempfile
import time
import warnings
from pathlib import Path

import asnviz
from asnviz import catalog, lessons
from asnviz.panels import dashboard, export
from asnviz.panels.panel import Scene
from asnviz.panels.pixels import Surface
from asnviz.panels.theme import LIGHT
from asnviz.view import DASHBOARDS

MOST_SECONDS, MOST_BYTES = 20, 3 * 2**30
ODD = [
    None,
    True,
    -1,
    0,
    1,
    63,
    0.5,
    1e308,
    -1e99,
    1e20,
    10**12,
    2**63,
    10**400,
    float("nan"),
    "",
    "x",
    "\ud800",
    [],
    {},
]
ODD += [[[]], [1, "a"], {"x1": 1}, [{"step": 1}], "a" * 5000, "\x00.json", "../mine.json"]
ODD_TOML = ["0", "-1", "1e308", "nan", "true", '""', '"\\u0000.json"', '"{x}"', "[]", "{}", "[[1]]", "1979-05-27"]


def damaged_value(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.93:
        keys = list(value) if isinstance(value, dict) else range(len(value))
        key = rng.choice([key for key in ("saved", "state") if key in keys and rng.random() < 0.6] or keys)
        if rng.random() < 0.07:
            del value[key]
        else:
            value[key] = damaged_value(value[key], rng)
        return value
    return rng.choice(ODD)


def damaged_bytes(data, rng):
    at = rng.randrange(min(len(data), rng.choice([200, 20_000, len(data)])))
    return data[:at] + rng.choice([b"", rng.randbytes(3) + data[at + 3 :], data[at + 9 :], data[at // 2 :]])


def damaged(ending, data, rng):
    if ending == "png" or rng.random() < 0.15:
        return damaged_bytes(data, rng)
    if ending == "json":
        return json.dumps(damaged_value(json.loads(data), rng)).encode()
    text = data.decode()
    value = rng.choice(list(re.finditer(r'(?<== )("[^"\n]+"|[\d.]+|true|false|\[[^\[\]\n]*\])', text)))
    return (text[: value.start()] + rng.choice(ODD_TOML) + text[value.end() :]).encode()


def use(path):
    if path.suffix == ".toml":
        lessons.read(path).check()
        return
    run = catalog.open_run(path)
    for steps in (0, 50):
        run.advance(steps)
        frame = run.frame()
        assert frame.status and (not frame.step or frame.world.explain(frame.state, frame.constants))
        for name in DASHBOARDS[run.world.name]:
            with Surface(300, 200).canvas(LIGHT, 12) as canvas:
                dashboard.make_panel(run.world.name, name).paint(canvas, Scene(frame))
    run.to_json().encode()


def fuzz(count, seed, folder):
    """Return how many were refused."""
    run = asnviz.Run("section7")
    run.advance(5)
    picture = export.png(export.Sheet(Scene(run.frame()), ("field",), LIGHT, 200, 200), run.to_json())
    paths = [*Path(__file__).parent.glob("fixtures/*.json")] * 4 + [*(catalog.RESOURCES / "experiments").glob("*.json")]
    samples = [(path.suffix[1:], path.read_bytes()) for path in [*sorted(paths), *list(lessons.shipped().values())[:4]]]
    rng, refused = random.Random(seed), 0
    for _ in range(count):
        ending, data = rng.choice([*samples, *[("png", picture)] * 3])
        path = folder / f"damaged.{ending}"
        path.write_bytes(damaged(ending, data, rng))
        started = time.perf_counter()
        try:
            with warnings.catch_warnings(action="ignore"):
                use(path)
        except asnviz.InputError as error:
            assert "\n" not in str(error) and len(str(error)) < 900, error
            refused += 1
        assert time.perf_counter() - started < MOST_SECONDS
    return refused


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    export.start_qt()
    files, first_seed = (*map(int, sys.argv[1:]), 0)[:2]
    folder = Path(tempfile.mkdtemp())
    print(f"The last file tried stays in {folder}.")
    print(f"{fuzz(files, first_seed, folder)} of {files} refused; the rest ran and drew.")
