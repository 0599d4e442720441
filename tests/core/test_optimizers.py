from math import sqrt

import numpy as np
import pytest

from core.loop import walk
from core.optimizers import adam, decaying, momentum, nesterov, plain, rmsprop


def on_parabola(rule, steps):
    """J = w², from w = 1."""
    return walk(lambda theta: 2 * theta, np.array([1.0]), rule, steps)[1:, 0]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (plain(0.1), [0.8, 0.64, 0.512]),
        (momentum(0.1, 0.5), [0.8, 0.54, 0.302]),  # v = 2, 2.6, 2.38
        (nesterov(0.1, 0.5), [0.7, 0.44, 0.248]),  # v = 2, 2.4, 2.08
        (decaying(plain(0.3), 1), [0.4, 0.28, 0.224]),  # α = 0.3, 0.15, 0.1
        (decaying(momentum(0.1, 0.5), 1), [0.8, 0.67, 0.582]),  # v = 2, 2.6, 2.64
    ],
)
def test_steps_worked_out_in_decimals(rule, expected):
    np.testing.assert_allclose(on_parabola(rule, 3), expected, rtol=1e-14)


def test_momentum_is_polyaks_two_term_recurrence():
    path = walk(np.sin, np.array([2.0, -1.0]), momentum(0.2, 0.8), 30)
    before, now = path[:-2], path[1:-1]
    np.testing.assert_allclose(path[2:], now - 0.2 * np.sin(now) + 0.8 * (now - before), atol=1e-14)


def test_nesterov_visits_the_look_ahead_points_of_the_textbook_rule():
    w, velocity, ahead = 2.0, 0.0, []
    for _ in range(31):
        ahead.append(w + 0.8 * velocity)
        velocity = 0.8 * velocity - 0.2 * np.sin(ahead[-1])
        w += velocity
    np.testing.assert_allclose(walk(np.sin, np.array([2.0]), nesterov(0.2, 0.8), 30)[:, 0], ahead, atol=1e-14)


def test_rmsprop_first_two_steps():
    first = 1 - 0.1 * 2 / (sqrt(0.4) + 1e-8)
    second = first - 0.1 * 2 * first / (sqrt(0.36 + 0.4 * first**2) + 1e-8)
    np.testing.assert_allclose(on_parabola(rmsprop(0.1), 2), [first, second], rtol=1e-14)


def test_adam_steps_by_weighted_averages_of_all_past_gradients():
    path = walk(np.sin, np.array([2.0, -0.01]), adam(0.1, 0.9), 25)
    for t in range(1, 26):
        past, age = np.sin(path[:t]), np.arange(t)[::-1]
        mean = np.average(past, axis=0, weights=0.9**age)
        mean_square = np.average(past**2, axis=0, weights=0.999**age)
        np.testing.assert_allclose(path[t], path[t - 1] - 0.1 * mean / (mean_square**0.5 + 1e-8), atol=1e-13)


@pytest.mark.parametrize("rule", [momentum(0.1, 0), nesterov(0.1, 0), decaying(plain(0.1), 0)])
def test_a_setting_of_zero_gives_plain_descent(rule):
    np.testing.assert_allclose(on_parabola(rule, 20), on_parabola(plain(0.1), 20), rtol=1e-14)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: plain(-1), "α must not be negative"),
        (lambda: rmsprop(np.nan), "α must be finite"),
        (lambda: adam(0.1, [0.5, 1]), "β must be below 1"),
        (lambda: decaying(plain(1), -2), "decay must not be negative"),
    ],
)
def test_bad_settings_are_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()
