"""Values that depend on where the live controls stand."""

from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Axis(Protocol):
    @property
    def name(self) -> str: ...


@dataclass(frozen=True, eq=False)
class Sweep:
    """An array of numbers or strings whose leading axes are named after controls."""

    values: NDArray[Any]
    axes: tuple[str, ...]
    coarse: bool = False
    log: bool = False  # `values` holds log10 of the numbers


Numbers: TypeAlias = Sweep | ArrayLike


def over(values: ArrayLike, *controls: Axis) -> Sweep:
    """`values[i, j, …]` is what to show when the controls stand at their positions i, j."""
    return Sweep(np.asarray(values), tuple(control.name for control in controls))


def each_over(values: NDArray[Any], *controls: Axis) -> list[Sweep]:
    """One sweep for each entry of the last axis, such as w and b of θ."""
    return [over(part, *controls) for part in np.moveaxis(values, -1, 0)]


def sketch(values: ArrayLike, *controls: Axis, near: ArrayLike, log: bool = False) -> Sweep:
    """Like `over` at half the size, for numbers that are drawn but never printed.

    They are cut off a few widths outside the (low, high) range `near`, and kept to 16 bits.
    """
    if log:
        values, near = np.log10(np.maximum(values, 1e-300)), np.log10(near)
    low, high = np.asarray(near, dtype=np.float64)
    clipped = np.clip(np.asarray(values, dtype=np.float64), low - 3 * (high - low), high + 3 * (high - low))
    return Sweep(clipped, over(clipped, *controls).axes, coarse=True, log=log)
