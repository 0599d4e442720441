"""Polynomial regression: linear regression on the features z₁ = x, z₂ = x², … z_d = x^d."""

from dataclasses import dataclass, field
from functools import cached_property

from numpy.typing import ArrayLike

from .arrays import Floats, examples, finite, whole
from .basis import Basis, newton_basis, power_basis
from .solver import Solution, refusing_overflow, solve

MAX_DEGREE = 50


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    """The polynomial with the least J + λΣwⱼ². `cost` is its J alone, without the penalty.

    When `unique` is false, there are too few distinct x to decide every weight, and this is the
    best fit with the least Σwⱼ².
    """

    degree: int
    penalty: float
    cost: float
    unique: bool
    _basis: Basis = field(repr=False)
    _solution: Solution = field(repr=False)

    @cached_property
    def coefficients(self) -> Floats:
        """The d + 1 coefficients of 1, x, x², … in the data's own x.

        With years or Unix time these terms cancel almost completely, so evaluate with `predict`.
        """
        return self._basis.multiplied_out(self._solution, rescaled=False)

    @property
    def w(self) -> Floats:
        """The d weights of t, t², …, where t is x rescaled so that the examples span [−1, 1]."""
        return self._rescaled[1:]

    @property
    def b(self) -> float:
        """The intercept that goes with `w`: the prediction at t = 0, in the middle of the examples."""
        return float(self._rescaled[0])

    @cached_property
    def _rescaled(self) -> Floats:
        return self._basis.multiplied_out(self._solution, rescaled=True)

    def predict(self, x: ArrayLike) -> float | Floats:
        """f(x), in the shape of x."""
        points = finite("x", x)
        predictions = self._solution.predict(points.ravel(), self._basis.features)
        return predictions.reshape(points.shape) if points.ndim else float(predictions[0])


def fit_polynomial(x: ArrayLike, y: ArrayLike, degree: int, penalty: float = 0.0) -> PolynomialFit:
    """Minimise J + λΣwⱼ² for f = b + w₁t + … + w_d·t^d, with t = x rescaled to [−1, 1] and λ = `penalty`."""
    features, targets = examples(x, y)
    if features.shape[1] != 1:
        raise ValueError(f"x must be a single feature, shaped (m,) or (m, 1), not {features.shape}")
    degree = whole("degree", degree, 0, MAX_DEGREE)
    checked = finite("penalty", penalty)
    if checked.ndim or checked < 0:
        raise ValueError(f"penalty must be a single number, zero or more, not {penalty}")
    points, penalty = features[:, 0], float(checked)

    with refusing_overflow("the values of x are too close together: the weights are too large for a float64"):
        # The penalty is on the weights of the powers. Without one, any basis gives the same curve.
        basis, decided = (power_basis(points, degree), degree) if penalty else newton_basis(points, degree)
        best = solve(basis.features(points)[:decided], targets, penalty)
        if decided < degree:
            best = basis.shortest(best)
    return PolynomialFit(degree, penalty, best.cost, best.unique or penalty > 0, basis, best)
