"""Mini-batch and stochastic descent: the gradient of J estimated from a few examples at a time."""

from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints, examples, whole
from .loop import Gradient

MOST_EXAMPLES_USED = 10_000_000


def shuffled_batches(m: int, batch_size: int, steps: int, seed: int) -> Ints:
    """The rows used by each step, shaped (steps, batch_size).

    Each epoch visits all m rows once, in a new order. A batch may straddle two epochs, so all are equal
    in size and k steps use exactly k × batch_size examples.
    """
    batch_size = whole("the batch size", batch_size, 1, m)
    steps = whole("the number of steps", steps, 1, MOST_EXAMPLES_USED // batch_size)
    random = np.random.default_rng(whole("the seed", seed, 0, 2**32 - 1))
    epochs, rest = divmod(steps * batch_size, m)
    complete = [random.permutation(m) for _ in range(epochs)]
    # Drawing only what the last epoch needs spares a short run the shuffling of a million rows.
    partial = random.choice(m, rest, replace=False)
    return np.concatenate([*complete, partial]).reshape(steps, batch_size)


def batch_gradient(x: ArrayLike, y: ArrayLike, batch_size: int, steps: int, seed: int) -> Gradient:
    """The gradient for one call of `walk`: each step gets the next batch, shared by all its runs.

    A batch size of 1 is stochastic descent. After `steps` calls the same batches come round again.
    """
    features, targets = examples(x, y)
    batches = cycle(shuffled_batches(len(targets), batch_size, steps, seed))

    def gradient(theta: Floats) -> Floats:
        rows = next(batches)
        inputs = np.ones((len(rows), features.shape[1] + 1))  # b is the weight of a constant 1
        inputs[:, :-1] = features[rows]
        errors: Floats = theta @ inputs.T - targets[rows]
        return errors @ inputs / len(rows)

    return gradient
