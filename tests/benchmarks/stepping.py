"""Learning steps through the Python interface, against a plain numpy loop and Gymnasium's step() alone."""

import gymnasium
from timing import medians, report

import asnviz
import plane_reference
from asnviz.core.world import Happening

STEPS, PEER_STEPS = 2_000_000, 10_000


def with_nodes(count, **changes):
    """The first run, by seed, that converges with about so many nodes, and so keeps them while it is timed."""
    for seed in range(1000):
        run = asnviz.Run("eucart", seed=seed, ceiling=20_000, **changes)
        run.finish()
        if run.metrics()["converged_at"] and count <= run.metrics()["nodes"] <= 1.15 * count:
            run.set(ceiling=500_000)
            return run
    raise LookupError(count)


def grown(count, radius):
    run = asnviz.Run("eucart", seed=1, radius=radius, random_starts=0.6)
    while run.metrics()["nodes"] < count:
        run.advance(10**6, Happening.BIRTH)
    run.set(random_starts=0)
    return run


def gymnasium_steps():
    env = gymnasium.make("CartPole-v1").unwrapped
    env.reset(seed=0)

    def steps():
        for step in range(PEER_STEPS):
            if step % 8 == 0:
                env.state = (0.0, 0.0, 0.0, 0.0)  # so that reset() is never timed
            env.step(step & 1)

    return steps


def compare(name, run, peer, peer_name):
    run.advance(STEPS)
    ours, theirs = medians(lambda: run.advance(STEPS), peer)
    ours, theirs = STEPS / ours, PEER_STEPS / theirs
    name = name.format(**run.metrics())
    report(name, f"{ours / 1e6:5.1f} M steps/s   {peer_name} {theirs / 1e3:.0f} k   {ours / theirs:.0f}x")


def main():
    for name, changes in (("plane, exp4", {}), ("plane, 64 elements", {"elements": 64})):
        run = asnviz.Run("exp4", **changes)
        compare(name, run, lambda run=run: plane_reference.run(run.parameters, 0, PEER_STEPS), "numpy")
    for name, run in (
        ("boxes", asnviz.Run("boxes")),
        ("EUCART, {nodes} nodes", with_nodes(100)),
        ("EUCART, {nodes} nodes", grown(1400, 0.1)),
        ("soft, {nodes} nodes", asnviz.Run("soft")),
    ):
        compare(name, run, gymnasium_steps(), "Gymnasium")
