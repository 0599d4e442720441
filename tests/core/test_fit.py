"""Lines, planes and polynomials, against the same fits in exact rational arithmetic."""

from dataclasses import FrozenInstanceError
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from core.fit import least_squares
from core.polynomial import MAX_DEGREE, fit_polynomial
from data.bundled import houses

rational = np.frompyfunc(Fraction, 1, 1)
seeds = st.integers(0, 2**32)
exponents = st.integers(-12, 12)


def exact_fit(features, y, penalty=0.0):
    """b, w and J from the normal equations. A vanishing penalty picks the shortest w among equals."""
    y = rational(np.asarray(y, dtype=float))
    m, n = features.shape
    means = features.sum(axis=0) / m
    centred = features - means
    rows = np.column_stack([centred.T @ centred, centred.T @ y])
    rows[range(n), range(n)] += 2 * m * Fraction(penalty)
    for k in range(n):
        pivot = rows[k] / rows[k, k]
        rows -= np.outer(rows[:, k], pivot)
        rows[k] = pivot
    w = rows[:, -1]
    b = y.sum() / m - means @ w
    return b, w, float(((features @ w + b - y) ** 2).sum() / (2 * m))


VANISHING = Fraction(1, 2**400)


def powers(x, degree):
    return x[:, None] ** np.arange(1, degree + 1).astype(object)


def rescaled(x, examples):
    least, most = Fraction(examples.min()), Fraction(examples.max())
    return (2 * rational(x) - least - most) / (most - least)


def assert_digits(actual, exact, digits=15):
    assert_allclose(actual, np.array(exact, dtype=float), rtol=10.0**-digits, atol=0)


def assert_exact_plane(x, y, penalty=0.0, digits=15):
    fit = least_squares(x, y)
    b, w, cost = exact_fit(rational(x.reshape(len(x), -1)), y, penalty)
    assert_digits(np.append(fit.b, fit.w), [b, *w], digits)
    assert fit.cost == pytest.approx(cost, rel=1e-13, abs=1e-60 * np.abs(y).max() ** 2)
    return fit


def assert_exact_polynomial(x, y, degree, penalty=0.0):
    fit = fit_polynomial(x, y, degree, penalty)
    b, w, cost = exact_fit(powers(rescaled(x, x), degree), y, penalty or (0 if fit.unique else VANISHING))
    new = np.append(x, np.linspace(x.min(), x.max(), 7))
    size = np.abs(y).max()
    assert_digits(np.append(fit.b, fit.w), [b, *w], 14)
    assert_digits(fit.predict(new), powers(rescaled(new, x), degree) @ w + b, 14)
    assert fit.cost == pytest.approx(cost, rel=1e-13, abs=1e-50 * size**2)
    return fit


