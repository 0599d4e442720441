"""The positions that sliders stop at."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints


def rounded(values: ArrayLike, digits: int) -> Floats:
    """The float nearest to each value's decimal with `digits` significant digits: what is shown is used."""
    array = np.asarray(values, dtype=np.float64)
    return np.array([float(f"{value:.{digits - 1}e}") for value in array.flat]).reshape(array.shape)


def log_ticks(low: float, high: float, count: int) -> Floats:
    return np.unique(rounded(np.geomspace(low, high, count), 3))


def linear_ticks(low: float, high: float, most: int) -> Floats:
    """At most `most` multiples of a round stride (1, 2 or 5 times a power of ten) in [low, high]."""
    least = (high - low) / (most - 1)
    power = 10 ** np.floor(np.log10(least))
    stride = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))
    counts = np.arange(np.ceil(low / stride - 1e-9), np.floor(high / stride + 1e-9) + 1)
    return np.unique(rounded(counts * stride + 0.0, 15))


def rate_ticks(limit: float, best: float) -> Floats:
    """Rates from a crawl to well past the stability limit, with the best rate and the limit among them."""
    # Finer on both sides of the limit, where a slow zigzag turns into a slow escape.
    near = rounded(limit * np.array([0.93, 0.96, 0.985, 0.993, 0.997, 1.003, 1.01, 1.02, 1.04, 1.07]), 4)
    even = log_ticks(limit / 300, limit * 2.2, 112)
    return np.unique([*even[np.abs(even / limit - 1) > 0.09], *near, best, limit])


def ladder(highest: float, count: int) -> Floats:
    """The `count` rungs of … 0.001, 0.003, 0.01, 0.03 … that end with the first one above `highest`."""
    power = int(np.floor(np.log10(highest)))
    rungs = np.array([float(f"{digit}e{p}") for p in range(power - count, power + 2) for digit in (1, 3)])
    return rungs[: np.searchsorted(rungs, highest, side="right") + 1][-count:]


def shown_steps(steps: int, most: int = 101) -> Ints:
    """Steps 0 … `steps`: all if there are at most `most`, else the first ones and then ever fewer."""
    if steps < most:
        return np.arange(steps + 1)
    first = 2 * most // 5
    ideal = np.geomspace(first, steps, most - first)
    # Odd strides make neighbours fall on opposite sides of a zigzag, so thinning does not hide it.
    later = first + np.maximum(np.arange(len(ideal)), np.floor(ideal - first)).astype(np.int64)
    later -= (later - first - np.arange(len(later))) % 2
    return np.unique(np.concatenate([np.arange(first), later[:-1], [steps]]))


def spaced_rows(count: int, most: int) -> Ints:
    """At most `most` row numbers, evenly spread over `count` rows."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)
