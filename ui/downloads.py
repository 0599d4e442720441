"""A run to take away: its data, its steps, and a script that repeats it."""

from collections.abc import Callable, Mapping

import numpy as np

from core.arrays import Floats
from core.ticks import shown_steps
from core.trajectory import Descent
from data import to_csv
from ui.dataset import Dataset
from ui.stage import File

CSV_NUMBERS = 700_007  # every step of a 100,000-step run with one feature

_SCRIPT = '''"""Gradient descent on J = (1/2m) sum((f(x) - y)^2), as Slopewalk ran it. Needs only NumPy."""

import numpy as np


def main():
    table = np.loadtxt(DATA.splitlines(), delimiter=",", ndmin=2)
    x, y = table[:, :-1], table[:, -1]
    shift, scale = np.array({shift}), np.array({scale})  # scaling: {scaling}
    z = (x - shift) / scale

    alpha, steps = {alpha!r}, {steps}
    w, b = np.array({w}), {b!r}
    for _ in range(steps):
        errors = z @ w + b - y
        w, b = w - alpha * (errors @ z) / len(y), b - alpha * errors.mean()

    print("w =", *w)
    print("b =", b)
    print("J =", np.mean((z @ w + b - y) ** 2) / 2)
    print("In the data's own units: slope", *(w / scale), "intercept", b - (w / scale) @ shift)


# One example per line: x, then y.
DATA = """
{rows}"""

main()
'''


def _columns(dataset: Dataset) -> list[Floats]:
    return [*dataset.x.reshape(len(dataset.y), -1).T, dataset.y]


def run_downloads(
    dataset: Dataset, scaling_kind: str, start: Floats, alpha: float, steps: int
) -> Mapping[str, Callable[[], File]]:
    scaling, bowl = dataset.scaled(scaling_kind)
    descent = Descent(bowl, start, np.array([alpha]))

    def last_step() -> int:
        """A diverging run is cut short where its numbers would overflow."""
        return int(descent.at([steps]).step[0, 0])

    def steps_file() -> File:
        weights = ["w"] if len(start) == 2 else [f"w{index}" for index in range(1, len(start))]
        parameters = [*weights, "b"]
        names = [
            "step",
            *parameters,
            "cost",
            "gradient_norm",
            *(f"{name}_in_data_units" for name in parameters),
        ]
        states = descent.at(shown_steps(last_step(), most=CSV_NUMBERS // len(names)))
        columns = [states.step[0], *states.theta[0].T, states.cost[0], states.slope[0]]
        return File(
            "slopewalk-steps.csv", to_csv(names, [*columns, *scaling.to_data_units(states.theta[0]).T])
        )

    def script() -> File:
        columns = _columns(dataset)
        # Column names are the visitor's text, so they stay out of the code.
        rows = to_csv(["x"] * len(columns), columns).split(b"\n", 1)[1].decode()
        shift, scale = (values.tolist() for values in scaling)
        *w, b = start.tolist()
        source = _SCRIPT.format(
            shift=shift,
            scale=scale,
            scaling=scaling_kind,
            alpha=alpha,
            steps=last_step(),
            w=w,
            b=b,
            rows=rows,
        )
        return File("slopewalk_run.py", source.encode())

    return {
        "data": lambda: File("slopewalk-data.csv", to_csv(dataset.names, _columns(dataset))),
        "steps": steps_file,
        "script": script,
    }
