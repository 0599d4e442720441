"""The three usual rules for stopping descent, and the step at which each fires."""

import numpy as np

from .arrays import Ints
from .trajectory import States

COST_CHANGE = 1e-6
SMALL_GRADIENT = 1e-4


def stopping_steps(states: States) -> Ints:
    """Shaped (3, rates): cost unchanged, gradient near zero, step limit. −1 where a rule never fires.

    `states` holds every step from 0 up to the limit.
    """
    moving = np.diff(states.step, prepend=-1) > 0  # a diverged run is held still once it would overflow
    unchanged = np.abs(np.diff(states.excess, prepend=np.inf)) < COST_CHANGE
    rules = np.stack([unchanged & moving, states.slope < SMALL_GRADIENT])
    first = np.where(rules.any(axis=2), rules.argmax(axis=2), -1)
    return np.vstack([first, np.full(len(moving), moving.shape[1] - 1)])
