"""Ranges for axes, and lengths for arrows, that hold still while a slider moves."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats


def padded(values: ArrayLike, margin: float = 0.07) -> Floats:
    """[low, high] around `values`, never of zero width."""
    low, high = float(np.min(values)), float(np.max(values))
    size = max(abs(low), abs(high))
    room = max(margin * (high - low), 1e-13 * size) if high > low else size / 2 or 1
    return np.array([low - room, high + room])


def with_zero(values: ArrayLike) -> Floats:
    """Like `padded`, and down to zero unless that would squash the values. Descent starts at y = 0."""
    low, high = float(np.min(values)), float(np.max(values))
    near = min(abs(low), abs(high)) <= 2 * (high - low)
    return padded([low, high, 0] if near else [low, high], 0.13)


def decades_around(value: float, below: int, above: int) -> Floats:
    """[low, high] for a logarithmic axis, in whole powers of ten so that it seldom changes."""
    power = np.ceil(np.log10(value)) if value > 0 else 0
    return np.asarray(10.0 ** (power + np.array([-below, above])))


def arrows(vectors: Floats, window: Floats, reference: float) -> Floats:
    """`vectors` resized for a plot of `window`: each keeps its direction and shrinks gently with its size."""
    widths = np.ptp(window, axis=1)
    size = np.hypot(vectors[..., 0], vectors[..., 1])
    unit = vectors / np.where(size > 0, size, 1)[..., None]
    on_screen = np.hypot(unit[..., 0] / widths[0], unit[..., 1] / widths[1])
    length = 0.2 * np.minimum(size / (reference or 1), 1) ** 0.06
    return np.asarray(unit * (length / np.where(size > 0, on_screen, 1))[..., None])
