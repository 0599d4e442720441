"""How a run goes: its cost and gradient against the step, and the verdict on it."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.ranges import decades_around
from core.trajectory import TOLERANCE, Descent, Verdict
from ui.controls import Playback, Slider
from ui.figures import Part, axis, flat
from ui.marks import Colour, Line, Mark, Path
from ui.stage import Figure, Plot
from ui.sweep import Sweep, over
from ui.text import Cases, Field, Text, Tone, Words, number

EVEN_UP_TO = 120  # steps; a longer run gets a logarithmic axis, so that its first steps stay visible
TONES: dict[Verdict, Tone] = {
    Verdict.CONVERGED: "good",
    Verdict.UNFINISHED: "slow",
    Verdict.OSCILLATING: "warn",
    Verdict.DIVERGED: "danger",
}


def step_axis(steps: Floats) -> tuple[Part, Floats]:
    """The axis for these steps, and where each falls on it."""
    last = steps[-1]
    if last <= EVEN_UP_TO:
        whole = {"dtick": 1} if last < 6 else {}
        return axis(Text("plots.iteration"), [0, last]) | whole, steps
    # Shifted by one, because a logarithmic axis has no place for step 0.
    marked = (0, 1, 10, 100, 1000) if last < 1e4 else (0, 10, 1000, 100_000)
    ticks = [(step + 1, number(step, "d")) for step in marked]
    return axis(Text("plots.iteration"), [1, last + 1], log=True, ticks=ticks), steps + 1


def gradient_figure(steps: Floats, first: float) -> Figure:
    return flat(step_axis(steps)[0], axis("‖∇J‖", decades_around(first, 8, 1), log=True))


def cost_figure(steps: Floats, highest: float) -> Figure:
    return flat(step_axis(steps)[0], axis("J", [-0.04 * highest, highest]))


def curve(steps: Floats, values: Sweep, alarm: Sweep | None = None) -> Path:
    return Path(step_axis(steps)[1], values, size=2, dotted=bool(steps[-1] <= 40), alarm=alarm)


def least_cost_line(steps: Floats, least: float) -> Mark:
    ends = step_axis(steps)[1][[-1, 0]]
    return Line(ends, least, colour=Colour.OPTIMUM, dashed=True, size=1.5, label=Text("plots.least"))


def progress_plots(
    playback: Playback, cost: Sweep, slope: Sweep, alarm: Sweep, *, least: float, highest: float
) -> Sequence[Plot]:
    """The panels "cost" and "slope" of one run, from sweeps whose last axis is the step."""
    steps, step = playback.ticks, over(playback.ticks, playback)
    return [
        Plot(
            "cost",
            Text("plots.cost"),
            cost_figure(steps, highest),
            [least_cost_line(steps, least), curve(steps, cost, alarm)],
            Text("plots.cost_described", first=cost.values.flat[0], step=step, cost=cost, least=least),
        ),
        Plot(
            "slope",
            Text("plots.slope"),
            gradient_figure(steps, slope.values.flat[0]),
            [curve(steps, slope, alarm)],
            Text("plots.slope_described", first=slope.values.flat[0], step=step, slope=slope),
        ),
    ]


def verdict_words(descent: Descent, alpha: Slider, steps: int) -> Words:
    """The verdict on each rate's run, with its reason."""
    needed = descent.steps_needed
    facts: dict[str, Field] = {
        "alpha": over(descent.alphas, alpha),
        "needed": over(needed, alpha),
        "distance": over(descent.distance(steps), alpha),
        "cost": over(descent.at([steps]).cost[:, 0], alpha),
        "kept": over(descent.growth, alpha),
        "growth": over(descent.growth - 1, alpha),
        "steps": steps,
        "least": descent.bowl.least_cost,
        "limit": descent.bowl.limit,
        "tolerance": TOLERANCE,
    }

    def say(verdict: Verdict, variant: str = "") -> Text:
        return Text(f"verdict.{verdict}{variant}", **facts).toned(TONES[verdict])

    def either(verdict: Verdict, variant: str, where: np.ndarray) -> Cases:
        return Cases(over(where, alpha), [say(verdict), say(verdict, variant)])

    return Cases(
        over(descent.verdicts(steps), alpha),
        [
            either(Verdict.CONVERGED, "_zigzag", descent.zigzags & (needed > 1))
            if descent.bowl.unique
            else say(Verdict.CONVERGED, "_floor"),
            either(Verdict.UNFINISHED, "_for_ever", np.isinf(needed)),
            either(Verdict.OSCILLATING, "_for_ever", np.isinf(needed)),
            either(Verdict.DIVERGED, "_fast", descent.growth >= 2),
        ],
    )