class TestLeastSquares:
    def test_houses(self):
        data = houses()
        fit = least_squares(data.x, data.y)
        expected = [0.134525294484, 71.2704774062, 2058.13285066, 743.896949826]
        assert_digits([fit.w, fit.b, fit.cost, fit.predict(5000)], expected, 11)

    @pytest.mark.parametrize(
        ("x", "y", "w", "b"),
        [
            ([1, 2, 3], [[2], [4], [6]], 2, 0),
            ([3, 6, 9], [1, 2, 3], 1 / 3, 0),
            ([1, 2], [300, 500], 200, 100),
            ([10, 20, 30], [25, 45, 65], 2, 5),
            ([1, 2, 4], [0.1, 0.1, 0.1], 0, 0.1),
            ([1, 2], [0, 0], 0, 0),
            (1.7e9 + np.array([0, 60, 120]), [1, 2, 3], 1 / 60, (60 - 1.7e9) / 60),
            (2.0**52 + np.arange(3), [0, 1, 2], 1, -(2.0**52)),
            ([[1, 1], [2, 1], [3, 4]], [3, 5, 8], [2, 1 / 3], 2 / 3),
        ],
    )
    def test_exact_data_gives_exact_answers(self, x, y, w, b):
        fit = least_squares(x, y)
        assert_array_equal(fit.w, w)
        assert (fit.b, fit.cost, fit.unique) == (b, 0, True)
        assert_array_equal(fit.predict(x), np.ravel(y))

    @given(seeds, st.integers(1, 5))
    def test_recovers_whole_weights_and_their_zeros(self, seed, n):
        rng = np.random.default_rng(seed)
        x, w, b = rng.integers(1900, 2100, (12, n)), rng.integers(-2, 3, n), rng.integers(-1, 2)
        fit = least_squares(x, x @ w + b)
        assert [*fit.w, fit.b, fit.cost] == [*w, b, 0]

    @given(seeds, st.lists(exponents, min_size=1, max_size=4), exponents, st.sampled_from([0, 1e3, 1e9]))
    def test_any_scale_and_offset(self, seed, x_exponents, y_exponent, offset):
        rng = np.random.default_rng(seed)
        x = (rng.normal(size=(12, len(x_exponents))) + offset) * 10.0 ** np.array(x_exponents)
        assert assert_exact_plane(x, rng.normal(size=12) * 10.0**y_exponent).unique

    @pytest.mark.parametrize("degree", [5, 10])
    def test_nearly_collinear_features(self, degree):
        rng = np.random.default_rng(degree)
        x = rng.uniform(-9, -3, (40, 1)) ** np.arange(1, degree + 1)
        assert assert_exact_plane(x, rng.normal(size=40), digits=14).unique

    def test_a_table_of_several_blocks(self):
        rng = np.random.default_rng(0)
        x = 1.7e9 + 60.0 * np.arange(9000)
        fit = assert_exact_plane(x, np.round(x / 1e4 + rng.normal(size=len(x))))
        assert_allclose(fit.predict(x), fit.w * x + fit.b, rtol=1e-14)

    @pytest.mark.parametrize(("x", "y"), [([0.1] * 3, [1, 2, 6]), ([7], [3]), ([0, 0], [2, 4])])
    def test_constant_x_gives_the_mean(self, x, y):
        fit = least_squares(x, y)
        assert (fit.w, fit.b, fit.unique) == (0, 3, False)
        assert fit.cost == pytest.approx(np.var(y) / 2)

    @given(seeds, st.lists(st.integers(-40, 40), min_size=2, max_size=2))
    def test_collinear_features_share_the_shortest_weights(self, seed, twos):
        rng = np.random.default_rng(seed)
        first, second = rng.integers(-99, 99, (2, 9)) * 2.0 ** np.array(twos)[:, None]
        x = np.column_stack([first, second, 3 * first, np.full(9, 0.1), -5 * second])
        assert not assert_exact_plane(x, rng.normal(size=9), VANISHING, digits=11).unique

    @given(seeds, st.integers(2, 4))
    def test_more_weights_than_points(self, seed, m):
        rng = np.random.default_rng(seed)
        x, y = rng.normal(size=(m, 5)) * 10.0 ** rng.integers(-3, 4, 5), rng.normal(size=m)
        fit = assert_exact_plane(x, y, VANISHING, digits=10)
        assert (fit.cost, fit.unique) == (0, False)

    def test_features_that_differ_only_by_rounding_are_collinear(self):
        celsius, y = np.random.default_rng(0).normal(size=(2, 30))
        fit = least_squares(np.column_stack([celsius, celsius + 273.15]), y)
        assert not fit.unique
        assert_allclose(fit.w, least_squares(celsius, y).w / 2, rtol=1e-10)

    def test_shapes_follow_x(self):
        line, column = least_squares([1, 2], [3, 5]), least_squares([[1], [2]], [3, 5])
        plane = least_squares([[0, 0], [1, 0], [0, 1]], [1, 3, 4])
        assert {type(v) for v in (line.w, line.b, line.cost, line.predict(3), plane.predict([1, 1]))} == {
            float
        }
        assert line.predict([[3], [4]]).tolist() == [[7], [9]]
        assert column.w.tolist() == [2]
        assert column.predict([3, 4]).tolist() == column.predict([[3], [4]]).tolist() == [7, 9]
        assert plane.predict([[1, 1], [2, 2]]).tolist() == [6, 11]
        with pytest.raises(ValueError, match="2 features"):
            plane.predict([1, 2, 3])
        with pytest.raises(FrozenInstanceError):
            line.w = 0

    @pytest.mark.parametrize(
        ("x", "y", "cause"),
        [
            ([], [], "empty"),
            ([1, 2], [1], "length"),
            ([1, np.nan], [1, 2], "finite"),
            ([0, 1e-300], [0, 1e60], "too large"),
        ],
    )
    def test_bad_input_names_its_cause(self, x, y, cause):
        with pytest.raises(ValueError, match=cause):
            least_squares(x, y)


def hard_problems():
    rng = np.random.default_rng(0)
    far = np.round(rng.uniform(-9, -3, 60), 3)
    steps = np.arange(25.0)
    loads = np.repeat(np.arange(1, 16) * 2e5, 2)
    return {
        "high degree far from zero": (far, np.tanh(far + 6) + rng.normal(0, 0.01, 60), 10),
        "noise that dwarfs the curve": (steps, steps**5 + rng.integers(-(10**8), 10**8, 25), 5),
        "coefficients of many sizes": (steps, np.polyval(0.1 ** np.arange(6)[::-1], steps), 5),
        "a faint curvature": (loads, 1e-6 * loads - 2e-15 * loads**2 + rng.normal(0, 1e-4, 30), 2),
        "years": (steps + 2000, rng.normal(size=25), 15),
        "Unix time": (1.7e9 + 60 * steps, rng.normal(size=25), 9),
        "a far outlier": (np.append(steps, 1e9), rng.normal(size=26), 8),
    }


