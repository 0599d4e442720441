"""A file's cells as text, in rows of any length."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .limits import MAX_COLUMNS
from .shapes import Cells, Indices


@dataclass(frozen=True)
class Grid:
    # All cells, row after row: as in the file, and without the spaces and quotes around them.
    raw: Cells
    cells: Cells
    # Where each row starts among the cells, and where the last one ends.
    starts: Indices
    # Each row's line in the file, from 1.
    lines: Indices
    # Empty for a workbook, and a space for any alignment with spaces.
    separator: str

    @cached_property
    def widths(self) -> Indices:
        return np.diff(self.starts)

    @cached_property
    def _is_filled(self) -> np.typing.NDArray[np.bool_]:
        return np.asarray(pc.binary_length(self.cells)) > 0

    @cached_property
    def filled(self) -> Indices:
        """How many cells of each row are not empty."""
        if self._is_filled.all():
            return self.widths
        return np.add.reduceat(self._is_filled, self.starts[:-1], dtype=np.int32)

    def reach(self, rows: Indices) -> Indices:
        """How long each of these non-empty rows is, without the empty cells at its end."""
        ends = self.starts[rows + 1]
        if not self._is_filled[ends - 1].all():
            counted = np.arange(1, len(self.cells) + 1, dtype=np.int32)
            counted *= self._is_filled
            ends = np.maximum.reduceat(counted, self.starts[:-1])[rows]
        return ends - self.starts[rows]

    def row(self, row: int) -> list[str]:
        """The cells of one row as they were typed, as far as a table may be wide."""
        cells = self.raw.slice(self.starts[row], min(self.widths[row], MAX_COLUMNS + 1)).to_pylist()
        return [_unquoted(cell.strip()) if self.separator else cell.strip() for cell in cells]

    def column(self, position: int, rows: Indices) -> Cells:
        """One cell from each of these rows, empty where the row is too short."""
        short = self.widths[rows] <= position
        if not short.any():
            return self.cells.take(self.starts[rows] + position)
        return self.cells.take(pa.array(self.starts[rows] + position, mask=short)).fill_null("")

    def series(self, row: int, start: int, stop: int) -> Cells:
        """Some cells of one row, empty where the row is too short."""
        cells = self.cells.slice(self.starts[row], self.widths[row])[start:stop]
        return pa.concat_arrays([cells, pa.repeat("", stop - start - len(cells))])


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"').strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
