"""The controls that several lessons share: data, scaling, learning rate, steps and start."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.bowl import Bowl
from core.outline import Outline
from core.ranges import padded
from core.scaling import SCALINGS
from core.ticks import rate_ticks, rounded, shown_steps
from data.bundled import LINE_SETS, Points
from ui.controls import Button, Choice, Entry, Notch, Playback, Slider
from ui.dataset import Dataset
from ui.desk import OWN
from ui.link import Link
from ui.marks import Colour
from ui.text import Text, Words

MOST_STEPS = 1_000_000
MOST_SEEDS = 1_000_000
RATES = (1e-60, 1e30)
ASKED = {"houses": 5000.0, "two": 1.2}
# Settings measured in the bowl's units, which another data set or scaling makes meaningless.
FITTED = ("alpha", "w0", "b0", "w", "b", "pins")


@cache
def bundled(name: str, load: Callable[[], Points] | None = None) -> Dataset:
    x, y = (load or LINE_SETS[name])()
    return Dataset(x, y, Text(f"sets.{name}_x"), Text(f"sets.{name}_y"), ASKED.get(name))


def data_choice(link: Link, options: Mapping[str, Words], default: str, resets: tuple[str, ...]) -> Choice:
    """A choice among `options`, and the visitor's own data if they have any."""
    if link.query.get("data") == OWN and not link.offer_own:
        link.notices.append(Text("sets.own_missing"))
        link.corrections |= dict.fromkeys(("data", *resets))
        link.query = {name: value for name, value in link.query.items() if name not in link.corrections}
    own = {OWN: Text("sets.own")} if link.offer_own else {}
    return link.choice("data", Text("stage.data"), {**options, **own}, default, resets=resets)


def choose_data(link: Link, default: str = "houses") -> tuple[Choice, Dataset]:
    choice = data_choice(
        link, {name: Text(f"sets.{name}") for name in LINE_SETS}, default, (*FITTED, "x", "size")
    )
    own = link.desk.dataset if choice.value == OWN else None
    return choice, own or bundled(choice.value)


def choose_scaling(link: Link, default: str = "minmax") -> Choice:
    options = {kind: Text(f"stage.scaling_{kind}") for kind in SCALINGS}
    return link.choice("scaling", Text("stage.scaling"), options, default, resets=FITTED)


def choose_rate(link: Link, bowl: Bowl) -> Slider:
    return link.slider(
        "alpha",
        Text("stage.alpha"),
        rate_ticks(bowl.limit, bowl.best_rate),
        0.31 * bowl.limit,
        allowed=RATES,
        typed=Text("stage.alpha_typed"),
        notches=[
            Notch(
                bowl.best_rate,
                Text(
                    "stage.best_rate" if bowl.condition < 1000 else "stage.best_at_limit",
                    value=bowl.best_rate,
                ),
                Colour.OPTIMUM,
            ),
            Notch(bowl.limit, Text("stage.limit", value=bowl.limit), Colour.DANGER),
        ],
    )


def choose_steps(link: Link, default: int = 500, most: int = 101) -> tuple[Entry, Playback]:
    steps = int(link.number("steps", default, (1, MOST_STEPS), whole=True))
    return Entry("steps", Text("stage.steps"), str(steps), resets=("step",)), link.playback(
        shown_steps(steps, most)
    )


def choose_start(link: Link, box: Floats, default: ArrayLike, names: Sequence[str] = ("w0", "b0")) -> Floats:
    """A start point, anywhere within a thousand widths of `box`."""
    settings = zip(names, np.asarray(default), box, strict=False)
    return np.array([link.number(name, value, tuple(padded(ends, 1000))) for name, value, ends in settings])


def opening_start(outline: Outline, scaling: str) -> Floats:
    """Runs start at zero, as in the lessons. Only the opening scaling starts where the turn shows best."""
    return rounded(outline.high_on_the_wall, 2) if scaling == "minmax" else np.zeros(2)


def choose_seed(link: Link, label: Words) -> tuple[Button, int]:
    seed = int(link.number("seed", 0, (0, MOST_SEEDS - 1), whole=True))
    return Button("seed", label, {"seed": str((seed + 1) % MOST_SEEDS)}), seed


def choose_tab(link: Link, page: str, tabs: Mapping[str, Words]) -> tuple[list[Button], str]:
    """The parts of a lesson. The first is the default; each opens with its own settings."""
    first = next(iter(tabs))
    part = link.choice("part", "", tabs, first).value
    return [
        Button(name, label, {} if name == first else {"part": name}, page, current=name == part)
        for name, label in tabs.items()
    ], part