class TestPolynomial:
    @pytest.mark.parametrize("name", hard_problems())
    def test_hard_problems_keep_their_digits(self, name):
        x, y, degree = hard_problems()[name]
        fit = assert_exact_polynomial(x, y, degree)
        b, w, _ = exact_fit(powers(rational(x), degree), y)
        assert_digits(fit.coefficients, [b, *w])
        assert fit.unique

    @given(seeds, st.integers(2, 9), st.integers(1, 5), st.sampled_from([0, 1e-16, 1e-6, 0.3, 1e40]))
    def test_any_degree_and_penalty_with_repeated_x(self, seed, m, degree, penalty):
        rng = np.random.default_rng(seed)
        x = np.append([1990.0, 2027.0], rng.integers(2000, 2006, m - 2))
        fit = assert_exact_polynomial(x, rng.normal(size=m), degree, penalty)
        assert fit.unique == (penalty > 0 or len(set(x)) > degree)

    @given(seeds, exponents, exponents)
    def test_any_scale(self, seed, x_exponent, y_exponent):
        x, y = np.random.default_rng(seed).normal(size=(2, 8)) * [[10.0**x_exponent], [10.0**y_exponent]]
        b, w, _ = exact_fit(powers(rational(x), 3), y)
        assert_digits(fit_polynomial(x, y, 3).coefficients, [b, *w])

    def test_more_weights_than_clustered_points(self):
        x = np.append(np.arange(9.0), 1024)
        fit = assert_exact_polynomial(x, np.cos(x), 12)
        assert (fit.cost, fit.unique) == (0, False)

    @pytest.mark.parametrize("m", [2, 30, MAX_DEGREE + 1])
    def test_the_highest_degree_still_interpolates(self, m):
        x, y = np.random.default_rng(m).normal(size=(2, m))
        fit = fit_polynomial(x, y, MAX_DEGREE)
        assert_digits(fit.predict(x), y)

    @given(
        st.lists(st.integers(-3, 3), min_size=4, max_size=4), st.integers(3, 15), st.sampled_from([-9, 2000])
    )
    def test_recovers_whole_coefficients_and_their_zeros(self, coefficients, degree, start):
        x = start + np.arange(21)
        fit = fit_polynomial(x, np.polyval(coefficients[::-1], x), degree)
        assert fit.coefficients.tolist() == coefficients + [0] * (degree - 3)
        assert fit.cost == 0

    def test_integer_powers_do_not_wrap(self):
        x, y = np.arange(1, 6) * 1000, [-8, -1, 0, 1, 8]
        fit = fit_polynomial(x, y, 3)
        assert fit.coefficients.tolist() == [-27, 0.027, -9e-6, 1e-9]
        assert (fit.predict(x).tolist(), fit.w.tolist(), fit.b, fit.cost) == (y, [0, 0, 8], 0, 0)

    def test_the_intercept_is_not_penalised(self):
        fit = fit_polynomial([1, 2, 3], [101, 102, 103], 1, penalty=1)
        assert fit.coefficients.tolist() == [101.5, 0.25]
        assert fit.cost == pytest.approx(0.1875)

    def test_degree_one_is_the_least_squares_line(self):
        data = houses()
        line = least_squares(data.x, data.y)
        assert fit_polynomial(data.x, data.y, 1).coefficients.tolist() == [line.b, line.w]

    @pytest.mark.parametrize("penalty", [0, 1])
    @pytest.mark.parametrize(
        ("x", "y", "degree"), [([1, 2, 3], [1, 2, 6], 0), ([0.1] * 2, [2, 4], 4), ([5], [3], 2)]
    )
    def test_degree_zero_or_constant_x_gives_the_mean(self, x, y, degree, penalty):
        fit = fit_polynomial(x, y, degree, penalty)
        assert fit.coefficients.tolist() == [3] + [0] * degree
        assert (fit.predict(10), fit.b, fit.w.tolist()) == (3, 3, [0] * degree)
        assert fit.unique == (degree == 0 or penalty > 0)

    def test_a_table_of_several_blocks(self):
        x = np.arange(5000.0)
        fit = fit_polynomial(x[:, None], x**2 - 7, 4)
        assert fit.coefficients.tolist() == [-7, 0, 1, 0, 0]
        assert_array_equal(fit.predict(x.reshape(2, -1)), x.reshape(2, -1) ** 2 - 7)

    @pytest.mark.parametrize("degree", [-1, 1.5, MAX_DEGREE + 1, np.nan, "high", None, [1, 2]])
    def test_bad_degree(self, degree):
        with pytest.raises(ValueError, match="degree"):
            fit_polynomial([1, 2], [1, 2], degree)

    @pytest.mark.parametrize("penalty", [-1e-9, np.inf, np.nan, "some", [1, 2]])
    def test_bad_penalty(self, penalty):
        with pytest.raises(ValueError, match="penalty"):
            fit_polynomial([1, 2], [1, 2], 1, penalty)

    def test_several_features_are_refused(self):
        with pytest.raises(ValueError, match="single feature"):
            fit_polynomial([[1, 2], [3, 4]], [1, 2], 1)

    @pytest.mark.parametrize("scale", [1e-12, 1e12])
    def test_results_beyond_float64_are_refused(self, scale):
        x, y = np.random.default_rng(0).normal(size=(2, 31))
        fit = fit_polynomial(x * scale, y, 30)
        assert_digits(fit.predict(x * scale), y)
        with pytest.raises(ValueError, match="coefficients do not fit"):
            _ = fit.coefficients
        with pytest.raises(ValueError, match="too far"):
            fit.predict(1e50)
