from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import cost, descend, least_squares
from core.bowl import Bowl
from core.scaling import scaling_of
from core.ticks import linear_ticks, rate_ticks, shown_steps
from core.trajectory import Descent
from data.bundled import houses

HAND = [[1, 1], [2, 1], [3, 4]], [3, 5, 8]


def exact_descent(x, y, alpha, steps, start):
    """The update as a matrix, raised to a power in 120-digit arithmetic."""
    with mpmath.workdps(120):
        design = mpmath.matrix([[*map(float, np.atleast_1d(row)), 1] for row in x])
        n = design.cols
        update = mpmath.eye(n + 1)
        update[:n, :n] -= alpha * design.T * design / len(y)
        update[:n, n] = alpha * design.T * mpmath.matrix(list(map(float, y))) / len(y)
        theta = (update**steps * mpmath.matrix([*start, 1]))[:n, 0]
        residual = design * theta - mpmath.matrix(list(map(float, y)))
        return np.array([float(value) for value in theta]), float(mpmath.norm(residual) ** 2 / (2 * len(y)))


def test_the_lessons_run_looks_finished_but_is_not():
    run = descend(*houses(), alpha=9.5e-8, steps=100_000)
    assert (run.w, run.b, run.cost) == pytest.approx(
        (0.165343999227, 0.0905833698977, 2397.00265174), rel=1e-11
    )
    assert run.w * 5000 + run.b == pytest.approx(826.810579504, rel=1e-11)
    assert run.verdict == "unfinished"
    assert run.limit == pytest.approx(4.32821804e-7, rel=1e-8)
    assert len(run.path.w) == 100_001
    assert (run.path.w[0], run.path.w[-1], run.path.cost[-1]) == (
        0,
        pytest.approx(run.w),
        pytest.approx(run.cost),
    )


def test_the_houses_are_a_trough():
    bowl = Bowl.of(*houses())
    assert bowl.condition == pytest.approx(3.4544e7, rel=1e-4)
    assert bowl.bottom() == pytest.approx([0.134525294484, 71.2704774062], rel=1e-11)
    assert bowl.least_cost == pytest.approx(2058.13285066, rel=1e-11)
    b = [descend(*houses(), 9.5e-8, steps).b for steps in (3.55e8, 3.65e8)]
    assert b[0] < 0.99 * bowl.bottom()[1] < b[1]


@pytest.mark.parametrize("alpha", [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1])
def test_the_whole_ladder_diverges_on_the_raw_houses(alpha):
    assert descend(*houses(), alpha, 100).verdict == "diverged"


def test_the_hand_example():
    run = descend(*HAND, alpha=1, steps=2)
    assert run.path.w[1] == pytest.approx([Fraction(37, 3), Fraction(40, 3)], rel=1e-14)
    assert run.path.b[1] == pytest.approx(16 / 3, rel=1e-14)
    assert run.path.cost == pytest.approx([16.33, 1656.48, 171036.56], abs=0.005)
    assert (run.verdict, run.limit) == ("diverged", pytest.approx(0.179185, abs=5e-7))
    settled = descend(*HAND, alpha=0.17, steps=10_000)
    assert (*settled.w, settled.b, settled.verdict) == pytest.approx((2, 1 / 3, 2 / 3, "converged"))


def test_ngs_two_points():
    run = descend([1, 2], [300, 500], alpha=0.01, steps=10_000)
    assert (round(run.w, 4), round(run.b, 4), run.verdict) == (199.9929, 100.0116, "converged")
    grid = np.stack(np.meshgrid([0, 100, 200], [0, 100]), axis=-1)
    costs = Bowl.of([1, 2], [300, 500]).cost(grid)
    assert costs == pytest.approx(np.array([[85000, 32500, 5000], [50000, 12500, 0]]), abs=0, rel=1e-14)


def test_divergence_stays_finite_and_names_the_limit():
    run = descend([100, 200, 300], [2, 4, 6], alpha=0.01, steps=1000)
    assert (run.verdict, run.limit) == ("diverged", pytest.approx(4.28564e-5, rel=1e-5))
    assert 0 < run.steps < 1000
    assert np.isfinite([run.w, run.b, run.cost, *run.path.cost, *run.path.gradient_norm]).all()
    assert run.w == pytest.approx(exact_descent([100, 200, 300], [2, 4, 6], 0.01, run.steps, [0, 0])[0][0])


def test_a_column_of_y_is_not_broadcast_and_the_update_is_simultaneous():
    assert cost([1, 2, 3], [[2], [4], [6]], w=2, b=0) == 0
    run = descend([1, 2, 3], [[2], [4], [6]], alpha=0.1, steps=1)
    assert (run.w, run.b) == pytest.approx((14 / 15, 0.4), rel=1e-14)


@pytest.mark.parametrize("kind", ["none", "minmax", "standard"])
def test_a_scaled_fit_converts_back(kind):
    x = np.array([10.0, 20, 30])
    scaling = scaling_of(x, kind)
    bottom = Bowl.of(x, [25, 45, 65]).rescaled(*scaling).bottom()
    assert bottom == pytest.approx(Bowl.of(scaling.apply(x[:, None]), [25, 45, 65]).bottom())
    assert scaling.to_data_units(bottom) == pytest.approx([2, 5])
    assert scaling.predict(bottom, [0, 100]) == pytest.approx([5, 205])


