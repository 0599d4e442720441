"""From a file to a Table, with a note for everything that was decided on the way."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .columns import Column, Kind, read_column
from .delimited import read_text
from .extras import data_rows
from .grid import Grid, side_by_side
from .layout import Layout, find_layout
from .limits import MAX_BYTES, MEGABYTE, check_shape
from .messages import Note, TableError, listed, note, quoted
from .table import DateScale, Name, Table, distinct
from .workbook import read_sheets

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The decimal mark to assume for 1.234 and for 1,234 when no cell settles it, by separator. Excel
# separates with commas only where the decimal mark is a point, and with semicolons where it is not.
USUAL_MARKS = {",": {".": ".", ",": "."}, ";": {}}


def read_table(source: str | PathLike[str] | bytes) -> Table:
    data = _load(source)
    if len(data) > MAX_BYTES:
        raise TableError("too_large", limit=MAX_BYTES // MEGABYTE)
    if not data:
        raise TableError("empty")
    if data.startswith(OLD_OFFICE):
        raise TableError("old_workbook")
    return _first_sheet_with_a_table(data) if data.startswith(ZIP) else _table(read_text(data))


def _load(source: str | PathLike[str] | bytes) -> bytes:
    if not isinstance(source, str | PathLike):
        return bytes(source)
    try:
        with Path(source).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError):
        raise TableError("cannot_open", path=quoted(Path(source).name)) from None


def _first_sheet_with_a_table(data: bytes) -> Table:
    refusals = []
    for name, among_several, grid in read_sheets(data):
        try:
            table = _table(grid)
        except TableError as error:
            if error.key not in ("table.empty", "table.no_numbers", "table.one_column", "table.only_text"):
                raise
            refusals.append((len(grid.cells), error))
        else:
            return replace(table, notes=(note("sheet", sheet=name), *table.notes)) if among_several else table
    raise max(refusals, key=lambda refusal: refusal[0], default=(0, TableError("empty")))[1]


def _table(grid: Grid) -> Table:
    layout = find_layout(grid)
    point_file = grid.separator != ";" and not grid.holds(",")
    columns = side_by_side(
        lambda cells: read_column(cells, grid.separator == ",", point_file), layout.columns
    )
    habits = set().union(*(column.habits for column in columns))
    for column in columns:
        column.settle(habits, USUAL_MARKS.get(grid.separator, {".": "."}))
    keep, notes = data_rows(layout, columns)
    check_shape(rows=int(np.count_nonzero(keep)))

    values, dates, withheld, texts, empty = {}, {}, {}, [], []
    for position, (name, column) in enumerate(zip(distinct(layout.names), columns, strict=True)):
        numbers = column.values if keep.all() else column.values[keep]
        if column.kind is Kind.TEXT:
            texts.append(name)
        elif column.doubt:
            withheld[name] = _about_cell(layout, position, name, *column.doubt)
        elif not np.isnan(numbers).all():
            if column.kind is Kind.DATE:
                dates[name] = scale = DateScale.fitting(numbers)
                numbers = scale.numbers(numbers)
                notes.append(note(f"dates_in_{scale.unit}", column=quoted(name), origin=scale.text(0)))
            numbers.flags.writeable = False
            values[name] = numbers
            notes += _column_notes(layout, position, name, column, keep)
        elif isinstance(layout.names[position], str) and layout.names[position]:
            empty.append(name)

    if len(values) < 2:
        for reason in withheld.values():
            raise TableError(reason.key, **reason.fields)
        if values:
            raise TableError("one_column", column=listed(list(values)))
        raise TableError("only_text", columns=listed(texts + empty))
    commas = [
        name for name, column in zip(distinct(layout.names), columns, strict=True) if "," in column.habits
    ]
    for message, names in (("decimal_comma", commas), ("text_columns", texts), ("empty_columns", empty)):
        if names:
            notes.append(note(message, columns=listed(names)))
    return Table(values, dates, withheld, (*withheld.values(), *layout.notes, *notes))


def _column_notes(
    layout: Layout, position: int, name: Name, column: Column, keep: NDArray[np.bool_]
) -> list[Note]:
    notes = []
    if ":" in column.unit:
        notes.append(note("clock_times", column=quoted(name)))
    elif column.unit:
        notes.append(_about_cell(layout, position, name, "unit_dropped", column.unit_row))
    if column.kind is Kind.DATE and column.readings:
        notes.append(note(f"{min(column.habits)}_first", column=quoted(name)))
    if column.has_commas and column.habits == {"."}:
        notes.append(note("thousands_comma", column=quoted(name)))
    if (unread := np.isnan(column.values) & ~column.gaps & keep).any():
        notes.append(
            _about_cell(layout, position, name, "unread_cells", int(unread.argmax()), count=int(unread.sum()))
        )
    return notes


def _about_cell(layout: Layout, position: int, name: Name, message: str, row: int, **fields: int) -> Note:
    line = layout.lines[row] if layout.series_lines is None else layout.series_lines[position]
    value = quoted(layout.columns[position][row].as_py())
    return note(message, column=quoted(name), line=int(line), value=value, **fields)
