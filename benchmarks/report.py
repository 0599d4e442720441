"""Benchmark results as a Markdown table: each figure beside its baseline from the same run."""

from collections.abc import Iterable

Row = tuple[str, str, str, str]


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def against(what: str, ours: float, baseline: float, unit: str) -> Row:
    ratio = ours / baseline
    return (
        what,
        f"{_figure(ours)} {unit}",
        f"{_figure(baseline)} {unit}",
        f"{ratio:.2f}" if ratio >= 0.1 else f"1/{1 / ratio:,.0f}",
    )


def print_table(rows: Iterable[Row]) -> None:
    print("| What | Slopewalk | Baseline | Ratio |\n|---|---|---|---|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
