"""`descend` and `cost`: the core's front door for notebooks."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints, finite, whole
from .bowl import Bowl
from .ticks import shown_steps
from .trajectory import Descent, Verdict

MOST_STEPS = 1e15
PATH_NUMBERS = 2_000_002  # every step of a million-step run with one feature


@dataclass(frozen=True, eq=False)
class Path:
    """A run's states, one row per entry of `step`. Step k is the state after k updates."""

    step: Ints
    w: Floats
    b: Floats
    cost: Floats
    gradient_norm: Floats


@dataclass(frozen=True, eq=False)
class Run:
    """The state after the last step. `steps` is less than was asked only if the numbers would overflow."""

    w: float | Floats
    b: float
    cost: float
    verdict: Verdict
    steps: int
    limit: float  # the largest stable α, 2/λmax
    _descent: Descent = field(repr=False)

    @property
    def steps_needed(self) -> float:
        """The step at which this α converges, even beyond `steps`; infinite if it never does."""
        return float(self._descent.steps_needed[0])

    @cached_property
    def path(self) -> Path:
        """Every step, or for a very long run the first ones and then a thinning selection."""
        steps = shown_steps(self.steps, most=max(1000, PATH_NUMBERS // len(self._descent.start)))
        states = self._descent.at(steps)
        w = states.theta[0, :, :-1].reshape(len(steps), *np.shape(self.w))
        return Path(steps, w, states.theta[0, :, -1], states.cost[0], states.slope[0])


def _theta(bowl: Bowl, w: ArrayLike, b: float) -> Floats:
    weights, intercept, n = finite("w", w).reshape(-1), finite("b", b), len(bowl.x_mean)
    if len(weights) not in (1, n) or intercept.size != 1:
        raise ValueError(f"x has {n} feature(s), so w needs {n} value(s) and b needs one")
    theta = np.empty(n + 1)
    theta[:-1], theta[-1:] = weights, intercept
    return theta


def cost(x: ArrayLike, y: ArrayLike, w: ArrayLike, b: float) -> float:
    """J(w, b) = (1/2m)Σ(w·x + b − y)²."""
    bowl = Bowl.of(x, y)
    return float(bowl.cost(_theta(bowl, w, b)))


def descend(x: ArrayLike, y: ArrayLike, alpha: float, steps: int, *, w: ArrayLike = 0, b: float = 0) -> Run:
    """Take `steps` updates θ ← θ − α∇J(θ) from the start (w, b). x is shaped (m,) or (m, n)."""
    bowl, rate = Bowl.of(x, y), finite("alpha", alpha)
    if rate.ndim or rate <= 0:
        raise ValueError(f"alpha, the learning rate, must be one positive number, not {alpha}")
    steps = whole("steps", steps, 0, MOST_STEPS)
    descent = Descent(bowl, _theta(bowl, w, b), rate.reshape(1))
    last = descent.at([steps])
    theta = last.theta[0, 0]
    return Run(
        w=float(theta[0]) if np.ndim(x) == 1 else theta[:-1],
        b=float(theta[-1]),
        cost=float(last.cost[0, 0]),
        verdict=list(Verdict)[descent.verdicts(steps)[0]],
        steps=int(last.step[0, 0]),
        limit=bowl.limit,
        _descent=descent,
    )