def test_unix_time_keeps_its_slope_and_is_not_called_converged():
    x = 1.7e9 + np.array([0, 60, 120])
    bowl = Bowl.of(x, [1, 2, 3])
    assert bowl.bottom()[0] == pytest.approx(1 / 60, rel=1e-12)
    assert descend(x, [1, 2, 3], bowl.limit / 2, 1_000_000).verdict == "unfinished"


@pytest.mark.parametrize(("x", "y"), [([3], [7]), ([0.1] * 3, [6, 7, 8]), ([0, 0], [6, 8])])
def test_a_constant_x_converges_onto_the_valley_floor(x, y):
    run = descend(x, y, alpha=0.1, steps=2000)
    assert (run.verdict, run.w * x[0] + run.b) == ("converged", pytest.approx(7))
    assert [run.w, run.b] == pytest.approx(exact_descent(x, y, 0.1, 2000, [0, 0])[0])


@pytest.mark.parametrize(
    ("alpha", "verdict"),
    [(1e-3, "unfinished"), (1, "converged"), (1.5, "converged"), (1.99, "oscillating"), (2, "oscillating"),
     (2.0000001, "diverged")],
)  # fmt: skip
def test_verdicts_on_a_round_bowl(alpha, verdict):
    x, y = houses()
    assert descend((x - x.mean()) / x.std(), y, alpha, 100).verdict == verdict


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([], [], 0.1, 1), "empty"),
        (([1, 2], [1], 0.1, 1), "length"),
        (([1, np.nan], [1, 2], 0.1, 1), "x must be finite"),
        (([1, 2], [1, np.inf], 0.1, 1), "y must be finite"),
        ((["a"], [1], 0.1, 1), "numbers"),
        (([1], [1], 0, 1), "alpha"),
        (([1], [1], np.nan, 1), "alpha"),
        (([1], [1], 0.1, -1), "steps"),
        (([1], [1], 0.1, 1.5), "steps"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        descend(*arguments)


def random_problem(seed):
    random = np.random.default_rng(seed)
    m, n = random.integers(1, 12), random.integers(1, 4)
    x = (random.normal(size=(m, n)) + random.choice([0, 1, 1e3], n)) * 10.0 ** random.integers(-6, 7, n)
    y = random.normal(3, 1, m) * 10.0 ** random.integers(-6, 7)
    return x, y, random.normal(size=n + 1) * random.integers(2)


@given(st.integers(0, 10**6), st.floats(0.001, 0.999), st.sampled_from([1, 2, 7, 100, 99_999]))
def test_any_step_matches_high_precision_arithmetic(seed, share, steps):
    x, y, start = random_problem(seed)
    alpha = share * Bowl.of(x, y).limit
    run = descend(x, y, alpha, steps, w=start[:-1], b=start[-1])
    theta, exact_cost = exact_descent(x, y, alpha, steps, start)
    # Each parameter is weighed by the size of its feature, so a small but potent weight must be right too.
    sizes = np.append(np.abs(x).max(axis=0), 1)
    assert np.abs(([*run.w, run.b] - theta) * sizes).max() <= 1e-10 * np.abs([theta, start] * sizes).max()
    assert run.cost == pytest.approx(exact_cost, rel=1e-8, abs=1e-20 * run.path.cost[0])


@given(st.integers(0, 10**6), st.floats(0.01, 0.999))
def test_the_verdict_turns_at_the_step_said_to_be_needed(seed, share):
    random = np.random.default_rng(seed)
    x, y = random.normal(1, 1, 9), random.normal(2, 1, 9)
    alpha = share * Bowl.of(x, y).limit
    needed = int(descend(x, y, alpha, 1).steps_needed)
    assert descend(x, y, alpha, needed - 1).verdict != "converged"
    run, best = descend(x, y, alpha, needed), least_squares(x, y)
    assert run.verdict == "converged"
    assert np.hypot(run.w - best.w, run.b - best.b) <= 1.0001e-4 * np.hypot(best.w, best.b)


def test_a_sweep_over_rates_is_the_single_runs_side_by_side():
    bowl = Bowl.of(*HAND)
    rates = rate_ticks(bowl.limit, bowl.best_rate)
    sweep = Descent(bowl, np.zeros(3), rates)
    assert len(rates) >= 100
    assert sweep.at([9]).cost[:, 0] == pytest.approx([descend(*HAND, rate, 9).cost for rate in rates])
    assert (np.isinf(sweep.steps_needed) == (rates >= bowl.limit)).all()


@given(st.integers(1, 1_000_000))
def test_shown_steps_start_one_by_one_and_end_at_the_last(steps):
    shown = shown_steps(steps)
    assert (shown[:41] == np.arange(min(41, steps + 1))).all()
    assert (shown[-1], len(shown) <= 101, (np.diff(shown) > 0).all()) == (steps, True, True)
    assert (np.diff(shown)[:-1] % 2 == 1).mean() > 0.9 if steps > 1 else len(shown) == 2


def test_linear_ticks_are_round_decimals():
    assert linear_ticks(-0.05, 0.31, 5).tolist() == [0, 0.1, 0.2, 0.3]
