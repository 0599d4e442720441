"""The core as notebooks call it, and the server's time to build each kind of stage."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from statistics import median

import numpy as np

from benchmarks.report import Row, against, print_table
from core import descend, fit_polynomial, least_squares
from data import Table
from data.bundled import houses
from pages import COURSE
from ui.answer import answer
from ui.desk import Desk
from ui.worksheet import Worksheet

LESSONS = {lesson.path: lesson for lesson in COURSE}
CHANGES = [
    *((path, {}) for path in LESSONS),
    ("step", {"part": "arithmetic"}),
    *(("convexity", {"landscape": name, "basins": "1"}) for name in ("hills", "sine", "rosenbrock")),
    ("convexity", {"formula": "sin(3w)+w^2+b^2", "basins": "1"}),
    ("polynomial", {"resample": "1"}),
    ("polynomial", {"descent": "1"}),
    ("optimizers", {"landscape": "line"}),
]
SLOWEST_FORMULA = "+".join(f"abs(sin({k}w+b))^1.5" for k in range(3, 9))


def milliseconds(job: Callable[[], object], repeats: int = 7) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def per_example_loop(x: list[float], y: list[float], alpha: float, steps: int) -> tuple[float, float]:
    """The baseline, on plain Python floats, which are quicker here than NumPy's scalars."""
    w = b = 0.0
    for _ in range(steps):
        by_w = by_b = 0.0
        for xi, yi in zip(x, y, strict=True):
            error = w * xi + b - yi
            by_w += error * xi
            by_b += error
        w, b = w - alpha * by_w / len(x), b - alpha * by_b / len(x)
    return w, b


def _core() -> Iterator[Row]:
    x, y = houses()
    loop = milliseconds(lambda: per_example_loop(x.tolist(), y.tolist(), 9.5e-8, 100_000), 3)
    ours = milliseconds(lambda: descend(x, y, 9.5e-8, 100_000), 1001)
    yield against("`descend`, the lesson's run, against a per-example loop", ours, loop, "ms")
    for rows in (50, 1_000_000):
        x, y = np.random.default_rng(rows).normal(size=(2, rows))
        lstsq = milliseconds(partial(np.linalg.lstsq, np.column_stack([x, np.ones(rows)]), y))
        yield against(
            f"`descend`, {rows:,} rows, against `lstsq`",
            milliseconds(partial(descend, x, y, 0.1, 10**6)),
            lstsq,
            "ms",
        )
        yield against(
            f"`least_squares`, {rows:,} rows, against `lstsq`",
            milliseconds(partial(least_squares, x, y)),
            lstsq,
            "ms",
        )
        fit, polyfit = (milliseconds(partial(job, x, y, 9), 3) for job in (fit_polynomial, np.polyfit))
        yield against(f"`fit_polynomial`, degree 9, {rows:,} rows, against `polyfit`", fit, polyfit, "ms")


def _stages() -> Iterator[Row]:
    fresh = count(1)

    def build(path: str, query: dict[str, str], desk: Desk) -> None:
        # A rate and a seed never seen before, so that no cache of stages or basin maps helps.
        unseen = {"seed": str(next(fresh))} | ({"alpha": f"0.1{next(fresh):06}"} if "basins" in query else {})
        answer(COURSE, LESSONS[path], {"query": query | unseen}, desk)

    baseline = milliseconds(partial(build, "", {}, Desk()))
    for path, query in CHANGES:
        name = f"/{path}" + "".join(f" {key}={value}" for key, value in query.items())
        yield against(f"Building `{name}`", milliseconds(partial(build, path, query, Desk())), baseline, "ms")
    for path in ("convexity", "optimizers"):
        job = partial(build, path, {"formula": SLOWEST_FORMULA, "basins": "1"}, Desk())
        yield against(
            f"Building `/{path}` on a costly formula, first time", milliseconds(job, 1), baseline, "ms"
        )
    table = Table.of(["x", "y"], np.random.default_rng(2).normal(size=(2, 1_000_000)))
    for path in ("", "cost", "scaling", "polynomial", "optimizers", "data"):
        job = partial(build, path, {"data": "own", "landscape": "line"}, Desk(sheet=Worksheet.of(table)))
        yield against(
            f"Building `/{path}` on 1,000,000 rows, first time", milliseconds(job, 1), baseline, "ms"
        )


def measure() -> Iterator[Row]:
    yield from _core()
    yield from _stages()


if __name__ == "__main__":
    print_table(measure())
