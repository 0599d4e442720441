"""The degree slider: underfitting, a good fit, overfitting, and the remedies."""

from collections.abc import Mapping

import numpy as np

from core.arrays import Floats
from core.ranges import decades_around
from core.study import HIGHEST_DEGREE, Study, best_degrees, judge
from core.ticks import ladder
from ui.controls import Button, Caption, Control, Slider
from ui.curved_sets import MOST_POINTS, CurvedSet, choose_curved_set
from ui.figures import axis, flat, points
from ui.link import Link, to_text
from ui.marks import Colour, Dots, Label, Line, Mark, Stems
from ui.stage import Layout, Lesson, Plot, Question, Sheet, Stage, Table
from ui.sweep import Sweep, over, sketch
from ui.text import Cases, Field, Symbols, Text, Words, joined, number

DEGREES = np.arange(HIGHEST_DEGREE + 1)
PENALTIES = np.append(0, ladder(3, 25))
# Descent adds a third slider, so its sweep takes coarser penalties.
DESCENT_PENALTIES, DESCENT_STEPS = np.append(0, ladder(3, 19)[::2]), ladder(3e8, 19)
RESAMPLES = 8


def _fit_marks(
    source: CurvedSet, study: Study, theta: Floats, sliders: list[Slider], faint: bool
) -> list[Mark]:
    """The fit, the true curve where it is known, and fits to other samples."""
    descending = len(sliders) == 3

    def curves(fits: list[tuple[Study, Floats]], count: int) -> tuple[Floats, Sweep]:
        x = study.curve_points(source.x_range, count)
        y = np.stack([fitter.predict(fit, x) for fitter, fit in fits], axis=-2)
        return x, sketch(y, *sliders, near=source.y_range)

    marks: list[Mark] = []
    if faint and not descending:
        others = [Study(*source.sample(draw)[:2]) for draw in range(1, RESAMPLES + 1)]
        fits = [(other, other.solved(sliders[1].ticks)) for other in others]
        marks.append(Line(*curves(fits, 84), size=1, opacity=0.3))
    if source.truth:
        x = np.linspace(*source.x_range, 80)
        marks.append(
            Line(
                x, source.truth(x), colour=Colour.OPTIMUM, dashed=True, size=2, label=Text("polynomial.truth")
            )
        )
    return [*marks, Line(*curves([(study, theta)], 64 if descending else 120))]


