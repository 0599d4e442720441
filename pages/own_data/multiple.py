"""With several x columns: train f = b + wᵀx, and set the run beside the exact answer."""

from collections.abc import Sequence

import numpy as np

from core.outline import Outline
from core.ranges import padded
from core.ticks import spaced_rows
from core.trajectory import Descent
from ui.choices import choose_rate, choose_scaling, choose_steps
from ui.dataset import Dataset
from ui.downloads import run_downloads
from ui.figures import axis, flat
from ui.link import Link
from ui.marks import Colour, Dots, Line
from ui.run_plots import progress_plots, verdict_words
from ui.stage import Layout, Plot, Sheet, Stage, Table
from ui.sweep import over, sketch
from ui.text import Text, Words, joined, number

DRAWN_POINTS = 60
SWEPT_WEIGHTS = 800  # weights × shown steps: many columns get fewer steps, so the sweep keeps its size


def build(link: Link, dataset: Dataset, labels: Sequence[Words]) -> Stage:
    scaling_choice = choose_scaling(link, "standard")
    scaling, bowl = dataset.scaled(scaling_choice.value)
    alpha = choose_rate(link, bowl)
    length, playback = choose_steps(link, 1000, most=int(np.clip(SWEPT_WEIGHTS // len(labels), 6, 51)))

    start, steps, run = np.zeros(len(labels) + 1), int(playback.ticks[-1]), (alpha, playback)
    descent = Descent(bowl, start, alpha.ticks)
    states, alarm = descent.at(playback.ticks), over(descent.diverges, alpha)
    cost, slope = over(states.cost, *run), over(states.slope, *run)
    weights, exact = scaling.to_data_units(states.theta), scaling.to_data_units(bowl.bottom())
    rows, ends = spaced_rows(len(dataset.y), DRAWN_POINTS), padded(dataset.y, 0.15)
    predicted = sketch(scaling.predict(states.theta, dataset.x[rows]), *run, near=ends)
    sample = Text("plots.sample", shown=len(rows), rows=len(dataset.y)) if len(rows) < len(dataset.y) else ""
    table = Table(
        [Text("own.weight"), Text("own.by_descent"), Text("own.exact")],
        [
            [name, number(over(weights[..., i], *run)), number(exact[i])]
            for i, name in enumerate([*labels, "b"])
        ],
        [1.2, 1, 1],
    )

    return Stage(
        controls=[scaling_choice, length, alpha, playback],
        layout=Layout(["columns predicted weights", "table cost slope"], columns=[1.1, 1, 1], rows=[1.4, 1]),
        panels=[
            Plot(
                "predicted",
                joined(Text("own.predicted_plot"), sample),
                flat(axis(dataset.y_label, ends), axis(Text("own.predicted"), ends)),
                [
                    Line(ends, ends, colour=Colour.OPTIMUM, dashed=True, size=1.5, label=Text("own.perfect")),
                    Dots(dataset.y[rows], predicted, size=3.5, opacity=0.8, alarm=alarm),
                ],
                Text("own.predicted_described", cost=cost, least=bowl.least_cost),
            ),
            Sheet("weights", Text("own.weights"), [table]),
            *progress_plots(
                playback, cost, slope, alarm, least=bowl.least_cost, highest=1.15 * Outline.around(bowl).rim
            ),
        ],
        verdict=verdict_words(descent, alpha, steps),
        note="" if bowl.unique else Text("own.dependent"),
        downloads=run_downloads(dataset, scaling_choice.value, start, alpha.value, steps),
    )
