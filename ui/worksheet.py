"""A visitor's table with the columns they chose. Every edit gives a new worksheet, so undo is free."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from core.arrays import Floats
from core.ranges import padded
from data import Name, Note, Table, TableError
from ui.dataset import Dataset
from ui.text import Text, Words

# Within these sizes, J and the bowl fit what the plots can draw.
SMALLEST, LARGEST = 1e-15, 1e15
BLANK_WINDOW = np.array([[0.0, 10.0], [0.0, 10.0]])


def told(message: Note | TableError) -> Text:
    """The reader's numbers are all counts, so they are printed in full."""
    counts = {name: f"{value:,}" for name, value in message.fields.items() if isinstance(value, int)}
    return Text(message.key, **message.fields | counts)


@dataclass(frozen=True, eq=False)
class Worksheet:
    table: Table
    xs: Sequence[Name]
    y: Name
    held_window: Floats | None = None  # the axes before an edit, which stay while the points fit in them

    @classmethod
    def of(cls, table: Table) -> Self:
        x, y = table.default_pair()
        return cls(table, [x], y)

    def edited(self, table: Table, *, hold_axes: bool = False) -> Self:
        return replace(self, table=table, held_window=self.window if hold_axes else None)

    @property
    def cells(self) -> int:
        """The numbers that it keeps in memory, with an allowance for what the pages compute from it."""
        return self.table.rows * (len(self.table.columns) + len(self.xs) + 6)

    def label(self, name: Name) -> Words:
        if dates := self.table.dates.get(name):
            return Text("own.dated", name=str(name), unit=Text(f"own.{dates.unit}"), origin=dates.text(0))
        return Text("own.column", number=name) if isinstance(name, int) else name

    @cached_property
    def rows(self) -> np.ndarray:
        """The table's row for each example of `line`."""
        return np.flatnonzero(self.table.complete(self.xs[:1], self.y))

    @cached_property
    def problem(self) -> Words | None:
        """Why the chosen columns cannot be fitted, if they cannot."""
        if not self.table.complete(self.xs, self.y).any():
            return Text("own.no_rows")
        for name in (*self.xs, self.y):
            size = np.nanmax(np.abs(self.table.column(name)))
            if size and not SMALLEST <= size <= LARGEST:
                return Text("own.out_of_range", name=str(name), size=size, smallest=SMALLEST, largest=LARGEST)
        return None

    def _dataset(self, xs: Sequence[Name]) -> Dataset:
        x, y = self.table.pair(xs[0] if len(xs) == 1 else xs, self.y)
        return Dataset(x, y, self.label(xs[0]), self.label(self.y), names=[*map(str, xs), str(self.y)])

    @cached_property
    def line(self) -> Dataset | None:
        """y against the first x: what the lessons use."""
        return None if self.problem else self._dataset(self.xs[:1])

    @cached_property
    def multiple(self) -> Dataset | None:
        return None if self.problem or len(self.xs) == 1 else self._dataset(self.xs)

    @cached_property
    def window(self) -> Floats:
        """The scatter plot's axes, with room around the points to drag one into."""
        if self.line is None:
            return BLANK_WINDOW
        extent = np.array([[values.min(), values.max()] for values in (self.line.x, self.line.y)])
        held = self.held_window
        if held is not None and (held[:, 0] <= extent[:, 0]).all() and (extent[:, 1] <= held[:, 1]).all():
            return held
        return np.array([padded(extent[0], 0.15), padded(extent[1], 0.3)])
