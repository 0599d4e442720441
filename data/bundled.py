"""The data sets that ship with Slopewalk. sets/README.md gives their sources and licences."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Points(NamedTuple):
    x: NDArray[np.float64]
    y: NDArray[np.float64]


@cache
def _load(name: str) -> Points:
    columns = np.loadtxt(Path(__file__).parent / "sets" / f"{name}.csv", delimiter=",", skiprows=1).T.copy()
    columns.flags.writeable = False  # every visitor shares these arrays
    return Points(*columns)


def houses() -> Points:
    """47 houses: area in square feet, price in thousands of dollars."""
    return _load("houses")


def engel() -> Points:
    """235 Belgian households: yearly income and spending on food, in francs."""
    return _load("engel")


def iris() -> Points:
    """150 irises: petal length and width, in centimetres."""
    return _load("iris")


def seattle() -> Points:
    """Seattle in 2014: day of the year and the day's highest temperature in °C."""
    return _load("seattle")


def two_points() -> Points:
    return Points(np.array([1.0, 2.0]), np.array([300.0, 500.0]))


def noisy_line() -> Points:
    """30 seeded points about y = 2x + 1.5."""
    random = np.random.default_rng(7)
    x = np.sort(random.uniform(0, 3, 30)).round(2)
    return Points(x, (2 * x + 1.5 + random.normal(0, 0.6, 30)).round(2))


def with_outlier() -> Points:
    """The noisy line, and one point far below it."""
    x, y = noisy_line()
    return Points(np.append(x, 2.9), np.append(y, -6.0))


LINE_SETS: dict[str, Callable[[], Points]] = {
    "houses": houses,
    "two": two_points,
    "noisy": noisy_line,
    "outlier": with_outlier,
    "engel": engel,
    "iris": iris,
}
