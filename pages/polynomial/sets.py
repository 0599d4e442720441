"""The data of the polynomial lesson, and the controls that choose a sample of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.arrays import Floats
from core.ranges import padded
from core.samples import TRUTHS, Sample, generated, split
from data.bundled import seattle
from ui.choices import bundled, choose_seed, data_choice
from ui.controls import Control
from ui.desk import OWN
from ui.link import Link
from ui.text import Text, Words

MOST_POINTS = 200
USUAL_POINTS = (5, 8, 12, 16, 20, 30, 50, 100, MOST_POINTS)
FEWEST_ROWS = 3  # two to train on and one to hold out


@dataclass(frozen=True, eq=False)
class CurvedSet:
    sample: Callable[[int], Sample]  # draw 0 is the one on show; the others are resamples
    truth: Callable[[Floats], Floats] | None
    x_label: Words
    y_label: Words
    x_range: Floats
    y_range: Floats
    spread: float  # the variance of y
    most_points: int


def choose_curved_set(link: Link) -> tuple[list[Control], CurvedSet]:
    options = {name: Text(f"sets.{name}") for name in (*TRUTHS, "houses", "seattle")}
    choice = data_choice(link, options, "sine", resets=("points",))
    name, own = choice.value, link.desk.dataset if choice.value == OWN else None
    if own and len(own.y) < FEWEST_ROWS:
        link.notices.append(Text("polynomial.too_few", fewest=FEWEST_ROWS))
        link.corrections["data"], name, own = None, "sine", None
        choice = replace(choice, value=name)
    real = None if name in TRUTHS else own or (bundled(name, seattle) if name == "seattle" else bundled(name))

    most = min(MOST_POINTS, 3 * len(real.y) // 4) if real else MOST_POINTS
    points, count = link.pick(
        "points", Text("polynomial.points"), [*USUAL_POINTS, most], min(12, most), (2, most), whole=True
    )
    fresh, seed = choose_seed(link, Text("polynomial.fresh"))
    if real:
        order = real.kept("order", lambda: np.argsort(real.x, kind="stable"))
        sample = partial(split, real.x[order], real.y[order], int(count), seed)
        ranges = padded(real.x, 0.03), padded(real.y, 0.2)
        return [choice, points, fresh], CurvedSet(
            sample, None, real.x_label, real.y_label, *ranges, real.bowl.y_spread**2, most
        )

    noise, size = link.pick("noise", Text("polynomial.noise"), [0, 0.05, 0.1, 0.2, 0.4, 0.8], 0.2, (0, 10))
    truth, x_range = TRUTHS[name], np.array([-0.02, 1.02])
    heights = truth(np.linspace(0, 1, 101))
    y_range = padded(np.concatenate([heights - 2.5 * size, heights + 2.5 * size]), 0.12)
    sample = partial(generated, truth, int(count), size, seed)
    return [choice, points, noise, fresh], CurvedSet(
        sample, truth, "x", "y", x_range, y_range, float(heights.var()) + size**2, most
    )
