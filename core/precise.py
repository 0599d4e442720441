"""Arithmetic with about 31 digits, in which each number is the unrounded sum of two float64s.

It needs only IEEE addition and multiplication, so it works alike on every platform.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Floats

EPSILON = 2.0**-52
# The rounding error of a short calculation with pairs, as a share of the size of its terms.
PAIR_NOISE = 2.0**-98


@dataclass(frozen=True, slots=True)
class Pair:
    """An array of numbers `high + low`: the nearest float64s, and what rounding to them left out."""

    high: Floats
    low: Floats

    @staticmethod
    def of(values: Floats | float) -> Pair:
        high = np.asarray(values)
        return Pair(high, np.broadcast_to(0.0, high.shape))

    @staticmethod
    def joined(pairs: list[Pair], axis: int) -> Pair:
        highs, lows = zip(*((pair.high, pair.low) for pair in pairs), strict=True)
        return Pair(np.concatenate(highs, axis), np.concatenate(lows, axis))

    def __getitem__(self, index: Any) -> Pair:
        return Pair(self.high[index], self.low[index])

    def __neg__(self) -> Pair:
        return Pair(-self.high, -self.low)

    def __add__(self, other: Pair | Floats) -> Pair:
        if isinstance(other, Pair):
            total, error = _add(self.high, other.high)
            error = error + other.low
        else:
            total, error = _add(self.high, other)
        return _tidy(total, error + self.low)

    def __sub__(self, other: Pair | Floats) -> Pair:
        return self + -other

    def __mul__(self, other: Pair) -> Pair:
        product, error = _multiply(self.high, other.high)
        return _tidy(product, error + (self.high * other.low + self.low * other.high))

    def __truediv__(self, other: Pair) -> Pair:
        quotient = self.high / other.high
        return _tidy(quotient, (self - other * Pair.of(quotient)).high / other.high)

    def scaled(self, power_of_two: Floats) -> Pair:
        """Multiply by a power of two, which rounds nothing."""
        return Pair(self.high * power_of_two, self.low * power_of_two)

    def sum(self, axis: int) -> Pair:
        count = self.high.shape[axis]
        if count == 1:
            return Pair(self.high.squeeze(axis), self.low.squeeze(axis))
        # Adding and removing a large number rounds terms onto a grid so coarse that they add up exactly.
        large = power_of_two_above(np.abs(self.high).max(axis, keepdims=True, initial=0) * (2 * count))
        coarse = (self.high + large) - large
        rest = self.high - coarse
        large = large * (EPSILON * 2 ** (count.bit_length() + 1))
        fine = (rest + large) - large
        total, error = _add(coarse.sum(axis), fine.sum(axis))
        return _tidy(total, error + ((rest - fine) + self.low).sum(axis))

    def rounded(self, noise: Floats | float) -> Pair:
        """Drop any part that is smaller than the rounding error, `noise`, so that exact answers are exact."""
        return Pair(*(np.where(np.abs(part) <= noise, 0.0, part) for part in (self.high, self.low)))


def power_of_two_above(values: Floats) -> Floats:
    """The next power of two above each value, and 1 for zero."""
    powers: Floats = np.ldexp(1.0, np.frexp(values)[1])
    return powers


def _add(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Knuth's two-sum: a + b, and exactly the error of rounding it."""
    total = a + b
    share_of_b = total - a
    return total, (a - (total - share_of_b)) + (b - share_of_b)


def _multiply(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Dekker's product: a·b, and exactly the error of rounding it."""
    product = a * b
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def _halves(a: Floats) -> tuple[Floats, Floats]:
    """Split into two parts of 26 bits, whose products need no rounding."""
    spread = a * (2.0**27 + 1)
    leading = spread - (spread - a)
    return leading, a - leading


def _tidy(large: Floats, small: Floats) -> Pair:
    high = large + small
    return Pair(high, small - (high - large))
