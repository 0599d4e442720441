"""A data set as the pages use it. Every pass over its rows happens once and is kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar, cast

import numpy as np

from core.arrays import Floats, Ints
from core.bowl import Bowl
from core.fit import LinearFit, least_squares
from core.ranges import padded, with_zero
from core.scaling import Scaling, scaling_of
from core.ticks import rounded, spaced_rows
from ui.text import Words

DRAWN_POINTS = 400
Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Dataset:
    x: Floats
    y: Floats
    x_label: Words
    y_label: Words
    asked: float | None = None  # the x that the lesson asks a prediction for
    names: Sequence[str] = ("x", "y")  # the columns of a download
    _kept: dict[str, object] = field(default_factory=dict)

    @cached_property
    def bowl(self) -> Bowl:
        return Bowl.of(self.x, self.y)

    @cached_property
    def best(self) -> LinearFit:
        return least_squares(self.x, self.y)

    def kept(self, name: str, compute: Callable[[], Value]) -> Value:
        """A cache that lives and dies with this data, so that a visitor's own is never shared."""
        if name not in self._kept:
            self._kept[name] = compute()
        return cast(Value, self._kept[name])

    def scaled(self, kind: str) -> tuple[Scaling, Bowl]:
        scaling = self.kept(f"scaling {kind}", lambda: scaling_of(self.x, kind))
        return scaling, self.kept(f"bowl {kind}", lambda: self.bowl.rescaled(*scaling))

    @cached_property
    def drawn(self) -> Ints:
        """The rows that plots draw: all, or an even sample with the extremes. The mathematics uses all."""
        extremes = [find(column) for column in (self.x, self.y) for find in (np.argmin, np.argmax)]
        return np.union1d(spaced_rows(len(self.y), DRAWN_POINTS), extremes)

    @cached_property
    def ask(self) -> float:
        """A round x to predict for."""
        if self.asked is not None:
            return self.asked
        low, high = self.x_range
        candidates = (float(rounded(0.05 * low + 0.95 * high, digits)) for digits in range(1, 18))
        return next(value for value in candidates if (low + high) / 2 <= value <= high)

    @cached_property
    def x_range(self) -> Floats:
        return padded(self.x if self.asked is None else [self.x.min(), self.x.max(), self.asked])

    @cached_property
    def y_range(self) -> Floats:
        return with_zero([self.y.min(), self.y.max(), *np.ravel(self.best.predict([self.ask]))])
