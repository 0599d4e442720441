"""The race: plain, mini-batch and stochastic descent, momentum, Nesterov, RMSProp and Adam."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from core.batches import batch_gradient
from core.fates import Fate
from core.landscapes import regression_landscape
from core.outline import Outline
from core.ranges import decades_around
from core.runs import Entrant, race, run
from core.scales import landscape_rates
from core.survey import survey
from core.ticks import rounded
from ui.choices import RATES, choose_data, choose_seed, choose_start
from ui.controls import Button, Caption, Control, Handle, Slider, Toggle
from ui.dataset import Dataset
from ui.figures import axis, flat
from ui.line_plots import bowl_figure, bowl_rings, map_figure, shape_note
from ui.link import Link
from ui.marks import Colour, Mark, Path
from ui.run_plots import step_axis
from ui.stage import Layout, Lesson, Plot, Question, Sheet, Stage, Table
from ui.sweep import Sweep, over
from ui.terrain import Terrain, built_in, choose_terrain
from ui.terrain_plots import (
    SHOWN_STEPS,
    STEPS,
    Walker,
    ground_figure,
    heights,
    minima_marks,
    slope_range,
    surface_figure,
)
from ui.text import Cases, Field, Symbols, Text, Words, joined, number


class Racer(NamedTuple):
    name: str
    rule: str
    colour: Colour
    dashed: bool = False
    uses_beta: bool = False


RACERS = (
    Racer("batch", "plain", Colour.MODEL),
    Racer("mini", "plain", Colour.GOLD, dashed=True),
    Racer("single", "plain", Colour.DANGER),
    Racer("momentum", "momentum", Colour.OTHER, uses_beta=True),
    Racer("nesterov", "nesterov", Colour.INK, dashed=True, uses_beta=True),
    Racer("rmsprop", "rmsprop", Colour.SKY, dashed=True),
    Racer("adam", "adam", Colour.OPTIMUM, uses_beta=True),
)
SAMPLING = ("mini", "single")
BETAS = (0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.99)
MOST_BATCH = 256


def _only(*names: str) -> dict[str, str]:
    return {racer.name: "0" for racer in RACERS if racer.name not in names}


PRESETS = {
    "valley": {"landscape": "narrow", "alpha": "0.35", "beta": "0.7"} | _only("batch", "momentum"),
    "shallow": {"landscape": "hills", "alpha": "0.1", "beta": "0.85"} | _only("batch", "momentum"),
    "noise": {"landscape": "line", "alpha": "0.1"} | _only("batch", "mini", "single"),
}


def _line_terrain(dataset: Dataset) -> Terrain:
    """The regression bowl, on standardised x so that one α can suit every optimiser."""
    outline = Outline.around(dataset.scaled("standard")[1])
    start = rounded(outline.bowl.bottom() - np.ptp(outline.box, axis=1) * [0.3, 0.32], 3)
    box = [(low, high) for low, high in outline.window(1.3)]
    return Terrain("line", survey(regression_landscape(outline.bowl, box)), start[None], 0.1)


def _verdict(walkers: Mapping[Racer, Walker], alpha: Slider, beta: Slider) -> Words:
    """Who gets to the best minimum first; failing that, to any minimum."""

    def table(values: list[np.ndarray]) -> np.ndarray:
        shape = len(alpha.ticks), len(beta.ticks)
        return np.stack([np.broadcast_to(value.reshape(shape[0], -1), shape) for value in values])

    fates = table([walker.fate for walker in walkers.values()])
    steps = table([walker.arrival.values for walker in walkers.values()])
    winner = np.where(steps >= 0, steps + (STEPS + 1) * (fates != Fate.BEST_MINIMUM), np.inf).argmin(axis=0)
    fate, step = (np.take_along_axis(values, winner[None], axis=0)[0] for values in (fates, steps))
    facts: dict[str, Field] = {
        "winner": Cases(over(winner, alpha, beta), [Text(f"optimizers.{racer.name}") for racer in walkers]),
        "step": over(step, alpha, beta),
        "steps": STEPS,
        "plain": walkers[RACERS[0]].outcome("long"),
        "momentum": walkers[RACERS[3]].outcome("long"),
    }
    tail = Text("optimizers.compared", **facts)
    kind = np.where(step < 0, 2, fate)
    heads = {"first": "good", "trapped": "warn", "nobody": "slow"}
    return Cases(
        over(kind, alpha, beta),
        [joined(Text(f"optimizers.{key}", **facts), tail).toned(tone) for key, tone in heads.items()],
    )  # type: ignore[arg-type]


def _results(
    walkers: Mapping[Racer, Walker], shown: Mapping[Racer, Toggle], per_step: Mapping[Racer, int]
) -> Table:
    def row(racer: Racer, walker: Walker) -> list[Words | Toggle]:
        cells: list[Words | Toggle] = [
            shown[racer],
            Text(f"optimizers.{racer.name}_rule", size=per_step.get(racer, 0)),
        ]
        arrived = over(walker.arrival.values >= 0, *walker.sliders)
        cells += [walker.outcome("short"), Cases(arrived, ["–", number(walker.arrival, "d")])]
        if per_step:
            used = over(walker.arrival.values * per_step[racer], *walker.sliders)
            cells.append(Cases(arrived, ["–", number(used, "d")]))
        return cells

    head = ["optimiser", "rule", "outcome", "steps", *["examples"] * bool(per_step)]
    return Table(
        [Text(f"optimizers.head_{name}") for name in head],
        [row(*item) for item in walkers.items()],
        [1.7, 4.5, 1.5, 0.65, 0.95][: len(head)],
    )


def build(link: Link) -> Stage:
    controls, chosen = choose_terrain(link, "hills", {"line": Text("terrain.line")})
    decay_choice, decay = link.pick("decay", Text("optimizers.decay"), [0, 0.01, 0.05, 0.2, 1], 0, (0, 100))
    dataset, seed, per_step = None, 0, dict[Racer, int]()
    sampling: list[Control] = []
    if chosen is None:
        data, dataset = choose_data(link)
        m = len(dataset.y)
        batch, size = link.pick(
            "size",
            Text("optimizers.size"),
            [2, 4, 8, 16, 32, 128],
            min(8, m),
            (1, min(m, MOST_BATCH)),
            whole=True,
        )
        reshuffle, seed = choose_seed(link, Text("optimizers.reshuffle"))
        controls, sampling = [controls[0], data, *controls[1:]], [batch, reshuffle]
        per_step = {racer: {"mini": int(size), "single": 1}.get(racer.name, m) for racer in RACERS}
        chosen = dataset.kept("terrain", lambda: _line_terrain(dataset))
    terrain = chosen
    rates = np.union1d(landscape_rates(terrain.survey, 40, adaptive=True), rounded([terrain.rate], 3))
    alpha = link.slider(
        "alpha", Text("stage.alpha"), rates, terrain.rate, allowed=RATES, typed=Text("stage.alpha_typed")
    )
    beta = link.slider("beta", Text("optimizers.beta"), BETAS, 0.85, allowed=(0, 0.999))
    playback = link.playback(SHOWN_STEPS)
    start = choose_start(link, terrain.box, terrain.starts[-1])

    def entrant(racer: Racer) -> Entrant:
        return (
            Entrant(racer.rule, alpha.ticks[:, None], beta.ticks)
            if racer.uses_beta
            else Entrant(racer.rule, alpha.ticks)
        )

    exact = [racer for racer in RACERS if racer.name not in SAMPLING]
    runs = dict(zip(exact, race(terrain.survey, start, [*map(entrant, exact)], STEPS, decay), strict=True))
    if dataset:
        z = dataset.kept("z", lambda: dataset.scaled("standard")[0].apply(dataset.x))
        for racer in set(RACERS) - set(exact):
            batches = batch_gradient(z, dataset.y, per_step[racer], STEPS, seed)
            runs[racer] = run(terrain.survey, start, alpha.ticks, STEPS, decay=decay, batches=batches)
    walkers = {
        racer: Walker(terrain, runs[racer], [alpha, beta] if racer.uses_beta else [alpha], playback)
        for racer in RACERS
        if racer in runs
    }
    names = {racer: Text(f"optimizers.{racer.name}") for racer in RACERS}
    shown = {
        racer: link.toggle(
            racer.name,
            Symbols(
                f'<i class="key {racer.colour}{" dashed" * racer.dashed}"></i>{{name}}', name=names[racer]
            ),
            on=True,
        )
        for racer in walkers
    }

    def paths(places: list[list[Sweep | np.ndarray]], *, named: bool = False) -> list[Mark]:
        return [
            Path(
                *place,
                colour=racer.colour,
                dashed=racer.dashed,
                size=1.7,
                dotted=False,
                when=shown[racer].on,
                label=names[racer] if named else None,
            )
            for racer, place in zip(walkers, places, strict=True)
        ]

    x_axis, x = step_axis(playback.ticks)
    slopes, lowest = slope_range(terrain), terrain.survey.minima.cost.min(initial=terrain.relief.bottom)
    excesses = decades_around(float(np.ptp(heights(terrain))), 8, 1)
    solid_figure, flat_figure, rings, note = surface_figure(terrain), ground_figure(terrain), [], ""
    if dataset:
        outline = Outline.around(dataset.scaled("standard")[1], start)
        solid_figure, flat_figure = bowl_figure(outline), map_figure(outline, terrain.box)
        rings, note = [bowl_rings(outline)], shape_note(dataset, outline)
    described = joined(
        *(
            Symbols("{name}: {fate}.", name=names[racer], fate=walker.outcome("long"))
            for racer, walker in walkers.items()
        )
    )
    presets: list[Control] = [
        Button(name, Text(f"optimizers.preset_{name}"), dict(sets), "optimizers")
        for name, sets in PRESETS.items()
    ]

    return Stage(
        controls=[
            *controls,
            Caption("presets", Text("optimizers.presets")),
            *presets,
            decay_choice,
            *sampling,
            alpha,
            beta,
            playback,
        ],
        layout=Layout(["surface map cost", "results results slope"], columns=[1.3, 1.4, 1], rows=[1.55, 1]),
        panels=[
            Plot(
                "surface",
                Text("optimizers.surface"),
                solid_figure,
                [
                    *rings,
                    *minima_marks(terrain, height=True),
                    *paths([[*walker.place, walker.height] for walker in walkers.values()]),
                ],
                described,
            ),
            Plot(
                "map",
                Text("plots.map"),
                flat_figure,
                [
                    *minima_marks(terrain, height=False),
                    *paths([[*walker.place] for walker in walkers.values()]),
                ],
                described,
                handles=[Handle("w0", "b0", Text("plots.start"), *start, Colour.INK)],
            ),
            Plot(
                "cost",
                Text("plots.cost"),
                flat(x_axis, axis(Text("optimizers.excess"), excesses, log=True)),
                paths(
                    [
                        [x, walker.swept(walker.runs.cost - lowest, excesses, log=True)]
                        for walker in walkers.values()
                    ],
                    named=True,
                ),
                described,
            ),
            Plot(
                "slope",
                Text("stage.slope"),
                flat(x_axis, axis("‖∇J‖", slopes, log=True)),
                paths(
                    [[x, walker.swept(walker.runs.slope, slopes, log=True)] for walker in walkers.values()]
                ),
                described,
            ),
            Sheet("results", "", [_results(walkers, shown, per_step)]),
        ],
        verdict=_verdict(walkers, alpha, beta),
        note=note,
    )


def facts() -> Mapping[str, Field]:
    def arrival(preset: str, rule: str) -> int:
        settings = PRESETS[preset]
        terrain = built_in(settings["landscape"])
        rate, beta = float(settings["alpha"]), float(settings["beta"])
        return int(run(terrain.survey, terrain.starts[-1], rate, STEPS, rule, beta).converged_at)

    return {
        f"{preset}_{rule}": arrival(preset, rule)
        for preset in ("valley", "shallow")
        for rule in ("plain", "momentum")
    }


LESSON = Lesson(
    "optimizers",
    "optimizers",
    build,
    questions=[
        Question("valley", answer=0, setup=PRESETS["valley"] | {"beta": "0"}, show=PRESETS["valley"]),
        Question("shallow", answer=1, setup=PRESETS["shallow"] | {"beta": "0"}, show=PRESETS["shallow"]),
        Question("noise", answer=2, setup=PRESETS["noise"], show=PRESETS["noise"] | {"decay": "0.05"}),
    ],
    facts=facts,
)
