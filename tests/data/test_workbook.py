import zipfile
from datetime import date, timedelta
from io import BytesIO

import numpy as np
import pytest
from openpyxl import Workbook

from data import MAX_UNPACKED_BYTES, TableError, read_table


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def test_the_first_visible_sheet_with_a_table_is_read():
    rows = [
        [],
        [None, "Survey"],
        [None, "day", "y"],
        [None, date(2024, 2, 28), 1],
        [None, date(2024, 3, 1), "x"],
    ]
    book = workbook(Old=[[7, 8]], Empty=[], Notes=[["Read me"]], Data=[*rows, [None, date(2024, 3, 2), 0.1]])
    book["Old"].sheet_state, book.active = "hidden", 1
    table = read_table(saved(book))
    np.testing.assert_array_equal(table.pair("day", "y"), [[0, 3], [1, 0.1]])
    notes = {note.key: note.fields for note in table.notes}
    assert notes["table.sheet"] == {"sheet": "Data"}
    assert notes["table.unread_cells"]["line"] == 5


def test_stored_numbers_keep_their_value_beside_text_with_decimal_commas():
    table = read_table(saved(workbook(S=[["x", "y"], [1.234, "2,5"], [1e-12, "1.234,5"]])))
    np.testing.assert_array_equal(table.pair("x", "y"), [[1.234, 1e-12], [2.5, 1234.5]])


def test_errors_and_formulas_never_calculated_are_gaps():
    rows = [["x", "y"], [1, "#DIV/0!"], [2, "=A3*2"], [3, timedelta(hours=25, minutes=30)]]
    np.testing.assert_array_equal(read_table(saved(workbook(S=rows))).column("y"), [np.nan, np.nan, 25.5])


def test_a_stray_cell_in_the_far_corner_is_refused_before_the_sheet_is_loaded():
    book = workbook(S=[[1, 2]])
    book["S"]["XFD1048576"] = 1
    with pytest.raises(TableError, match="row 1,048,576 and column 16384"):
        read_table(saved(book))


def test_the_unpacked_size_is_limited():
    file = BytesIO(saved(workbook(S=[[1, 2]])))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/media/large.bin", bytes(MAX_UNPACKED_BYTES))
    with pytest.raises(TableError, match="unpacks to more than"):
        read_table(file.getvalue())


def test_a_cut_off_workbook_and_another_archive_are_named():
    with pytest.raises(TableError, match="damaged"):
        read_table(saved(workbook(S=[[1, 2]]))[:-100])
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", "<p/>")
    with pytest.raises(TableError, match="not a table"):
        read_table(file.getvalue())
