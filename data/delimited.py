"""From the bytes of a text file to a grid: find the separator, then cut at it outside quotes."""

import re
from collections import Counter
from contextlib import suppress

import chardet
import numpy as np
import pyarrow.compute as pc

from .columns import Kind, kind_of
from .grid import Grid
from .limits import MAX_ROWS, check_shape
from .messages import TableError
from .shapes import Bytes, Indices, packed, shape_of

# What spreadsheets save in Chinese and European languages. Fewer candidates make short files safer.
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "cp1252",
    "cp1250",
    "cp1251",
]
# These are not part of any number, so they win wherever they yield a table.
SURE_SEPARATORS = ["\t", ";", "|", "；"]
SEPARATORS = [*SURE_SEPARATORS, ",", "，", " ", "  "]
SAMPLE_BYTES, SAMPLE_ROWS, SAMPLE_CELLS = 50_000, 40, 12
NEWLINE, QUOTE, SPACE, TAB = b'\n" \t'


def read_text(data: bytes) -> Grid:
    encoding = chardet.detect(data, max_bytes=len(data), include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise TableError("not_a_table")
    data = data.decode(encoding, errors="replace").encode()
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if declared := re.match(rb'"?sep=([,;|\t ])"?[,;\t]*(?=\n)', data):
        return _split(data[declared.end() :], declared[1].decode())
    return _split(data, _separator(data))


def _separator(data: bytes) -> str:
    # Long lines are cut, so that the sample has both series of a file with a series per row.
    lines = data.split(b"\n", SAMPLE_BYTES // 50)[: SAMPLE_BYTES // 50]
    text = b"\n".join(line[: SAMPLE_BYTES // 10] for line in lines[: 10 * SAMPLE_ROWS]).decode(
        errors="ignore"
    )
    scores: dict[str, tuple[float, ...]] = {}
    for separator in SEPARATORS:
        if separator in text or (separator == " " and "\t" in text):
            with suppress(TableError):
                scores[separator] = _score(_split(text.encode(), separator, whole=False))
    return max(scores, key=scores.__getitem__, default=",")


def _score(grid: Grid) -> tuple[float, ...]:
    """How much a grid looks like a table of numbers."""
    rows = np.flatnonzero(grid.filled)
    rows = rows[:: len(rows) // SAMPLE_ROWS + 1]
    counts, with_digits = [], 0
    for row in rows:
        cells = grid.cells.slice(grid.starts[row], grid.widths[row])
        shapes = [
            shape_of(cell)
            for cell in cells.filter(pc.match_substring_regex(cells, r"\pN"))[:SAMPLE_CELLS].to_pylist()
        ]
        with_digits += len(shapes)
        if shapes:
            counts.append(sum(kind_of(shape) in (Kind.NUMBER, Kind.DATE) for shape in shapes))
    if not counts or grid.widths.max() == 1:
        return (0,)
    typical = sorted(counts)[3 * len(counts) // 4]
    regularity = max(Counter(grid.widths[rows].tolist()).values())
    sure = grid.separator in SURE_SEPARATORS and np.median(grid.widths[rows]) > 1
    return min(typical, 2), bool(sure), round(sum(counts) / with_digits, 1), regularity


def _split(data: bytes, separator: str, whole: bool = True) -> Grid:
    if not data.endswith(b"\n"):
        data += b"\n"
    aligned = separator.isspace() and separator != "\t"
    if aligned:
        data, separator = _squeezed(data, len(separator))
    elif not separator.isascii():
        data, separator = data.replace(separator.encode(), b"\t"), "\t"
    text = np.frombuffer(data, np.uint8)
    is_cut = text == NEWLINE
    # Generous, as blank lines do not count; the exact check comes once the header is known.
    check_shape(rows=int(np.count_nonzero(is_cut)) - 3 * MAX_ROWS)
    is_cut |= text == ord(separator)
    quotes = _quotes(text, ord(separator), whole) if b'"' in data else np.array([], int)
    hidden_newlines = np.array([], int)
    if len(quotes):
        lengths = np.diff(quotes, prepend=0, append=len(text))
        inside = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
        is_cut &= ~inside
        hidden_newlines = np.flatnonzero(inside & (text == NEWLINE))
    cuts = np.flatnonzero(is_cut)
    ends = np.flatnonzero(text[cuts] == NEWLINE)
    lines = np.arange(1, len(ends) + 1, dtype=np.int32)
    if len(hidden_newlines):
        lines[1:] += np.searchsorted(hidden_newlines, cuts[ends[:-1]])
    offsets = np.arange(1, -len(cuts), -1, dtype=np.int32)
    offsets[0] = 0
    offsets[1:] += cuts
    del cuts
    raw = cells = packed(
        offsets, text[~is_cut] if len(quotes) else data.translate(None, b"\n" + separator.encode())
    )
    if b'"' in data or any(space.encode() in data for space in " \t\u00a0\u3000" if space != separator):
        cells = pc.utf8_trim(raw, ' \t\n"\u00a0\u3000')
    return Grid(raw, cells, np.append(0, ends + 1), lines, " " if aligned else separator)


def _squeezed(data: bytes, gap: int) -> tuple[bytes, str]:
    """Turn each run of at least `gap` spaces between cells into one separator, and name that separator."""
    data, separator = (data.replace(b"\t", b" "), SPACE) if gap == 1 else (data.replace(b"  ", b"\t"), TAB)
    text = np.frombuffer(data if gap == 1 else data.replace(b"\t ", b"\t"), np.uint8)
    blank = text == separator
    text = text[~(blank & np.append(True, (blank | (text == NEWLINE))[:-1]))]
    return text.tobytes().replace(bytes([separator, NEWLINE]), b"\n"), chr(separator)


def _quotes(text: Bytes, separator: int, whole: bool) -> Indices:
    """Where quoted stretches open and close, in turn."""
    places = np.flatnonzero(text == QUOTE).astype(np.int32)
    firsts = np.flatnonzero(np.diff(places, prepend=np.int32(-2)) > 1)
    # A doubled quote stands for itself, so only runs of odd length open or close anything.
    lengths = np.diff(firsts, append=len(places))
    places, lengths = places[firsts[lengths % 2 == 1]], lengths[lengths % 2 == 1]
    before = np.where(text[places - 1] == SPACE, text[places - 2], text[places - 1])
    starts_cell = (before == separator) | (before == NEWLINE) | (text[places - 1] == separator)
    # At the start of a cell a quote opens or closes. Elsewhere, as in 5", it can only close.
    turn = np.arange(len(places), dtype=np.int32)
    opens = (turn - np.maximum.accumulate(np.where(starts_cell, -1, turn))) % 2 == 1
    opening, closing = np.flatnonzero(opens[:-1]), np.flatnonzero(opens[:-1]) + 1
    unclosed = places[-1:][opens[-1:]].tolist()
    ragged = ~np.isin(text[places[closing] + lengths[closing]], (separator, NEWLINE, SPACE))
    if ragged.any():
        line_of = np.flatnonzero(text == NEWLINE).searchsorted
        start, end = places[opening[ragged]], places[closing[ragged]]
        unclosed = start[line_of(start) != line_of(end)][:1].tolist() + unclosed
    if unclosed and whole:
        raise TableError("open_quote", line=int(np.count_nonzero(text[: unclosed[0]] == NEWLINE)) + 1)
    return np.column_stack([places[opening], places[closing]]).ravel()
