"""Classification from a line: sort its predictions into classes at fixed thresholds."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints
from .fit import LinearFit


def classify(values: ArrayLike, thresholds: Floats) -> Ints:
    """0 below the first threshold, 1 up to the second, and so on."""
    return np.asarray(np.digitize(np.asarray(values, dtype=np.float64), thresholds))


def boundaries(line: LinearFit, thresholds: Floats) -> Floats:
    """The x at which the predicted class jumps."""
    return np.asarray((thresholds - line.b) / line.w)
