"""Convex against non-convex: two starts on a bowl and on a landscape, under one α."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from core.basins import basin_map, landmarks
from core.fates import Fate
from core.runs import run
from core.scales import landscape_rates
from ui.choices import RATES, choose_start, choose_tab
from ui.controls import Control, Handle, Slider
from ui.figures import axis, flat, points
from ui.link import Link
from ui.marks import Cells, Colour, Label, Line, Mark, Path
from ui.run_plots import step_axis
from ui.stage import Layout, Lesson, Plot, Question, Readout, Stage
from ui.sweep import over, sketch
from ui.terrain import SINE_FIT, Terrain, built_in, choose_terrain
from ui.terrain_plots import (
    SHOWN_STEPS,
    STEPS,
    Walker,
    convex_figure,
    ground_figure,
    heights,
    minima_marks,
    slope_range,
    surface_figure,
)
from ui.text import Cases, Field, Symbols, Text, Words

RUNNERS = {"A": Colour.MODEL, "B": Colour.OTHER}
BASIN_COLOURS = [Colour.OPTIMUM, Colour.GOLD, Colour.SKY, Colour.MUTED, Colour.DATA, Colour.INK]


@lru_cache(maxsize=64)
def _basins(terrain: Terrain, alpha: float) -> tuple[np.ndarray, np.ndarray]:
    """The minimum that each cell of the map ends in, or −1, and a place to name each large basin."""
    size = 200 if len(terrain.box) == 1 else 48 if terrain.effort < 40 else 30
    basins = basin_map(terrain.survey, alpha, STEPS, size)
    return basins.minimum, landmarks(basins, len(BASIN_COLOURS))


def _basin_marks(terrain: Terrain, alpha: Slider) -> list[Mark]:
    ends, names = _basins(terrain, alpha.value)
    flat_curve = len(terrain.box) == 1
    y = heights(terrain) if flat_curve else terrain.box[1]
    cells = np.where(ends < 0, -1, ends % len(BASIN_COLOURS))
    return [
        Cells(terrain.box[0], y, cells=cells, palette=BASIN_COLOURS, opacity=0.33, when=alpha.here),
        *(
            Label(
                place[0],
                y[1] if flat_curve else place[1],
                colour=Colour.INK,
                when=alpha.here,
                label=Symbols("→ J = {cost:3}", cost=terrain.survey.tidied(cost)),
            )
            for *place, cost in names
        ),
    ]


def _described(title: Words, pair: list[Walker]) -> Words:
    return Text("convexity.described", title=title, a=pair[0].outcome("long"), b=pair[1].outcome("long"))


def _sine_plot(pair: list[Walker]) -> Plot:
    x, ends = np.linspace(0, 3.7, 44), np.array([-1.2, 2.2])
    lines = []
    for walker, (letter, colour) in zip(pair, RUNNERS.items(), strict=True):
        theta = np.moveaxis(walker.runs.path[SHOWN_STEPS, :, walker.which], 0, 1)
        y = sketch(SINE_FIT.curves(theta, x), *walker.sliders, walker.playback, near=ends)
        lines.append(Line(x, y, colour=colour, size=2, label=letter))
    figure = flat(axis("x", x[[0, -1]]), axis("y", ends), points(SINE_FIT.x, SINE_FIT.y), left=42)
    return Plot("extra", Text("convexity.fits"), figure, lines, _described(Text("convexity.fits"), pair))


def _verdict(bowl: list[Walker], land: list[Walker], alpha: Slider) -> Words:
    def meet(pair: list[Walker]) -> np.ndarray:
        """0 if a run is not at a minimum, 1 if both are at the same one, 2 if at different ones."""
        a, b = pair[0].runs.minimum.T
        return np.where((a < 0) | (b < 0), 0, np.where(a == b, 1, 2))

    fates = land[0].runs.fate
    kind = np.where((fates >= Fate.DIVERGED).any(axis=1), 3, meet(land))
    on_bowl = Cases(
        over(meet(bowl) == 1, alpha),
        [
            Text("convexity.bowl_apart", a=bowl[0].outcome("short"), b=bowl[1].outcome("short")),
            Text("convexity.bowl_same"),
        ],
    )
    on_floor = np.append(land[0].runs.minima.floor, False)[land[0].runs.minimum[:, 0]]
    kind = np.where((kind == 1) & on_floor, 4, kind)
    facts = {"a": land[0].outcome("long"), "b": land[1].outcome("long"), "bowl": on_bowl}
    return Cases(
        over(kind, alpha),
        [
            Text("convexity.unsettled", **facts).toned("slow"),
            Text("convexity.same", **facts).toned("good"),
            Text("convexity.different", **facts).toned("warn"),
            Text("convexity.lost", **facts).toned("danger"),
            Text("convexity.floor", **facts).toned("good"),
        ],
    )


def build(link: Link) -> Stage:
    tabs, part = choose_tab(
        link, "convexity", {name: Text(f"convexity.{name}") for name in ("surface", "curve")}
    )
    controls: list[Control] = [*tabs[::-1]]
    terrain = built_in("valleys")
    if part == "surface":
        choices, chosen = choose_terrain(link, "hills", {})
        controls, terrain = [*controls, *choices], chosen or terrain
    basins = link.toggle("basins", Text("convexity.basins"), live=False)
    mapped = basins.value == "1"
    rates = np.union1d(landscape_rates(terrain.survey, 72 if terrain.name == "sine" else 100), [terrain.rate])
    alpha = link.slider(
        "alpha",
        Text("stage.alpha"),
        rates,
        terrain.rate,
        allowed=RATES,
        typed=Text("stage.alpha_typed"),
        refresh=mapped,
    )
    playback = link.playback(SHOWN_STEPS)
    starts = np.array(
        [choose_start(link, terrain.box, terrain.starts[i], (f"w{i}", f"b{i}")) for i in range(2)]
    )

    def walkers(ground: Terrain) -> list[Walker]:
        runs = run(ground.survey, starts, alpha.ticks[:, None], STEPS)
        return [Walker(ground, runs, [alpha], playback, which) for which in range(2)]

    bowl, land = walkers(terrain.bowl), walkers(terrain)

    def paths(pair: list[Walker], *, height: bool) -> list[Mark]:
        return [
            *minima_marks(pair[0].terrain, height=height),
            *(
                Path(*walker.place, walker.height if height else None, colour=colour, size=1.9, label=letter)  # type: ignore[call-arg]
                for walker, (letter, colour) in zip(pair, RUNNERS.items(), strict=True)
            ),
        ]

    def ground_plots(name: str, pair: list[Walker]) -> list[Plot]:
        ground, title, coloured = pair[0].terrain, Text(f"convexity.{name}"), mapped and pair is land
        # In one dimension a start rides on the curve.
        spots = np.column_stack([starts, np.nan_to_num(ground.survey.landscape.cost_at(starts))])
        handles = [
            Handle(
                f"w{i}",
                f"b{i}" if part == "surface" else None,
                Text("convexity.start", letter=letter),
                *spots[i, :2],
                colour,
                letter,
            )
            for i, (letter, colour) in enumerate(RUNNERS.items())
        ]
        flat_plot = Plot(
            f"{name}_map",
            title if part == "curve" else Text("convexity.basin_map" if coloured else "plots.map"),
            ground_figure(ground, filled=not coloured),
            [*(_basin_marks(ground, alpha) if coloured else []), *paths(pair, height=False)],
            _described(title, pair),
            handles,
        )
        if part == "curve":
            return [flat_plot]
        return [
            Plot(
                name,
                title,
                convex_figure(ground, starts) if pair is bowl else surface_figure(ground),
                paths(pair, height=True),
                _described(title, pair),
            ),
            flat_plot,
        ]

    x_axis, x = step_axis(playback.ticks)
    slopes = slope_range(terrain)
    slope_plot = Plot(
        "slope",
        Text("convexity.slope"),
        flat(x_axis, axis("‖∇J‖", slopes, log=True)),
        [
            Path(x, walker.swept(walker.runs.slope, slopes, log=True), colour=colour, dotted=False, **style)  # type: ignore[arg-type]
            for pair, style in ((bowl, {"size": 1, "dashed": True}), (land, {"size": 2}))
            for walker, colour in zip(pair, RUNNERS.values(), strict=True)
        ],
        _described(Text("plots.slope"), land),
    )
    cost_plot = Plot(
        "extra",
        Text("convexity.cost"),
        flat(x_axis, axis("J", heights(terrain))),
        [
            Path(x, walker.height, colour=colour, dotted=False, size=2, label=letter)
            for walker, (letter, colour) in zip(land, RUNNERS.items(), strict=True)
        ],
        _described(Text("plots.cost"), land),
    )
    upper = "bowl_map land_map" if part == "curve" else "bowl land"

    return Stage(
        controls=[*controls, basins, alpha, playback],
        layout=Layout([f"{upper} slope", "bowl_map land_map extra"], columns=[1.3, 1.3, 1], rows=[1.3, 1]),
        panels=[
            *ground_plots("bowl", bowl),
            *ground_plots("land", land),
            slope_plot,
            _sine_plot(land) if terrain.name == "sine" else cost_plot,
        ],
        readouts=[
            Readout(Text(f"convexity.final_{name}", letter=letter), walker.outcome("cost"), 1.6)
            for name, pair in (("bowl", bowl), ("land", land))
            for letter, walker in zip(RUNNERS, pair, strict=True)
        ],
        verdict=_verdict(bowl, land, alpha),
    )


def facts() -> Mapping[str, Field]:
    def ends(name: str) -> np.ndarray:
        terrain = built_in(name)
        return run(terrain.survey, terrain.starts, terrain.rate, STEPS).cost[-1]

    return {
        "deep": ends("valleys")[0],
        "shallow": ends("valleys")[1],
        "saddle": ends("saddle")[1],
        "a": ends("hills")[0],
        "b": ends("hills")[1],
    }


LESSON = Lesson(
    "convexity",
    "convexity",
    build,
    questions=[
        Question("balls", answer=1, setup={"part": "curve", "step": "0"}, show={"part": "curve"}),
        Question("tell", answer=2, setup={"step": "0"}, show={"basins": "1"}),
        Question("ridge", answer=1, setup={"landscape": "saddle", "step": "0"}, show={"landscape": "saddle"}),
    ],
    facts=facts,
)
