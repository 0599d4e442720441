import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.batches import batch_gradient, shuffled_batches
from core.loop import walk
from core.optimizers import plain


@given(st.integers(1, 30), st.integers(1, 30), st.integers(1, 40), st.integers(0, 99))
def test_no_row_comes_twice_in_an_epoch(m, size, steps, seed):
    size = min(size, m)
    batches = shuffled_batches(m, size, steps, seed)
    assert batches.shape == (steps, size)
    for epoch in np.split(batches.ravel(), range(m, batches.size, m)):
        assert len(set(epoch)) == len(epoch)
        assert set(epoch) <= set(range(m))


def test_the_seed_fixes_the_order_and_epochs_differ():
    first, second = shuffled_batches(20, 20, 2, seed=1)
    assert (first != second).any()
    assert (shuffled_batches(20, 20, 2, seed=1)[0] == first).all()
    assert (shuffled_batches(20, 20, 2, seed=2)[0] != first).any()


def test_a_short_run_never_touches_most_rows():
    assert shuffled_batches(10**12, 4, 50, seed=0).shape == (50, 4)


def test_a_full_batch_is_batch_descent():
    path = walk(batch_gradient([1, 2, 3], [2, 4, 6], 3, 1, seed=0), np.zeros(2), plain(0.1), 1)
    np.testing.assert_allclose(path[1], [14 / 15, 0.4])


def test_every_rate_sees_the_same_single_examples():
    x, y, alphas = [1.0, 2.0, 4.0], [2.0, 1.0, 7.0], [0.01, 0.05]
    path = walk(batch_gradient(x, y, 1, 8, seed=5), np.zeros(2), plain(alphas), 8)
    for run, alpha in enumerate(alphas):
        w = b = 0
        for (row,) in shuffled_batches(3, 1, 8, seed=5):
            error = w * x[row] + b - y[row]
            w, b = w - alpha * error * x[row], b - alpha * error
        np.testing.assert_allclose(path[-1, run], [w, b])


def test_a_batch_larger_than_the_data_is_refused():
    with pytest.raises(ValueError, match="batch size must be a whole number from 1 to 2"):
        batch_gradient([1, 2], [1, 2], 3, 10, seed=0)
