"""Update rules for `walk`. Each is a pure function from one θ to the next.

α, β and the decay may be arrays. They broadcast against the axes of θ that come before the last.
Momentum follows PyTorch's convention: v adds up gradients, and α multiplies it afterwards.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import finite
from .loop import Theta, Update

EPSILON = 1e-8
RMSPROP_RHO = 0.9
ADAM_BETA2 = 0.999


def plain(alpha: ArrayLike) -> Update:
    """θ ← θ − α∇J"""
    alpha = _per_run("α", alpha)

    def update(theta: Theta, gradient: Theta, memory: Any, k: int) -> tuple[Theta, Any]:
        return theta - alpha * gradient, memory

    return update


def momentum(alpha: ArrayLike, beta: ArrayLike) -> Update:
    """v ← βv + ∇J;  θ ← θ − αv  (the heavy ball of Polyak, 1964)"""
    alpha, beta = _per_run("α", alpha), _per_run("β", beta, below=1)

    def update(theta: Theta, gradient: Theta, v: Any, k: int) -> tuple[Theta, Any]:
        v = beta * v + gradient
        return theta - alpha * v, v

    return update


def nesterov(alpha: ArrayLike, beta: ArrayLike) -> Update:
    """v ← βv + ∇J;  θ ← θ − α(∇J + βv)

    This is the rule of Sutskever et al. (2013), with θ standing for the look-ahead point, where the
    gradient is taken, as in Bengio et al. (2013).
    """
    alpha, beta = _per_run("α", alpha), _per_run("β", beta, below=1)

    def update(theta: Theta, gradient: Theta, v: Any, k: int) -> tuple[Theta, Any]:
        v = beta * v + gradient
        return theta - alpha * (gradient + beta * v), v

    return update


def rmsprop(alpha: ArrayLike) -> Update:
    """s ← ρs + (1 − ρ)∇J²;  θ ← θ − α∇J / (√s + ε)  (Tieleman and Hinton, 2012, with ρ = 0.9)"""
    alpha = _per_run("α", alpha)

    def update(theta: Theta, gradient: Theta, s: Any, k: int) -> tuple[Theta, Any]:
        s = RMSPROP_RHO * s + (1 - RMSPROP_RHO) * gradient**2
        return theta - alpha * gradient / (np.sqrt(s) + EPSILON), s

    return update


def adam(alpha: ArrayLike, beta: ArrayLike) -> Update:
    """v ← βv + (1 − β)∇J;  s ← β₂s + (1 − β₂)∇J²;  θ ← θ − αv̂ / (√ŝ + ε)

    This is Algorithm 1 of Kingma and Ba (2015), with β for their β₁. Both averages start at zero, so
    step t divides that bias out: v̂ = v / (1 − βᵗ) and ŝ = s / (1 − β₂ᵗ).
    """
    alpha, beta = _per_run("α", alpha), _per_run("β", beta, below=1)

    def update(theta: Theta, gradient: Theta, memory: Any, k: int) -> tuple[Theta, Any]:
        v, s = memory if k else (0, 0)
        v = beta * v + (1 - beta) * gradient
        s = ADAM_BETA2 * s + (1 - ADAM_BETA2) * gradient**2
        v_hat, s_hat = v / (1 - beta ** (k + 1)), s / (1 - ADAM_BETA2 ** (k + 1))
        return theta - alpha * v_hat / (np.sqrt(s_hat) + EPSILON), (v, s)

    return update


def decaying(rule: Update, decay: ArrayLike) -> Update:
    """Run any of the rules above with α / (1 + decay·k) in place of α, after k steps."""
    decay = _per_run("the decay", decay)

    def update(theta: Theta, gradient: Theta, memory: Any, k: int) -> tuple[Theta, Any]:
        # Every rule's step is proportional to α, so shortening the step is the same as lowering α.
        target, memory = rule(theta, gradient, memory, k)
        return theta + (target - theta) / (1 + decay * k), memory

    return update


def _per_run(name: str, values: ArrayLike, below: float = np.inf) -> Theta:
    """Check a setting and give it a last axis, to be shared by all parameters. Fractions stay exact."""
    numbers = finite(name, values)
    if numbers.min() < 0:
        raise ValueError(f"{name} must not be negative, but is {numbers.min():g}")
    if numbers.max() >= below:
        raise ValueError(f"{name} must be below {below:g}, but is {numbers.max():g}")
    return np.asarray(values)[..., np.newaxis]
