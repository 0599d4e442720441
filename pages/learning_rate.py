"""Choosing α: four kinds of run, the ladder of rates, and the cliff at 2/λmax."""

from collections.abc import Mapping

import numpy as np

from core.arrays import Floats
from core.outline import Outline
from core.ranges import decades_around
from core.ticks import ladder, rounded
from core.trajectory import Descent, Verdict
from ui.choices import RATES, bundled, choose_data, choose_rate, choose_scaling, choose_steps, opening_start
from ui.controls import Button, Playback, Slider
from ui.figures import axis, flat, without_axes
from ui.line_plots import map_figure, shape_note
from ui.link import Link, Refusal, to_number, to_text
from ui.marks import Area, Colour, Dots, Line, Mark, Path
from ui.run_plots import TONES, step_axis, verdict_words
from ui.stage import Layout, Lesson, Plot, Question, Sheet, Stage, Table
from ui.sweep import Numbers, over
from ui.text import Field, Text, Words, number

# Four characters, each as a share of the stability limit.
CHARACTERS = {"small": 0.004, "good": 0.45, "zigzag": 0.95, "diverging": 1.03}
RUNGS, MOST_PINS = 8, 3
COLOURS = dict(zip(Verdict, (Colour.OPTIMUM, Colour.DATA, Colour.GOLD, Colour.DANGER), strict=True))


def _parse_pins(text: str) -> list[float]:
    pins = [to_number(part) for part in text.split("_")]
    if len(pins) > MOST_PINS or not all(RATES[0] <= pin <= RATES[1] for pin in pins):
        raise Refusal(Text("rate.bad_pins", most=MOST_PINS))
    return pins


def _small_map(name: str, title: Words, outline: Outline, w: Numbers, b: Numbers, **style: object) -> Plot:
    bottom_w, bottom_b = outline.bowl.bottom()
    star = Dots(bottom_w, bottom_b, colour=Colour.OPTIMUM, shape="star")
    described = Text("rate.map_described", title=title, w=w, b=b, best_w=bottom_w, best_b=bottom_b)
    path = Path(w, b, size=1.3, **style)  # type: ignore[arg-type]
    return Plot(
        name,
        title,
        without_axes(map_figure(outline, outline.window(1.6, zoom=0.72), few=True)),
        [star, path],
        described,
    )


def _ladder_table(rungs: Descent, steps: int, best: int) -> Table:
    rows: list[list[Words]] = []
    for index, verdict in enumerate(np.take(list(Verdict), rungs.verdicts(steps))):
        alpha, needed = rungs.alphas[index], rungs.steps_needed[index]
        key = "rate.pinned" if index >= RUNGS else "rate.best_rung" if index == best else "rate.rung"
        outcome = Text(f"rate.{verdict}").toned(TONES[verdict])
        rows.append([Text(key, alpha=alpha), outcome, number(needed, "d") if np.isfinite(needed) else "∞"])
    if rungs.alphas[RUNGS - 1] < 1:
        # The usual ladder goes on to 1, and every rung of that is past the limit too.
        rows[RUNGS - 1][0] = Text("rate.rungs_up", alpha=rungs.alphas[RUNGS - 1])
    return Table(["α", Text("rate.verdict"), Text("stage.steps")], rows, [1.18, 1.1, 0.92])


def _cliff_plot(descent: Descent, alpha: Slider) -> Plot:
    bowl, needed = descent.bowl, np.maximum(descent.steps_needed, 1)
    settles, ends = np.isfinite(needed), np.array([bowl.limit / 300, bowl.limit * 2.2])
    usual = needed[settles & (alpha.ticks >= 0.99 * ends[0])]
    heights = np.array([usual.min() / 3, usual.max() * 3])
    at_best = np.maximum(Descent(bowl, descent.start, np.array([bowl.best_rate])).steps_needed[0], 1)
    beyond = np.array([bowl.limit, ends[1]])
    return Plot(
        "cliff",
        Text("rate.cliff"),
        flat(axis("α", ends, log=True), axis(Text("rate.needs"), heights, log=True)),
        [
            Area(np.repeat(beyond, 2), heights[[0, 1, 1, 0]], colour=Colour.DANGER),
            Line(bowl.limit, heights, colour=Colour.DANGER, size=1.5, label="2/λmax"),
            Line(alpha.ticks[settles], needed[settles], colour=Colour.DATA, size=2),
            Dots(bowl.best_rate, at_best, colour=Colour.OPTIMUM, shape="star", label=Text("rate.best")),
            Dots(
                over(alpha.ticks, alpha),
                over(np.minimum(needed, heights[1]), alpha),
                alarm=over(descent.diverges, alpha),
            ),
        ],
        Text("rate.cliff_described", best=bowl.best_rate, needed=at_best, limit=bowl.limit),
    )


