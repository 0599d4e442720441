"""The fit, its errors, its weights and the lift, each following every slider."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.arrays import Floats
from core.ranges import decades_around
from core.samples import Sample
from core.study import HIGHEST_DEGREE, Scores, Study
from core.ticks import spaced_rows
from pages.polynomial.sets import CurvedSet
from ui.controls import Slider
from ui.dataset import DRAWN_POINTS
from ui.figures import axis, flat, points
from ui.marks import Colour, Dots, Label, Line, Mark, Stems
from ui.stage import Plot, Sheet, Table
from ui.sweep import Sweep, over, sketch
from ui.text import Cases, Field, Symbols, Text, Words, number

DEGREES = np.arange(HIGHEST_DEGREE + 1)
RESAMPLES = 8
Facts = Mapping[str, Field]


def fit_plot(
    source: CurvedSet, sample: Sample, scores: Scores, sliders: Sequence[Slider], now: Facts, *, faint: bool
) -> Plot:
    def curves(fits: Sequence[tuple[Study, Floats]], count: int) -> tuple[Floats, Sweep]:
        x = scores.study.curve_points(source.x_range, count)
        y = np.stack([study.predict(theta, x) for study, theta in fits], axis=-2)
        return x, sketch(y, *sliders, near=source.y_range)

    marks: list[Mark] = []
    if faint:
        others = [Study(*source.sample(draw)[:2]) for draw in range(1, RESAMPLES + 1)]
        marks.append(
            Line(
                *curves([(other, other.solved(sliders[1].ticks)) for other in others], 84),
                size=1,
                opacity=0.3,
            )
        )
    if source.truth:
        x, label = np.linspace(source.x_range[0], source.x_range[1], 80), Text("polynomial.truth")
        marks.append(Line(x, source.truth(x), colour=Colour.OPTIMUM, dashed=True, size=2, label=label))
    # A third slider multiplies the sweep, so its curves get fewer points.
    marks.append(Line(*curves([(scores.study, scores.theta)], 120 if len(sliders) == 2 else 64)))
    marks.append(Dots(sample.x, sample.y, colour=Colour.DATA, size=5.5 if len(sample.x) <= 50 else 3))
    rows = spaced_rows(len(sample.held_x), DRAWN_POINTS)
    held_out = points(sample.held_x[rows], sample.held_y[rows], Colour.OTHER, hollow=True)
    return Plot(
        "fit",
        Text(
            "polynomial.fit" if len(rows) == len(sample.held_x) else "polynomial.fit_sample",
            shown=len(rows),
            **now,
        ),
        flat(axis(source.x_label, source.x_range), axis(source.y_label, source.y_range), held_out),
        marks,
        Text("polynomial.fit_described", **now),
    )


def errors_plot(scores: Scores, spread: float, sliders: Sequence[Slider], now: Facts) -> Plot:
    (degree, *rest), ends = sliders, decades_around(spread, 4, 2)
    d, best = over(DEGREES, degree), scores.best_degree()

    def against_degree(errors: Floats, colour: Colour, label: Words) -> list[Mark]:
        return [
            Line(
                DEGREES,
                over(np.moveaxis(errors, 0, -1), *rest),
                colour=colour,
                size=2,
                dashed=colour == Colour.OTHER,
            ),
            Dots(d, over(errors, *sliders), colour=colour, size=5, tracked=True, label=label),
        ]

    at_best = over(np.clip(np.choose(best, scores.held_out), ends[0], ends[1]), *rest)
    return Plot(
        "errors",
        Text("polynomial.errors"),
        flat(axis(Text("polynomial.degree"), [-0.4, HIGHEST_DEGREE + 0.4]), axis("J", ends, log=True)),
        [
            Line(d, ends, size=1, opacity=0.6),
            Dots(
                over(best, *rest),
                at_best,
                colour=Colour.OPTIMUM,
                shape="star",
                size=9,
                label=Text("polynomial.best"),
            ),
            *against_degree(scores.held_out, Colour.OTHER, Text("polynomial.held_out")),
            *against_degree(scores.training, Colour.DATA, Text("polynomial.training")),
        ],
        Text("polynomial.errors_described", best=over(best, *rest), **now),
    )


def weights_plot(scores: Scores, spread: float, sliders: Sequence[Slider], now: Facts) -> Plot:
    ends, sizes = decades_around(spread**0.5, 3, 6), np.abs(scores.theta[..., 1:])
    used = DEGREES[1:] <= DEGREES.reshape(-1, *[1] * len(sliders))
    # A weight too small for the axis keeps a stub, and a huge one runs off the top.
    bars = sketch(np.where(used, np.maximum(sizes, 1.5 * ends[0]), np.nan), *sliders, near=ends, log=True)
    none = over(DEGREES == 0, sliders[0])
    return Plot(
        "weights",
        Text("polynomial.weights"),
        flat(axis("j", [0.3, HIGHEST_DEGREE + 0.7]), axis("|wⱼ|", ends, log=True)),
        [
            Stems(DEGREES[1:], bars, line=Line([0, 1], ends[0]), size=12, opacity=0.8),
            Label(5, 1e4 * ends[0], colour=Colour.MUTED, label=Text("polynomial.no_weights"), when=none),
        ],
        Text("polynomial.weights_described", largest=over(sizes.max(axis=-1), *sliders), **now),
    )


def lift_sheet(study: Study, degree: Slider) -> Sheet:
    x = np.sort(study.x)[[len(study.x) // 5, 4 * len(study.x) // 5]]
    d = over(DEGREES, degree)

    def column(power: int, words: Words) -> Words:
        """Columns 1 to 3 hold their own power and column 4 the highest, once the degree has it."""
        return Cases(over(power <= DEGREES, degree), ["", words])

    names = [
        Symbols(name, d=d) for name in ("z₁ = t", "z₂ = t²", "z₃ = t³", "… z<sub>{d}</sub> = t<sup>{d}</sup>")
    ]
    rows = [
        [
            number(value, "3"),
            *(column(j, number(powers[j] if j < 4 else over(powers, degree), "3")) for j in range(1, 5)),
        ]
        for value, powers in zip(x, study.lift(x), strict=True)
    ]
    head = ["x", *(column(j, name) for j, name in enumerate(names, 1))]
    return Sheet("lift", Text("polynomial.lift"), [Table(head, rows)])
