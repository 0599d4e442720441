"""Where the table lies in a grid: what is title, header and data, and which way the series run."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow.compute as pc

from .columns import Kind, kind_of
from .grid import Grid
from .limits import MAX_COLUMNS, check_shape
from .messages import Note, TableError, note, quoted
from .shapes import Cells, Indices, shape_of
from .table import Name
from .writing import unguarded

HEAD_ROWS, LONGEST_PREAMBLE = 60, 1000
_UNIT = re.compile(
    r"(?i)|[(\[（].*[)\]）]|units?|[-%$€£¥]|°.?|[kcmµn]?(m|g|s|l|v|w|j|hz|pa|wh)[23²³]?(/\w+[²³]?)?"
    r"|h|min|sec|in|ft|lbs?|sq ?ft|years?|days?|usd|eur|gbp|[万千]?元|平方米|[厘千]?米|千?克|秒|单位"
)


@dataclass(frozen=True)
class Layout:
    names: list[Name]
    columns: list[Cells]
    # For each data row, its line and how many of its cells are filled.
    lines: Indices
    filled: Indices
    notes: list[Note]
    # The line of each column, when there is a series per row.
    series_lines: Indices | None = None


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    values: set[int]
    texts: set[int]


def find_layout(grid: Grid) -> Layout:
    rows = np.flatnonzero(grid.filled)
    if not len(rows):
        raise TableError("empty")
    check_shape(rows=len(rows) - LONGEST_PREAMBLE)
    if len(rows) > MAX_COLUMNS + HEAD_ROWS:
        check_shape(columns=int(grid.filled[rows[len(rows) // 2]]))
    head = _head(grid, rows)
    header, first, numeric = _find_header(head)
    if header is None and (series := _series_per_row(grid, rows, head, first)):
        return series
    if header is None and _is_numbered_header(head[first:]):
        header, first = first, first + 1
    notes = _skipped(grid, rows[: first if header is None else header], "title_skipped")
    if header is not None:
        notes += _skipped(grid, rows[header + 1 : first], "units_skipped")
    body = rows[first:]
    if (comments := _comments(grid, body)).any():
        notes += _skipped(grid, body[comments], "comments_skipped")
        body = body[~comments]

    reach = grid.reach(body)
    width = int(np.bincount(reach if grid.separator else reach.max(keepdims=True))[::-1].argmax())
    width = int(reach.max()) - width
    names = [] if header is None else _names(grid, head[header], head[first], width, int(body[0]), numeric)
    if not names:
        notes += [note("no_header")] + (
            [] if header is None else _skipped(grid, rows[[header]], "title_skipped")
        )
        width = max(width, min(int(np.median(grid.widths[body])), int(reach.max())))
    width = min(len(names), max(int(reach.max()), MAX_COLUMNS)) if names else width
    check_shape(columns=max(width, sum(name != "" for name in names)))
    # An extra separator shifts the cells after it, and between spaces so does a missing cell.
    misfit = reach != width if grid.separator == " " else reach > width
    if misfit.all():
        raise TableError("wrong_width", line=int(grid.lines[body[0]]), cells=int(reach[0]), names=width)
    if misfit.any():
        notes += _skipped(grid, body[misfit], "misfits_skipped")
        body = body[~misfit]
    columns = [grid.column(position, body) for position in range(width)]
    return Layout(names[:width] or list(range(width)), columns, grid.lines[body], grid.filled[body], notes)


def _head(grid: Grid, rows: Indices) -> list[_Row]:
    """The first rows, up to a fair number that hold numbers."""
    kind = cache(kind_of)
    head, with_values = [], 0
    for row in rows[:LONGEST_PREAMBLE]:
        cells = grid.row(row)
        kinds = [kind(shape_of(cell)) for cell in cells]
        if re.match(r"#( |$)|// ", cells[0]):
            kinds = [Kind.GAP if cell == "" else Kind.TEXT for cell in cells]
        values = {i for i, found in enumerate(kinds) if found in (Kind.NUMBER, Kind.DATE)}
        head.append(_Row(cells, values, {i for i, found in enumerate(kinds) if found is Kind.TEXT}))
        with_values += len(values) > 1
        if with_values == HEAD_ROWS:
            break
    if not any(row.values for row in head):
        raise TableError("no_numbers", line=int(grid.lines[rows[0]]), text=quoted(" ".join(head[0].cells)))
    return head


def _find_header(head: list[_Row]) -> tuple[int | None, int, set[int]]:
    """The header's row, if any, the first row of data, and the positions that hold numbers."""
    least = min(2, max(len(row.values) for row in head))
    rich = [row for row in head if len(row.values) >= least]
    votes = Counter(i for row in rich for i in row.values)
    votes.subtract(i for row in rich for i in row.texts)
    numeric = {i for i, count in votes.items() if count > 0} or rich[-1].values

    def names_columns(row: _Row) -> bool:
        texts, values = len(row.texts & numeric), len(row.values & numeric)
        return texts > values and (len(row.texts) > 1 or 0 not in row.texts or len(numeric) == 1)

    first = next(
        (i for i, row in enumerate(head) if len(row.values & numeric) >= least and not names_columns(row)), 0
    )
    above = [i for i in range(first) if names_columns(head[i])]
    if not above:
        # Details above the header may hold numbers too.
        later = (i for i in range(first + 1, len(head) // 2) if head[i].texts >= numeric)
        above = [i for i in later if len(set(head[i].cells)) > 1 and names_columns(head[i])][:1]
    if not above:
        while first and head[first - 1].values & numeric and len(head[first - 1].cells) >= least:
            first -= 1
        top = head[first]
        # A header such as "size,2024" has a word where every other row has a number.
        if (
            top.texts & numeric
            and len(head) > first + 1
            and all(
                top.cells[i][0].isalpha() and not re.search(r"\d", top.cells[i]) for i in top.texts & numeric
            )
        ):
            return first, first + 1, numeric
        return None, first, numeric
    header = above[-1]
    first = min(header + 1, len(head) - 1)
    if header - 1 in above:
        upper, lower = head[header - 1], head[header]
        if (
            upper.texts >= lower.texts | numeric
            and not upper.cells[0].startswith("#")
            and _are_units(upper, lower, numeric)
        ):
            header -= 1
    return header, first, numeric


def _are_units(upper: _Row, lower: _Row, numeric: set[int]) -> bool:
    cells = [lower.cells[i] for i in numeric if i < len(lower.cells)]
    units = sum(bool(_UNIT.fullmatch(cell)) for cell in cells)
    return 2 * units > len(cells) or len({upper.cells[i] for i in upper.texts}) > len(
        {lower.cells[i] for i in lower.texts}
    )


def _is_numbered_header(head: list[_Row]) -> bool:
    """Whether the first row is like "country,2022,2023" or pandas' ",0,1", and the second is not."""

    def counts_up(row: _Row) -> bool:
        cells = [row.cells[i] for i in sorted(row.values)]
        if 0 in row.values or len(cells) < 2 or not all(cell.isdecimal() for cell in cells):
            return False
        numbers = [int(cell) for cell in cells]
        if numbers == list(range(len(numbers))):
            return row.cells[0] == ""
        return all(1800 <= year <= 2100 for year in numbers) and set(np.diff(numbers)) in ({1}, {5}, {10})

    return len(head) > 1 and counts_up(head[0]) and not counts_up(head[1])


def _names(grid: Grid, header: _Row, data: _Row, width: int, first: int, numeric: set[int]) -> list[Name]:
    """The header's names, one to a column; none if it turns out to be a title."""
    cells = list(header.cells)
    if cells[0] == "#" and len(cells) > width:
        del cells[0]
    cells[0] = (
        cells[0].removeprefix("# ")
        if cells[0][2:3].islower() and not cells[0].startswith("# of")
        else cells[0]
    )
    # R and pandas write no name above the row labels.
    if len(cells) == width - 1 and (grid.separator != "," or 0 not in numeric):
        cells.insert(0, "")
    if grid.separator == " " and len(cells) != width:
        return []
    if len(cells) < width:
        raise TableError("wrong_width", line=int(grid.lines[first]), cells=width, names=len(cells))
    return [unguarded(cell) for cell in cells]


def _series_per_row(grid: Grid, rows: Indices, head: list[_Row], first: int) -> Layout | None:
    """The layout of a few long rows, each of them one variable."""
    found = [i for i in range(first, len(head)) if head[i].values]
    if len(found) < 2 or len(rows) > MAX_COLUMNS + HEAD_ROWS:
        return None
    rest = rows[len(head) :]
    series = np.append(rows[found], rest[grid.filled[rest] > 1])
    labelled = all(0 in head[i].texts for i in found)
    start, stop = int(labelled), int(grid.reach(series).max())
    count, length = len(series), stop - start
    if any(len(head[i].texts) > start + len(head[i].values) // 4 for i in found):
        return None
    long = length > MAX_COLUMNS and length > 10 * count
    if not (long or (length > count and (count == 2 or (count <= 5 and (labelled or length >= 4 * count))))):
        return None
    check_shape(length, count)
    names: list[Name] = (
        [grid.row(row)[0].rstrip(":：= ") for row in series] if labelled else list(range(count))
    )
    notes = [*_skipped(grid, np.setdiff1d(rows, series), "text_skipped"), note("series_per_row", count=count)]
    columns = [grid.series(row, start, stop) for row in series]
    return Layout(names, columns, np.arange(length), np.full(length, count), notes, grid.lines[series])


def _comments(grid: Grid, body: Indices) -> np.typing.NDArray[np.bool_]:
    """Rows that start with #, unless that is how most labels start or it is a spreadsheet's error."""
    firsts = grid.column(0, body)
    marked = np.array(pc.starts_with(firsts, "#"))
    if marked.any():
        marked[marked] = ~np.asarray(
            pc.match_substring_regex(firsts.filter(marked), r"^#(N/?[AV]|#+|\S+[!?])$")
        )
    return marked & (2 * marked.sum() <= len(body))


def _skipped(grid: Grid, rows: Indices, message: str) -> list[Note]:
    if not len(rows):
        return []
    text = quoted(" ".join(grid.row(rows[0])))
    return [note(message, count=len(rows), line=int(grid.lines[rows[0]]), text=text)]
