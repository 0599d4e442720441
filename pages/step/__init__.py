"""One step of descent, in three parts: why it goes downhill, its arithmetic, and the order of its updates."""

from collections.abc import Mapping
from dataclasses import replace

from pages.step import arithmetic, order, tangent
from ui.choices import choose_tab
from ui.link import Link
from ui.stage import Lesson, Question, Stage
from ui.text import Field, Text

PARTS = {"tangent": tangent.build, "arithmetic": arithmetic.build, "order": order.build}


def build(link: Link) -> Stage:
    tabs, part = choose_tab(link, "step", {name: Text(f"step.part_{name}") for name in PARTS})
    stage = PARTS[part](link)
    return replace(stage, controls=[*tabs, *stage.controls])


def facts() -> Mapping[str, Field]:
    costs = arithmetic.BOWL_RUN.at([0, 1, 2]).cost[0]
    together, in_turn = order.first_steps()
    return {
        "limit": arithmetic.BOWL.limit,
        **{f"cost_{step}": cost for step, cost in enumerate(costs)},
        "together": together[1],
        "in_turn": in_turn[1],
    }


LESSON = Lesson(
    "step",
    "step",
    build,
    questions=[
        Question("always", answer=1, hides=["drops"], show={"alpha": "1.1"}),
        Question(
            "next",
            answer=2,
            hides=["update", "rules"],
            setup={"part": "arithmetic"},
            show={"part": "arithmetic", "step": "1"},
        ),
        Question("turn", answer=1, setup={"part": "order", "step": "0"}, show={"part": "order", "step": "1"}),
    ],
    facts=facts,
)
