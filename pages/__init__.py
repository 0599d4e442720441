"""The course, in teaching order."""

from pages import (
    convexity,
    cost,
    learning_rate,
    optimizers,
    own_data,
    playground,
    polynomial,
    regression,
    scaling,
    step,
)

COURSE = tuple(
    page.LESSON
    for page in (
        playground,
        regression,
        cost,
        step,
        learning_rate,
        scaling,
        convexity,
        polynomial,
        optimizers,
        own_data,
    )
)