def _lift_sheet(study: Study, degree: Slider) -> Sheet:
    x = np.sort(study.x)[[len(study.x) // 5, 4 * len(study.x) // 5]]
    d = over(DEGREES, degree)

    def column(power: int, words: Words) -> Words:
        """Columns 1 to 3 hold their own power, and column 4 the highest. Each shows once the degree has it."""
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


def build(link: Link) -> Stage:
    controls, source = choose_curved_set(link)
    descending = link.toggle("descent", Text("polynomial.descend"), live=False)
    faint = link.toggle("resample", Text("polynomial.resample"), live=False)
    by_descent = descending.value == "1"
    degree = link.slider("degree", Text("polynomial.degree"), DEGREES, 3)
    penalty = link.slider(
        "penalty",
        Text("polynomial.penalty"),
        DESCENT_PENALTIES if by_descent else PENALTIES,
        0,
        allowed=(0, 1e6),
    )
    sliders = [degree, penalty]

    sample = source.sample(0)
    study = Study(sample.x, sample.y)
    theta = solved = study.solved(penalty.ticks)
    if by_descent:
        sliders.append(link.slider("steps", Text("polynomial.steps"), DESCENT_STEPS, 1000))
        theta = study.descended(penalty.ticks, sliders[2].ticks)
    # One pass over the held-out rows measures the exact fits too, as the standard to judge by.
    both = np.concatenate([theta.reshape(*solved.shape[:2], -1, len(DEGREES)), solved[:, :, None]], axis=2)
    measured = study.errors(both, sample.held_x, sample.held_y)
    training, held_out = study.errors(theta, sample.x, sample.y), measured[..., :-1].reshape(theta.shape[:-1])
    lowest, best = float(measured.min()), best_degrees(held_out)

    d, rest = over(DEGREES, degree), sliders[1:]
    now: dict[str, Field] = {
        "degree": d,
        "training": over(training, *sliders),
        "held_out": over(held_out, *sliders),
        "lowest": lowest,
        "best": over(best, *rest),
        "largest": over(np.abs(theta[..., 1:]).max(axis=-1), *sliders),
        "m": len(sample.x),
        "held": len(sample.held_x),
    }
    heights = decades_around(source.spread, 4, 2)
    sizes = decades_around(np.sqrt(source.spread), 3, 5)

    def against_degree(errors: Floats, colour: Colour, label: Words) -> list[Mark]:
        shown = np.clip(errors, *heights)
        return [
            Line(
                DEGREES,
                over(np.moveaxis(shown, 0, -1), *rest),
                colour=colour,
                size=2,
                dashed=colour == Colour.OTHER,
            ),
            Dots(d, over(shown, *sliders), colour=colour, size=5, label=label),
        ]

    best_error = np.clip(np.take_along_axis(held_out, best[None], axis=0)[0], *heights)
    weights = np.where(
        DEGREES[1:] <= DEGREES.reshape(-1, *[1] * len(sliders)), np.abs(theta[..., 1:]), np.nan
    )
    # A weight too small for the axis keeps a stub, and a huge one runs off the top.
    bars = sketch(np.maximum(weights, 1.5 * sizes[0]), *sliders, near=sizes, log=True)
    best_penalty = penalty.ticks[1:][held_out[:, 1:].argmin(axis=1)]
    lower = np.array([best_degrees(held_out[: highest + 1]) for highest in DEGREES])
    remedies: list[Control] = [
        Caption("remedies", Text("polynomial.remedies")),
        Button("more", Text("polynomial.more"), {"points": str(min(MOST_POINTS, source.most_points))}),
        Button("lower", Text("polynomial.lower"), {"degree": over(lower, *sliders)}),
        Button(
            "penalise",
            Text("polynomial.penalise"),
            {"penalty": over(np.vectorize(to_text)(best_penalty), degree, *sliders[2:])},
        ),
    ]
    undecided = over((study.distinct <= DEGREES)[:, None] & (penalty.ticks == 0), degree, penalty)
    aside = Cases(undecided, ["", Text("polynomial.undecided", distinct=study.distinct)])
    drawn_x, drawn_y = source.drawn(sample)

    return Stage(
        controls=[*controls, descending, *([] if by_descent else [faint]), *remedies, *sliders],
        layout=Layout(["fit errors", "fit weights", "lift weights"], columns=[1.5, 1], rows=[2.6, 0.7, 1.02]),
        panels=[
            Plot(
                "fit",
                Text(
                    "polynomial.fit" if len(drawn_x) == len(sample.held_x) else "polynomial.fit_sample",
                    shown=len(drawn_x),
                    **now,
                ),
                flat(
                    axis(source.x_label, source.x_range),
                    axis(source.y_label, source.y_range),
                    points(drawn_x, drawn_y, Colour.OTHER, hollow=True),
                ),
                [
                    *_fit_marks(source, study, theta, sliders, faint.value == "1"),
                    Dots(sample.x, sample.y, colour=Colour.DATA, size=5.5 if len(sample.x) <= 50 else 3),
                ],
                Text("polynomial.fit_described", **now),
            ),
            Plot(
                "errors",
                Text("polynomial.errors"),
                flat(
                    axis(Text("polynomial.degree"), [-0.4, HIGHEST_DEGREE + 0.4]),
                    axis("J", heights, log=True),
                ),
                [
                    Line(d, heights, size=1, opacity=0.6),
                    *against_degree(training, Colour.DATA, Text("polynomial.training")),
                    *against_degree(held_out, Colour.OTHER, Text("polynomial.held_out")),
                    Dots(
                        over(best, *rest),
                        over(best_error, *rest),
                        colour=Colour.OPTIMUM,
                        shape="star",
                        label=Text("polynomial.best"),
                    ),
                ],
                Text("polynomial.errors_described", **now),
            ),
            Plot(
                "weights",
                Text("polynomial.weights"),
                flat(axis("j", [0.3, HIGHEST_DEGREE + 0.7]), axis("|wⱼ|", sizes, log=True)),
                [
                    Stems(DEGREES[1:], bars, line=Line([0, 1], sizes[0]), size=12, opacity=0.8),
                    Label(
                        5,
                        np.sqrt(sizes.prod()),
                        colour=Colour.MUTED,
                        label=Text("polynomial.no_weights"),
                        when=over(DEGREES == 0, degree),
                    ),
                ],
                Text("polynomial.weights_described", **now),
            ),
            _lift_sheet(study, degree),
        ],
        verdict=Cases(
            over(judge(held_out, lowest, source.spread), *sliders),
            [
                joined(Text("polynomial.underfitting", **now), aside).toned("slow"),
                joined(Text("polynomial.good", **now), aside).toned("good"),
                joined(Text("polynomial.overfitting", **now), aside).toned("danger"),
            ],
        ),
    )


def facts() -> Mapping[str, Field]:
    def errors(count: int, degree: int, penalty: float = 0) -> tuple[float, float]:
        sample = choose_curved_set(Link({"points": str(count)}))[1].sample(0)
        study = Study(sample.x, sample.y)
        theta = study.solved(np.array([penalty]))[degree, 0]
        return float(study.errors(theta, *sample[:2])), float(study.errors(theta, *sample[2:]))

    return {
        "good": errors(12, 3)[1],
        "wild": errors(12, 11)[1],
        "wild_training": errors(12, 11)[0],
        "more": errors(MOST_POINTS, 11)[1],
        "penalised": errors(12, 11, 3e-4)[1],
    }


WILD = {"degree": "11"}
LESSON = Lesson(
    "polynomial",
    "polynomial",
    build,
    questions=[
        Question("through", answer=2, show=WILD),
        Question("data", answer=0, setup=WILD, show=WILD | {"points": str(MOST_POINTS)}),
        Question("tax", answer=1, setup=WILD, show=WILD | {"penalty": "0.0003"}),
    ],
    facts=facts,
)
