"""The one descent loop. Every optimiser, on every landscape, is these lines with another update rule.

The last axis of θ holds the parameters, (w₁, …, wₙ, b). Any axes before it are separate runs, so one
call tries every α from every start. Given arrays of `Fraction`, plain descent is exact.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Theta: TypeAlias = NDArray[Any]
Gradient: TypeAlias = Callable[[Theta], Theta]
# (θ, ∇J(θ), what the rule remembers, the number of steps taken) → (the next θ, what to remember)
Update: TypeAlias = Callable[[Theta, Theta, Any, int], tuple[Theta, Any]]


@np.errstate(all="ignore")  # Too large an α overflows. That is a result, not an error.
def walk(gradient: Gradient, start: Theta, update: Update, steps: int) -> Theta:
    """Walk downhill from `start`. Row k of the result is θ after k steps."""
    theta, memory = start, 0
    path = [theta]
    for k in range(steps):
        theta, memory = update(theta, gradient(theta), memory, k)
        path.append(theta)
    path[0] = np.broadcast_to(start, theta.shape)  # one copy of the start for each run
    return np.stack(path)
