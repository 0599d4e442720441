"""How large a table may be."""

from .messages import TableError

MEGABYTE = 2**20
MAX_BYTES = 25 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_COLUMNS = 200
# More than a full file holds: only a table that is mostly gaps can get there.
MAX_CELLS = 15_000_000
MAX_UNPACKED_BYTES = 150 * MEGABYTE
# A sheet is held as a full rectangle, however few of its cells are filled.
MAX_SHEET_CELLS = 5_000_000


def check_shape(rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    if rows > MAX_ROWS:
        raise TableError("too_many_rows", limit=f"{MAX_ROWS:,}")
    if columns > MAX_COLUMNS:
        raise TableError("too_many_columns", limit=MAX_COLUMNS)
    if cells > MAX_CELLS:
        raise TableError("too_many_cells", limit=f"{MAX_CELLS:,}")
