import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import fit_polynomial
from core.samples import TRUTHS, generated, split
from core.study import Fitness, Study, judge

PENALTIES = np.array([0, 1e-9, 1e-3, 1])


@given(
    st.integers(0, 999), st.sampled_from([2, 5, 12, 16, 40]), st.integers(0, 15), st.sampled_from([0, 1.7e9])
)
def test_the_sweep_is_the_librarys_fits(seed, count, degree, offset):
    x, y, held_x, held_y = generated(TRUTHS["sine"], count, 0.2, seed)
    x, held_x = offset + 1000 * x, offset + 1000 * held_x
    study = Study(x, y)
    theta = study.solved(PENALTIES)[degree]
    for fit, penalty, error in zip(theta, PENALTIES, study.errors(theta, held_x, held_y), strict=True):
        exact = fit_polynomial(x, y, degree, penalty)
        assert fit[: degree + 1] == pytest.approx([exact.b, *exact.w], abs=1e-6 * np.abs(fit).max())
        assert error == pytest.approx(np.mean((exact.predict(held_x) - held_y) ** 2) / 2, rel=1e-5)


@pytest.mark.parametrize(("degree", "penalty"), [(0, 0), (3, 0), (9, 0.01), (15, 0)])
def test_training_by_descent_is_the_literal_loop(degree, penalty):
    x, y, *_ = generated(TRUTHS["parabola"], 10, 0.2, 1)
    z = np.vander(2 * x - 1, degree + 1, increasing=True)
    stiffness = 2 * penalty * np.diag(np.arange(degree + 1) > 0)
    alpha, theta = 1 / np.linalg.eigvalsh(z.T @ z / 10 + stiffness)[-1], np.zeros(degree + 1)
    for _ in range(300):
        theta -= alpha * (z.T @ (z @ theta - y) / 10 + stiffness @ theta)
    found = Study(x, y).descended(np.array([penalty]), np.array([300.0]))[degree, 0, 0]
    assert found[: degree + 1] == pytest.approx(theta, abs=1e-10)


def test_a_split_uses_every_row_once_and_held_out_points_do_not_move_the_training_ones():
    x = np.arange(50.0)
    sample = split(x, -x, 12, seed=3)
    assert sample.x[[0, -1]].tolist() == [0, 49]
    assert sorted([*sample.x, *sample.held_x]) == x.tolist()
    assert (generated(TRUTHS["sine"], 9, 0.1, 3).held_y == generated(TRUTHS["sine"], 99, 0.1, 3).held_y).all()


def test_a_fit_overfits_only_when_a_simpler_one_does_better():
    held_out = np.array([[9.0], [10], [1], [1.2], [8]])
    under, good, over, exact, uninformed = Fitness
    assert judge(held_out, 1, 10).ravel().tolist() == [under, under, good, good, over]
    assert judge(held_out, 1, 2)[2] == uninformed
    assert judge(held_out / 1e9, 1e-9, 10)[2] == exact