def _curves(
    name: str, label: Words, yours: Floats, theirs: Floats, rungs: Descent, alpha: Slider, playback: Playback
) -> Plot:
    """One quantity against the step: for every rung and pin, and for the slider's α."""
    x_axis, x = step_axis(playback.ticks)
    verdicts = np.take(list(Verdict), rungs.verdicts(int(playback.ticks[-1])))
    marks: list[Mark] = [
        Line(
            x,
            values,
            colour=COLOURS[verdict] if index < RUNGS else Colour.OTHER,
            size=1.2 if index < RUNGS else 2,
            dashed=index >= RUNGS,
            label=number(rungs.alphas[index], ""),
        )
        for index, (values, verdict) in enumerate(zip(theirs, verdicts, strict=True))
    ]
    current = over(yours, alpha, playback)
    figure = flat(x_axis, axis(label, decades_around(yours[0, 0], 9 if name == "cost" else 7, 1), log=True))
    described = Text("rate.curves_described", name=label, first=yours[0, 0], now=current)
    return Plot(
        name, Text(f"rate.{name}"), figure, [*marks, Path(x, current, size=2.4, dotted=False)], described
    )


def build(link: Link) -> Stage:
    data, dataset = choose_data(link)
    scaling = choose_scaling(link)
    _, bowl = dataset.scaled(scaling.value)
    alpha = choose_rate(link, bowl)
    length, playback = choose_steps(link)
    pins = link.read("pins", _parse_pins, [])

    outline, steps = Outline.around(bowl), int(playback.ticks[-1])
    start = opening_start(outline, scaling.value)
    descent = Descent(bowl, start, alpha.ticks)
    rungs = Descent(bowl, start, np.append(ladder(bowl.limit, RUNGS), pins))
    characters = Descent(bowl, start, rounded(bowl.limit * np.array(list(CHARACTERS.values())), 3))
    yours, theirs, typical = (runs.at(playback.ticks) for runs in (descent, rungs, characters))
    best = int(rungs.steps_needed[:RUNGS].argmin())

    maps = [
        _small_map(
            name,
            Text(f"rate.{name}", alpha=rate),
            outline,
            *(over(values, playback) for values in theta.T),
            colour=colour,
        )
        for name, rate, theta, colour in zip(
            CHARACTERS,
            characters.alphas,
            typical.theta,
            (Colour.DATA, Colour.OPTIMUM, Colour.GOLD, Colour.DANGER),
            strict=True,
        )
    ]
    w, b = (over(yours.theta[..., i], alpha, playback) for i in range(2))
    your_title = Text("rate.yours", alpha=over(alpha.ticks, alpha))
    with_each_rate = ["_".join(map(to_text, [*pins, rate][-MOST_PINS:])) for rate in alpha.ticks]
    pin = Button("pin", Text("rate.pin"), {"pins": over(with_each_rate, alpha)})
    unpin = [Button("unpin", Text("rate.unpin"), {"pins": ""})] if pins else []

    return Stage(
        controls=[data, scaling, length, pin, *unpin, alpha, playback],
        layout=Layout(
            [
                "".join(f"{name} " * 8 for name in (*CHARACTERS, "yours")),
                "cost " * 10 + "slope " * 9 + "cliff " * 10 + "ladder " * 11,
            ],
            columns=[1] * 40,
            rows=[1, 2],
        ),
        panels=[
            *maps,
            _small_map("yours", your_title, outline, w, b, alarm=over(descent.diverges, alpha)),
            _curves("cost", Text("rate.excess"), yours.excess, theirs.excess, rungs, alpha, playback),
            _curves("slope", "‖∇J‖", yours.slope, theirs.slope, rungs, alpha, playback),
            _cliff_plot(descent, alpha),
            Sheet("ladder", Text("rate.ladder"), [_ladder_table(rungs, steps, best)]),
        ],
        verdict=verdict_words(descent, alpha, steps),
        note=shape_note(dataset, outline),
    )


def facts() -> Mapping[str, Field]:
    houses = bundled("houses")
    bowl = houses.scaled("minmax")[1]
    needed = Descent(
        bowl, opening_start(Outline.around(bowl), "minmax"), np.array([0.1, 1, 1.74, 1.8])
    ).steps_needed
    named = dict(zip(("at_tenth", "at_one", "at_best", "at_edge"), needed, strict=True))
    return named | {"limit": bowl.limit, "raw_limit": houses.bowl.limit}


LESSON = Lesson(
    "rate",
    "learning-rate",
    build,
    questions=[
        Question("tenth", answer=1, setup={"alpha": "1"}, show={"alpha": "0.1", "pins": "1"}),
        Question("edge", answer=2, setup={"alpha": "1.74"}, show={"alpha": "1.8", "pins": "1.74"}),
        Question("raw", answer=2, show={"scaling": "none", "alpha": "0.001"}),
    ],
    facts=facts,
)
