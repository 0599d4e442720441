"""The mathematics of Slopewalk: NumPy only, with no files and no global state."""

from .descent import Run, cost, descend
from .fit import least_squares
from .polynomial import fit_polynomial
from .trajectory import Verdict

__all__ = ["Run", "Verdict", "cost", "descend", "fit_polynomial", "least_squares"]
