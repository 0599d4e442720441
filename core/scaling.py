"""Feature scaling, z = (x − shift) / scale, and the way back to the data's own units."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats

SCALINGS = ("none", "minmax", "standard")


class Scaling(NamedTuple):
    shift: Floats
    scale: Floats

    def apply(self, x: ArrayLike) -> Floats:
        return (np.asarray(x, dtype=np.float64) - self.shift) / self.scale

    def to_data_units(self, theta: Floats) -> Floats:
        """Turn (w…, b) for z into the (w…, b) of the same line in x."""
        w = theta[..., :-1] / self.scale
        return np.concatenate([w, (theta[..., -1] - w @ self.shift)[..., None]], axis=-1)

    def predict(self, theta: Floats, x: ArrayLike) -> Floats:
        """The value of each line θ at each row of x, shaped (lines…, rows)."""
        z = self.apply(np.reshape(x, (-1, len(self.scale))))
        return theta[..., :-1] @ z.T + theta[..., -1:]


def scaling_of(x: Floats, kind: str) -> Scaling:
    """The scaling of each column of x. A constant column has no spread, so it is only shifted."""
    columns = x.reshape(len(x), -1)
    if kind == "none":
        return Scaling(np.zeros(columns.shape[1]), np.ones(columns.shape[1]))
    low = columns.min(axis=0)
    above = columns - low
    shift, scale = (
        (low, above.max(axis=0)) if kind == "minmax" else (low + above.mean(axis=0), above.std(axis=0))
    )
    return Scaling(shift, np.where(scale > 0, scale, 1))
