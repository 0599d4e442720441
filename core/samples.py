"""Seeded training and held-out examples for the polynomial lesson."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .arrays import Floats

HELD_OUT = 120
TRUTHS: dict[str, Callable[[Floats], Floats]] = {
    "sine": lambda x: np.sin(2 * np.pi * x),
    "parabola": lambda x: 8 * (x - 0.45) ** 2 - 1,
}


class Sample(NamedTuple):
    x: Floats
    y: Floats
    held_x: Floats
    held_y: Floats


def generated(
    truth: Callable[[Floats], Floats], count: int, noise: float, seed: int, draw: int = 0
) -> Sample:
    """Noisy examples of `truth` on [0, 1]. The held-out ones do not depend on `count` or `draw`."""
    held, training = np.random.default_rng([seed, 0]), np.random.default_rng([seed, 1, draw])
    # Roughly evenly spread, so that a wild fit is the model's doing and not a gap's.
    x = np.linspace(0, 1, count)
    x[1:-1] += training.uniform(-0.35, 0.35, count - 2) / (count - 1)
    held_x = held.uniform(0, 1, HELD_OUT)
    return Sample(
        x,
        truth(x) + noise * training.normal(size=count),
        held_x,
        truth(held_x) + noise * held.normal(size=HELD_OUT),
    )


def split(x: Floats, y: Floats, count: int, seed: int, draw: int = 0) -> Sample:
    """Of rows in order of x, `count` to train on and the rest held out.

    The first and last rows train, and one from each equal stretch between, so that the held-out error
    measures overfitting and not extrapolation.
    """
    edges = np.linspace(1, len(x) - 1, count - 1).round().astype(np.int64)
    between = np.random.default_rng([seed, 1, draw]).integers(edges[:-1], edges[1:])
    chosen = np.array([0, *between, len(x) - 1])
    return Sample(x[chosen], y[chosen], np.delete(x, chosen), np.delete(y, chosen))
