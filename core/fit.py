"""The least-squares line or plane: the bottom of the bowl that descent is looking for."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, examples, finite
from .precise import Pair
from .solver import Solution, refusing_overflow, solve


@dataclass(frozen=True, eq=False)
class LinearFit:
    """The model f(x) = w·x + b with the least cost J.

    `w` is a float if x was shaped (m,), and an (n,) array if it was shaped (m, n). When `unique` is
    false, many models share that cost, and this is the one with the least Σwⱼ².
    """

    w: float | Floats
    b: float
    cost: float
    unique: bool
    _solution: Solution = field(repr=False)

    def predict(self, x: ArrayLike) -> float | Floats:
        """f(x), for x of any shape if `w` is a float, and otherwise for x shaped (n,) or (…, n)."""
        points, n = finite("x", x), np.size(self.w)
        if np.ndim(self.w) == 0 or (n == 1 and points.shape[-1:] != (1,)):
            points = points[..., None]
        if points.shape[-1:] != (n,):
            raise ValueError(f"x must have {n} features in each row, but its shape is {points.shape}")
        predictions = self._solution.predict(points.reshape(-1, n), lambda rows: Pair.of(rows.T))
        return predictions.reshape(points.shape[:-1]) if points.ndim > 1 else float(predictions[0])


def least_squares(x: ArrayLike, y: ArrayLike) -> LinearFit:
    """Minimise J = (1/2m)Σ(w·x + b − y)², for x shaped (m,) or (m, n)."""
    given = finite("x", x)
    features, targets = examples(given, y)
    with refusing_overflow("x varies too little: the weights are too large for a float64"):
        best = solve(Pair.of(np.ascontiguousarray(features.T)), targets)
    w = float(best.w.high[0]) if given.ndim == 1 else best.w.high.copy()
    return LinearFit(w, float(best.b.high), best.cost, best.unique, best)
