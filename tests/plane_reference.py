"""The plane as a plain numpy loop, straight from the equations: the kernel's oracle, and its peer for speed."""

import numpy as np

MEANS = np.array([0.83, 2.50, 4.17, 5.83, 7.50, 9.17])


def payoff(bumps, x):
    z = bumps[:, 2] * np.exp(-((bumps[:, :2] - x) ** 2).sum(axis=1) / (2 * bumps[:, 3] ** 2))
    return max(z.max(), 0.0) + min(z.min(), 0.0)


def run(p, seed, steps, start=(5.0, 5.0)):
    rng = np.random.default_rng(seed)
    bumps = np.array([(b.x1, b.x2, b.height, b.width) for b in p.bumps])
    w1, w2, x = np.zeros((12, p.elements)), np.zeros((p.elements, 4)), np.array(start, float)
    for step in range(steps):
        if p.restart_every and step % p.restart_every == 0:
            x = 10 * rng.random(2)
        q = np.exp(-((MEANS - x[:, None]) ** 2) / 2).ravel()
        n = q @ w1
        s1 = n + rng.normal(0, p.noise1, p.elements)
        r = np.maximum(s1, 0)
        winner = s1.argmax()
        s2 = r @ w2 + rng.normal(0, p.noise2, 4)
        y = (s2 - s2[[1, 0, 3, 2]] > p.threshold).astype(float)
        tried = np.clip(x + p.stride * (y[1::2] - y[0::2]), 0, 10)
        d = p.gain * (payoff(bumps, tried) - payoff(bumps, x))
        prediction = s1[winner] if p.prediction == "noisy" else n[winner]
        eligibility = r[winner] if p.eligibility == "output" else 1.0
        w1[:, winner] += p.c1 * (d - prediction) * eligibility * q
        w2 += p.c2 * np.outer(r, (d - s2) * y)
        if not p.held:
            x = tried
    return x, w1, w2
