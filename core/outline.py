"""The shape of a one-feature bowl cut at one level of J: its rings, its surface and its extent."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats
from .bowl import Bowl


def _box(centre: Floats, half: Floats) -> Floats:
    return np.stack([centre - half, centre + half], axis=1)


@dataclass(frozen=True, eq=False)
class Outline:
    bowl: Bowl
    depth: float  # from the bottom to the rim, in units of J

    @classmethod
    def around(cls, bowl: Bowl, *points: ArrayLike) -> "Outline":
        """A cut that holds the origin and `points`. It grows in doublings, so it seldom changes."""
        height = float(bowl.cost(np.zeros(len(bowl.x_mean) + 1))) - bowl.least_cost
        depth = 1.3 * (max(height, bowl.least_cost / 100) or 1.0)
        highest = max((float(bowl.cost(point)) - bowl.least_cost for point in points), default=0)
        return cls(bowl, depth * 2 ** float(np.ceil(np.log2(max(highest / depth, 1)))))

    @property
    def rim(self) -> float:
        return self.bowl.least_cost + self.depth

    @cached_property
    def semi_axes(self) -> Floats:
        """The rim's short and long half-axes as rows. A flat valley is given a length to be drawn with."""
        directions, steepness, _ = self.bowl.modes
        axes = directions * (np.sqrt(2 * self.depth) / steepness)[:, None]
        if self.bowl.unique:
            return np.asarray(axes)
        (across,) = axes
        return np.stack([across, 1.5 * max(abs(float(self.bowl.x_mean[0])), 1) * across[::-1] * [1, -1]])

    @cached_property
    def box(self) -> Floats:
        """[[least w, most w], [least b, most b]] of the rim."""
        reach = np.linalg.norm(self.semi_axes, ord=2 if self.bowl.unique else 1, axis=0)
        return _box(self.bowl.bottom(), reach)

    @property
    def too_thin(self) -> bool:
        """Whether the rim, stretched to fill a plot, is still no wider than a line."""
        return bool(abs(np.linalg.det(self.semi_axes / np.ptp(self.box, axis=1))) < 2e-3)

    def rings(self, radii: ArrayLike, count: int = 73, length: float = 1) -> Floats:
        """Level curves as (w, b, J), shaped (radii, count, 3). Radius 1 is the rim."""
        radius = np.asarray(radii, dtype=np.float64)[:, None]
        angle = np.linspace(0, 2 * np.pi, count)
        if self.bowl.unique:
            across, along = radius * np.cos(angle), radius * np.sin(angle)
        else:  # a valley's level curves are pairs of straight lines, `length` times the valley's own
            across, along = radius * np.sign(np.cos(angle) + 1e-9), length * np.sin(angle) + 0 * radius
        return self._points(across, along, radius**2 + 0 * along)

    def slices(self, free: int, held: Floats) -> Floats:
        """Cuts up to the rim along one parameter (0 for w, 1 for b), one for each value the other is held at.

        Shaped (held, points, 3), as (w, b, J). NaN where the cut misses the bowl.
        """
        direction = np.eye(2)[free]
        origins = self.bowl.bottom() * direction + held[:, None] * (1 - direction)
        curvature = float(self.bowl.curvatures @ self.bowl.modes.directions[:, free] ** 2)
        curvature = max(
            curvature, 2 * self.depth / (1e3 * np.ptp(self.box[free])) ** 2
        )  # x = 0 is level in w
        lowest = origins - np.outer(self.bowl.gradient(origins)[:, free] / curvature, direction)
        room = self.rim - self.bowl.cost(lowest)
        reach = np.sqrt(2 * np.where(room > 0, room, np.nan) / curvature)
        theta = lowest[:, None] + np.outer(reach, np.linspace(-1, 1, 31))[..., None] * direction
        return np.concatenate([theta, self.bowl.cost(theta)[..., None] + 0 * theta[..., :1]], axis=-1)

    def inner_box(self) -> Floats:
        """A box about the bottom of which only the far corners rise above the rim."""
        bottom, half = self.bowl.bottom(), np.ptp(self.box, axis=1) / 2
        corner = float(self.bowl.cost(bottom + half * [[1, 1], [1, -1]]).max()) - self.bowl.least_cost
        return _box(bottom, half * np.clip(1.5 * np.sqrt(self.depth / corner), 1e-9, 0.9))

    def surface(self) -> Floats:
        """A mesh of (w, b, J) that follows the bowl's own axes, so its rim is one clean level."""
        if self.bowl.unique:
            return self.rings(np.linspace(0, 1, 15), 49)
        across, along = np.meshgrid(np.linspace(-1, 1, 29), np.linspace(-1, 1, 5))
        return self._points(across, along, across**2)

    def _points(self, across: Floats, along: Floats, height: Floats) -> Floats:
        theta = self.bowl.bottom() + np.stack([across, along], axis=-1) @ self.semi_axes
        return np.concatenate([theta, (self.bowl.least_cost + self.depth * height)[..., None]], axis=-1)

    @property
    def high_on_the_wall(self) -> Floats:
        """A start from which descent first drops into the valley and then has to turn along it."""
        across, along = self.semi_axes * np.copysign(1, self.semi_axes @ self.bowl.bottom())[:, None]
        return np.asarray(self.bowl.bottom() - 0.66 * across - 0.6 * along)

    def viewpoint(self) -> Floats:
        """A horizontal unit vector, in box coordinates, that looks across the valley at the origin's wall."""
        widths = np.ptp(self.box, axis=1)
        _, (long, short), (length, side) = np.linalg.svd(self.semi_axes / widths)
        away = self.bowl.bottom() / widths
        if short > 0.8 * long:  # round: no valley to look across
            side = away / np.linalg.norm(away) if away.any() else side
            return np.asarray(side @ [[0.77, -0.64], [0.64, 0.77]])
        return np.asarray(np.copysign(0.99, side @ away) * side + np.copysign(0.14, length @ away) * length)

    def window(self, aspect: float = 1.5, zoom: float = 1.04) -> Floats:
        """The box, widened where little widening makes w and b share one scale on a plot of that aspect."""
        half = zoom * np.ptp(self.box, axis=1) / 2
        even = np.array([aspect, 1]) * max(half[0] / aspect, half[1])
        half = even if (even / half).max() < 2.5 else half
        return _box(self.bowl.bottom(), half)

    def shows(self, theta: Floats) -> bool:
        """Whether θ is in the window, or in the strip that a wider or taller plot adds to it."""
        return bool((np.abs(theta - self.bowl.bottom()) <= 0.85 * np.ptp(self.window(), axis=1)).all())
