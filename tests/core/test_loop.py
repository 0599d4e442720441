from fractions import Fraction

import numpy as np

from core.loop import walk
from core.optimizers import momentum, plain


def test_fractions_stay_exact_on_the_hand_example():
    inputs = np.array([[1, 1, 1], [2, 1, 1], [3, 4, 1]], dtype=object)
    y = np.array([3, 5, 8], dtype=object)
    start = np.array([Fraction(0)] * 3)
    for alpha in (1, Fraction(1, 10)):
        path = walk(lambda theta: (inputs @ theta - y) @ inputs / 3, start, plain(alpha), 3)
        assert list(path[1]) == [alpha * Fraction(n, 3) for n in (37, 40, 16)]
        assert all(isinstance(value, Fraction) for value in path.flat)


def test_row_k_is_the_state_after_k_steps():
    path = walk(lambda theta: theta, np.array([8.0]), plain(0.5), 3)
    assert path.tolist() == [[8], [4], [2], [1]]
    assert walk(lambda theta: theta, np.array([8.0]), plain(0.5), 0).tolist() == [[8]]


def test_one_call_runs_every_rate_momentum_and_start():
    alphas, betas = np.array([0.1, 0.2, 0.3]), np.array([0.0, 0.9])
    starts = np.random.default_rng(0).normal(size=(4, 2))
    path = walk(np.sin, starts, momentum(alphas[:, None, None], betas[:, None]), 9)
    assert path.shape == (10, 3, 2, 4, 2)
    for i, j, k in np.ndindex(3, 2, 4):
        alone = walk(np.sin, starts[k], momentum(alphas[i], betas[j]), 9)
        np.testing.assert_allclose(path[:, i, j, k], alone, rtol=1e-13)


def test_overflow_raises_no_warning():
    path = walk(lambda theta: theta**3, np.array([2.0]), plain(10), 50)
    assert not np.isfinite(path[-1]).any()
