"""From the bytes of a text file to a grid: find the separator, then cut at it outside quotes."""

import re
from collections import Counter
from io import BytesIO
from itertools import islice

import chardet
import numpy as np
import pyarrow.compute as pc

from .columns import Kind, kind_of
from .grid import Grid
from .limits import MAX_ROWS, check_shape
from .messages import TableError
from .shapes import Bytes, Indices, packed, shape_of

# What spreadsheets save in Chinese and western European languages. A file of digits gives chardet few
# letters to go by, and with more candidates it takes GBK for Big5 and Spanish for Polish.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
# These are not part of any number, so they win wherever they yield a table.
SURE_SEPARATORS = ["\t", ";", "|", "；"]
SEPARATORS = [*SURE_SEPARATORS, ",", "，", " ", "  "]
SAMPLE_LINES, LONGEST_SAMPLE_LINE, SCORED_ROWS, SCORED_CELLS = 400, 5000, 30, 12
RETURN, NEWLINE, QUOTE, SPACE, TAB = b'\r\n" \t'
PADDING, WIDE_SPACES = ' \t\n"', "\u00a0\u3000"
_DIGIT = re.compile(r"\d")
# A list as it is written in code or on a blackboard: x = [1, 2, 3] or (1, 2),
_LIST = re.compile(rb"(?m)^(?:([A-Za-z]\w*) ?[=:] ?|(?=[\[(]))[\[(]?([-+.\de ]+(?:,[-+.\de ]+)+)[\])]?,?$")


def read_text(data: bytes) -> Grid:
    encoding = chardet.detect(data, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise TableError("not_a_table")
    # chardet sees only the start of a long file, and UTF-8 reads ASCII alike.
    data = data.decode(encoding.replace("ascii", "utf-8"), errors="replace").encode()
    if b"\r" in data:
        data = _with_newlines(data)
    if declared := re.match(rb'"?sep=([,;|\t ])"?[,;\t]*(?=\n)', data):
        return _split(data[declared.end() :], declared[1].decode())
    if _LIST.match(data):
        data = _LIST.sub(lambda found: b",".join(filter(None, found.groups())), data)
    return _split(data, _separator(data))


def _with_newlines(data: bytes) -> bytes:
    text = np.frombuffer(data, np.uint8)
    if ((text[:-1] == RETURN) & (text[1:] != NEWLINE)).any():
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    # Twice as quick, for the usual Windows file.
    return data.replace(b"\r", b"")


def _separator(data: bytes) -> str:
    # Long lines are cut, so that the sample has both series of a file with a series per row.
    lines = islice(BytesIO(data), SAMPLE_LINES)
    text = b"\n".join(line.rstrip(b"\n")[:LONGEST_SAMPLE_LINE] for line in lines).decode(errors="ignore")
    present = [mark for mark in SEPARATORS if mark in text] or [","]
    if len(present) == 1:
        return present[0]
    return max(present, key=lambda mark: _score(_split(text.encode(), mark, whole=False)))


def _score(grid: Grid) -> tuple[float, ...]:
    """How much a grid looks like a table of numbers."""
    rows = np.flatnonzero(grid.filled)
    rows = rows[:: len(rows) // SCORED_ROWS + 1]
    counts, with_digits = [], 0
    for row in rows.tolist():
        shapes = [shape_of(cell) for cell in grid.row(row) if _DIGIT.search(cell)][:SCORED_CELLS]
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
    aligned = separator in (" ", "  ")
    if aligned:
        data, separator = _squeezed(data, len(separator))
    elif not separator.isascii():
        data, separator = data.replace(separator.encode(), b"\t"), "\t"
    text = np.frombuffer(data, np.uint8)
    is_cut = text == NEWLINE
    # Generous, as blank lines do not count; the exact check comes once the header is known.
    check_shape(rows=int(np.count_nonzero(is_cut)) - 3 * MAX_ROWS)
    is_cut |= text == ord(separator)
    hidden_newlines = None
    if _quotes_hide_cuts(data, separator):
        lengths = np.diff(_quotes(text, ord(separator), whole), prepend=0, append=len(text))
        inside = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
        is_cut &= ~inside
        hidden_newlines = np.flatnonzero(inside & (text == NEWLINE))
    cuts = np.flatnonzero(is_cut)
    ends = np.flatnonzero(text.take(cuts) == NEWLINE)
    lines = np.arange(1, len(ends) + 1, dtype=np.int32)
    if hidden_newlines is None:
        content = data.translate(None, b"\n" + separator.encode())
    else:
        content = text[~is_cut].tobytes()
        lines[1:] += np.searchsorted(hidden_newlines, cuts[ends[:-1]])
    # Each cell ends at its cut, less the cuts taken out before it.
    offsets = np.zeros(len(cuts) + 1, np.int32)
    np.subtract(cuts, np.arange(len(cuts), dtype=np.int32), out=offsets[1:], dtype=np.int32)
    del cuts
    raw = cells = packed(offsets, content)
    if not content.isascii() and any(space.encode() in content for space in WIDE_SPACES):
        cells = pc.utf8_trim(raw, PADDING + WIDE_SPACES)
    elif any(mark.encode() in content for mark in PADDING):
        cells = pc.ascii_trim(raw, PADDING)
    return Grid(
        raw, cells, np.concatenate([[0], ends + 1], dtype=np.int32), lines, " " if aligned else separator
    )


def _quotes_hide_cuts(data: bytes, separator: str) -> bool:
    """False if the quotes pair up between one cut and the next, which spares following them."""
    if b'"' not in data:
        return False
    skeleton = data.translate(None, bytes(set(range(256)) - {QUOTE, NEWLINE, ord(separator)}))
    return 2 * skeleton.count(b'""') != np.count_nonzero(np.frombuffer(skeleton, np.uint8) == QUOTE)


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
    opening = np.flatnonzero(opens[:-1])
    closing = opening + 1
    unclosed = places[-1:][opens[-1:]].tolist()
    ragged = ~np.isin(text[places[closing] + lengths[closing]], (separator, NEWLINE, SPACE))
    if ragged.any():
        line_of = np.flatnonzero(text == NEWLINE).searchsorted
        start, end = places[opening[ragged]], places[closing[ragged]]
        unclosed = start[line_of(start) != line_of(end)][:1].tolist() + unclosed
    if unclosed and whole:
        raise TableError("open_quote", line=int(np.count_nonzero(text[: unclosed[0]] == NEWLINE)) + 1)
    return np.column_stack([places[opening], places[closing]]).ravel()
