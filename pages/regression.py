"""The same houses answer two questions: a price, which glides, and a price class, which jumps."""

from collections.abc import Mapping

import numpy as np

from core.classes import boundaries, classify
from core.ticks import linear_ticks
from ui.choices import bundled
from ui.figures import axis, flat, points
from ui.link import Link
from ui.marks import Colour, Dots, Line
from ui.stage import Layout, Lesson, Plot, Question, Readout, Stage
from ui.sweep import over
from ui.text import Cases, Field, Symbols, Text, Words, number

THRESHOLDS = np.array([300.0, 450.0])
CLASSES: list[Words] = [Text(f"regression.class_{index}") for index in range(3)]
AREAS, PRICES = np.array([400.0, 5700.0]), np.array([0.0, 880.0])


def build(link: Link) -> Stage:
    houses = bundled("houses")
    line = houses.best
    area = link.slider("area", Text("regression.area"), linear_ticks(500, 5500, 251), 2000)

    prices = np.asarray(line.predict(area.ticks))
    classes, jumps = classify(prices, THRESHOLDS), boundaries(line, THRESHOLDS)
    x, price, level = (over(values, area) for values in (area.ticks, prices, classes))
    name = Cases(level, CLASSES)
    spans = np.column_stack([[AREAS[0], *jumps], [*jumps, AREAS[1]]])
    beyond = (area.ticks < houses.x.min()) | (area.ticks > houses.x.max())
    now: dict[str, Field] = {"area": x, "price": price, "name": name, "first": jumps[0], "second": jumps[1]}

    def guide(y: np.ndarray, floor: float) -> Line:
        """From the x axis up to the prediction, then across to the y axis."""
        xs = over(np.column_stack([area.ticks, area.ticks, np.full(len(y), AREAS[0])]), area)
        ys = over(np.column_stack([np.full(len(y), floor), y, y]), area)
        return Line(xs, ys, size=1.2, dashed=True)

    return Stage(
        controls=[area],
        layout=Layout(["price class"], columns=[1, 1], rows=[1]),
        panels=[
            Plot(
                "price",
                Text("regression.price_plot"),
                flat(axis(houses.x_label, AREAS), axis(houses.y_label, PRICES), points(houses.x, houses.y)),
                [
                    *(
                        Line(
                            AREAS,
                            value,
                            colour=Colour.MUTED,
                            size=0.8,
                            label=Text("regression.from", name=above),
                        )
                        for value, above in zip(THRESHOLDS, CLASSES[1:], strict=True)
                    ),
                    Line(AREAS, line.predict(AREAS)),
                    guide(prices, PRICES[0]),
                    Dots(x, price, size=8, label=number(price, "4")),
                ],
                Text("regression.price_described", **now),
            ),
            Plot(
                "class",
                Text("regression.class_plot"),
                flat(
                    axis(houses.x_label, AREAS),
                    axis(Text("regression.price_class"), [-0.5, 2.5], ticks=list(enumerate(CLASSES))),
                    points(houses.x, classify(houses.y, THRESHOLDS).astype(np.float64) - 0.06),
                    left=82,
                ),
                [
                    Line(spans, np.repeat(np.arange(3.0), 2).reshape(3, 2)),
                    guide(classes, -0.5),
                    Dots(x, level, size=8, label=name),
                ],
                Text("regression.class_described", **now),
            ),
        ],
        readouts=[
            Readout(Text("regression.model"), Symbols("{w:6} × {x:d} {b:+6}", w=line.w, x=x, b=line.b), 2),
            Readout(Text("regression.predicted_price"), number(price)),
            Readout(Text("regression.predicted_class"), name),
        ],
        verdict=Cases(
            over(beyond, area),
            [
                Text("regression.within", **now),
                Text("regression.beyond", least=houses.x.min(), most=houses.x.max(), **now).toned("warn"),
            ],
        ),
    )


def facts() -> Mapping[str, Field]:
    houses = bundled("houses")
    line = houses.best
    prices = {f"at_{area}": line.predict(area) for area in (2000, 2600, 4000, 5000)}
    return prices | {
        "m": len(houses.y),
        "w": line.w,
        "b": line.b,
        "largest": houses.x.max(),
        "jump": boundaries(line, THRESHOLDS)[1],
        "low": THRESHOLDS[0],
        "high": THRESHOLDS[1],
    }


LESSON = Lesson(
    "regression",
    "regression",
    build,
    questions=[
        Question("grow", answer=0, hides=["class"], show={"area": "2600"}),
        Question("big", answer=1, show={"area": "5000"}),
        Question("double", answer=0, show={"area": "4000"}),
    ],
    facts=facts,
)
