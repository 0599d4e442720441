"""The table as a value, typed cells, downloads and messages."""

import ast
import csv
import io
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import data
from data import Table, TableError, parse_cell, read_table, to_csv

PACKAGE = Path(data.__file__).parent
NAN = np.nan


@pytest.fixture
def table():
    return Table.of(["a", "b", "y"], [[1, 2, NAN, NAN], [5, NAN, 7, 9], [2, 4, 6, 8]])


def test_only_gaps_in_chosen_columns_drop_a_row(table):
    np.testing.assert_array_equal(table.pair("b", "y"), [[5, 7, 9], [2, 6, 8]])
    x, y = table.pair(["a", "b"], "y")
    assert (x.tolist(), y.tolist()) == ([[1, 5]], [2])
    assert str(table.report("a", "y")) == "2 of 4 rows used; 2 have no a."


def test_an_unknown_column_names_the_known_ones(table):
    with pytest.raises(ValueError, match="a, b, y"):
        table.pair("c", "y")


def test_edits_make_new_tables_and_share_what_they_leave(table):
    edited = table.with_cells(2, {"a": 3})
    assert edited.column("y") is table.column("y")
    edited = edited.with_row({"a": 4, "y": 1}).without_row(0)
    np.testing.assert_array_equal(edited.pair("a", "y"), [[2, 3, 4], [4, 6, 1]])
    np.testing.assert_array_equal(table.column("a"), [1, 2, NAN, NAN])
    with pytest.raises(ValueError, match="read-only"):
        edited.column("a")[0] = 0
    with pytest.raises(TableError, match="no row"):
        table.without_row(4)


def test_a_table_can_start_empty():
    table = Table.of(["x", "y"], [[], []])
    assert table.default_pair() == ("x", "y")
    with pytest.raises(TableError, match="No row has"):
        table.pair("x", "y")
    assert table.with_row({"x": 1, "y": 2}).rows == 1


def test_the_default_x_is_no_index_or_constant():
    columns = [[11, 12, 14], [1, 2, 3], [7, 7, 7], [3, 1, 4], [2, 7, 1]]
    assert Table.of(["ID", "n", "k", "area", "price"], columns).default_pair() == ("area", "price")


def test_dates_turn_back_into_text_and_survive_a_download():
    table = read_table(b"day,y\n1990-05-17,1\n,5\n2024-02-29,2")
    scale, days = table.dates["day"], table.column("day")
    assert (scale.unit, [scale.text(day) for day in days]) == ("years", ["1990-05-17", "", "2024-02-29"])
    assert parse_cell("29 Feb 2024", scale) == days[2]
    again = read_table(to_csv(["day", "y"], [scale.moments(days), table.column("y")]))
    np.testing.assert_array_equal(again.column("day"), days)


@pytest.mark.parametrize(
    ("text", "value"), [(" 1.234 ", 1.234), ("2,5", 2.5), ("−１２", -12), ("", NAN), ("NA", NAN)]
)
def test_typed_cells(text, value):
    np.testing.assert_equal(parse_cell(text), value)


@pytest.mark.parametrize("text", ["abc", "1,234", "inf", "1e999", "2024-01-01", "3k"])
def test_a_typed_cell_that_is_no_plain_number_is_quoted_back(text):
    with pytest.raises(TableError, match=re.escape(text)):
        parse_cell(text)


@given(st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=1, max_size=5))
def test_a_download_keeps_every_bit(rows):
    columns = np.array(rows).T
    table = read_table(to_csv(["面积", "价格"], columns))
    assert np.array(table.pair("面积", "价格")).tobytes() == columns.copy().tobytes()


def test_names_stay_text_in_a_spreadsheet_and_come_back_as_typed():
    names = ["=1+1", "+a", "-b", "@SUM(A1)", "'=c", "2024", 'a,"b";=c', "NA", "it's"]
    file = to_csv(names, np.arange(2.0 * len(names)).reshape(-1, 2))
    assert file.startswith(b"\xef\xbb\xbf")
    header = next(csv.reader(io.StringIO(file.decode("utf-8-sig"))))
    assert not any(name.startswith(tuple("=+-@")) for name in header)
    assert read_table(file).columns == names


def sentences(language):
    return tomllib.loads((PACKAGE / "locales" / language / "table.toml").read_text(encoding="utf-8"))


def test_both_languages_have_the_same_plain_placeholders():
    english, chinese = sentences("en"), sentences("zh")
    assert english.keys() == chinese.keys()
    for name, sentence in english.items():
        assert set(re.findall(r"\{\w+\}", sentence)) == set(re.findall(r"\{\w+\}", chinese[name]))
        assert re.search("[一-鿿]", chinese[name])
        assert not re.search(r"[{}$*_`\[\]<>]", re.sub(r"\{\w+\}", "", sentence + chinese[name]))


def test_messages_are_given_the_fields_their_sentences_need():
    english, checked = sentences("en"), 0
    for path in PACKAGE.glob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match call:
                case ast.Call(ast.Name("note" | "TableError"), [ast.Constant(name)], fields):
                    assert {field.arg for field in fields} == set(re.findall(r"\{(\w+)\}", english[name]))
                    checked += 1
    assert checked > 20


def test_importing_the_package_loads_no_reading_library():
    code = "import sys, data; print({'pandas', 'pyarrow', 'chardet', 'python_calamine'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent).strip() == b"set()"
