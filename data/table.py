"""A table of numeric columns, as an immutable value."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .limits import check_shape
from .messages import Note, TableError, listed, note, quoted

Name: TypeAlias = str | int
Floats: TypeAlias = NDArray[np.float64]

DAY = 86_400_000
MILLISECONDS = {"years": 365.25 * DAY, "days": DAY, "hours": 3_600_000, "minutes": 60_000, "seconds": 1000}
# The years 1 to 9999, in milliseconds from 1970.
CALENDAR = (-719_162 * DAY, 2_932_896 * DAY)
INDEX_NAME = re.compile(
    r"(?i)\(1\)|#|id|.*[ _]id|idx|index|no\.?|nr\.?|obs|row ?(names?)?|unnamed: \d+|序号|编号|学号"
)


@dataclass(frozen=True)
class DateScale:
    """Dates as numbers: so many `unit` after `origin`, which is in milliseconds from 1970."""

    origin: int
    unit: str
    whole_days: bool

    @classmethod
    def fitting(cls, milliseconds: Floats) -> "DateScale":
        """Count from the earliest date, in the largest unit that fits five times into the span."""
        known = milliseconds[~np.isnan(milliseconds)].astype(np.int64)
        whole_days = not (known % DAY).any()
        span = np.ptp(known)
        units = (
            unit for unit, size in MILLISECONDS.items() if span >= 5 * size or (whole_days and size == DAY)
        )
        return cls(int(known.min()), next(units, "seconds"), whole_days)

    def numbers(self, milliseconds: Floats) -> Floats:
        return (milliseconds - self.origin) / MILLISECONDS[self.unit]

    def moments(self, values: ArrayLike) -> NDArray[np.datetime64]:
        """Turn numbers back into dates, with NaT for gaps."""
        milliseconds = np.asarray(values, dtype=np.float64) * MILLISECONDS[self.unit] + self.origin
        return np.asarray(np.rint(np.clip(milliseconds, *CALENDAR))).astype("datetime64[ms]")

    def text(self, value: float) -> str:
        """Write a number as a date: 2024-03-20, or 2024-03-20 14:05:00 in a column with times."""
        if np.isnan(value):
            return ""
        moment = self.moments(value)
        if self.whole_days:
            return str((moment + np.timedelta64(12, "h")).astype("datetime64[D]"))
        return str(moment).replace("T", " ").removesuffix(".000")


def distinct(names: Sequence[Name]) -> list[Name]:
    """Name blank columns by their position and number the repeats, leaving every other name as it is."""
    taken, seen = set(names), Counter[Name]()
    result = []
    for position, name in enumerate(names):
        seen[name] += 1
        if name == "" or seen[name] > 1:
            stem, number = (f"{name} ", seen[name]) if name != "" else ("", position + 1)
            while (name := f"{stem}({number})") in taken:
                number += 1
            taken.add(name)
        result.append(name)
    return result


def _frozen(values: ArrayLike) -> Floats:
    """A read-only column. One that is read-only already is shared, not copied."""
    if isinstance(values, np.ndarray) and values.dtype == np.float64 and not values.flags.writeable:
        return values
    column = np.array(values, dtype=np.float64)
    column[np.isinf(column)] = np.nan
    column.flags.writeable = False
    return column


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length, with NaN for gaps. Make one with `read_table` or `Table.of`."""

    _values: Mapping[Name, Floats] = field(repr=False)
    _dates: Mapping[Name, DateScale] = field(default_factory=dict)
    # Columns that could be read in two ways, each with the reason.
    _withheld: Mapping[Name, Note] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()

    @classmethod
    def of(
        cls,
        names: Sequence[Name],
        columns: Iterable[ArrayLike],
        dates: Mapping[Name, DateScale] | None = None,
    ) -> "Table":
        values = [_frozen(column) for column in columns]
        if not values or len(values) != len(names) or any(v.shape != (values[0].size,) for v in values):
            raise TableError("uneven_columns")
        check_shape(len(values[0]), len(values))
        return cls(dict(zip(distinct(names), values, strict=True)), dict(dates or {}))

    @property
    def columns(self) -> list[Name]:
        return list(self._values)

    @property
    def rows(self) -> int:
        return len(next(iter(self._values.values())))

    @property
    def dates(self) -> Mapping[Name, DateScale]:
        """The scale of each date column."""
        return MappingProxyType(self._dates)

    def column(self, name: Name) -> Floats:
        """One read-only column, with NaN for gaps."""
        if reason := self._withheld.get(name):
            raise TableError(reason.key, **reason.fields)
        if name not in self._values:
            raise TableError("unknown_column", column=quoted(name), columns=listed(self.columns))
        return self._values[name]

    def complete(self, x: Name | Sequence[Name], y: Name) -> NDArray[np.bool_]:
        """Which rows have a value in every chosen column."""
        return np.asarray(np.all([~np.isnan(self.column(name)) for name in _chosen(x, y)], axis=0))

    def pair(self, x: Name | Sequence[Name], y: Name) -> tuple[Floats, Floats]:
        """x and y without the rows where either is missing. A list of n columns gives x the shape (m, n)."""
        used = self.complete(x, y)
        if not used.any():
            raise TableError("no_complete_rows", columns=listed(_chosen(x, y)))
        if isinstance(x, str | int):
            return self.column(x)[used], self.column(y)[used]
        return np.column_stack([self.column(name)[used] for name in x]), self.column(y)[used]

    def report(self, x: Name | Sequence[Name], y: Name) -> Note:
        """Say how many rows `pair` uses, and why not the others."""
        used = int(self.complete(x, y).sum())
        gappy = [name for name in _chosen(x, y) if np.isnan(self.column(name)).any()]
        if not gappy:
            return note("all_rows_used", rows=self.rows)
        key = "rows_used" if len(gappy) == 1 and self.rows - used > 1 else "rows_used_gaps"
        return note(key, used=used, rows=self.rows, missing=self.rows - used, columns=listed(gappy))

    def default_pair(self) -> tuple[Name, Name]:
        """x and y to start with: those so named, or else the first and last of the most telling columns."""
        dullness = {name: self._dullness(name) for name in self._values}
        named = {str(name).lower(): name for name in self._values if dullness[name] < 2}
        y = named.get("y", min(reversed(dullness), key=lambda name: (name in self._dates, dullness[name])))
        others = [name for name in dullness if name != y] or [y]
        if len(others) == 1 and dullness[others[0]] == 3 > dullness[y] and "y" not in named:
            return y, others[0]
        return (named["x"] if named.get("x") in others else min(others, key=dullness.__getitem__)), y

    def _dullness(self, name: Name) -> int:
        """3 for a constant column, 2 for one named as an index, 1 for one of row numbers or codes, else 0."""
        values = self._values[name]
        if not len(values) or not np.fmin.reduce(values) < np.fmax.reduce(values):
            return 3
        if INDEX_NAME.fullmatch(str(name)):
            return 2
        counts_rows = values[0] in (0, 1) and (np.diff(values) == 1).all()
        holds_codes = len(values) > 30 and len(np.unique(values[:: len(values) // 1000 + 1])) <= 5
        return int(name not in self._dates and (counts_rows or holds_codes))

    def with_cells(self, row: int, cells: Mapping[Name, float]) -> "Table":
        """A table with these cells of one row changed. Rows count from 0, and gaps count as rows."""
        self._check_row(row)
        return self.with_block(row, {name: [value] for name, value in cells.items()})

    def with_block(self, row: int, cells: Mapping[Name, Sequence[float]]) -> "Table":
        """A table with each named column overwritten from `row` down, and longer if that needs more rows."""
        rows = max([self.rows, *(row + len(values) for values in cells.values())])
        check_shape(rows=rows)
        names = [*cells, *(self._values if rows > self.rows else ())]
        changed = {name: np.append(self.column(name), np.full(rows - self.rows, np.nan)) for name in names}
        for name, values in cells.items():
            changed[name][row : row + len(values)] = values
        return self._with(changed)

    def with_row(self, cells: Mapping[Name, float]) -> "Table":
        """A table with one more row, which has gaps in the columns not given."""
        return self.with_block(
            self.rows, {name: [cells.get(name, np.nan)] for name in (*self._values, *cells)}
        )

    def without_row(self, row: int) -> "Table":
        self._check_row(row)
        return self._with({name: np.delete(column, row) for name, column in self._values.items()})

    def _with(self, changed: Mapping[Name, Floats]) -> "Table":
        return replace(self, _values={**self._values, **{name: _frozen(changed[name]) for name in changed}})

    def _check_row(self, row: int) -> None:
        if not 0 <= row < self.rows:
            raise TableError("unknown_row", row=row, rows=self.rows)


def _chosen(x: Name | Sequence[Name], y: Name) -> list[Name]:
    features = [x] if isinstance(x, str | int) else list(x)
    if not features:
        raise TableError("no_x")
    return list(dict.fromkeys([*features, y]))
