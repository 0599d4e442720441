"""What each of the visitor's events does to their worksheet. One that fails changes nothing."""

import base64
from collections.abc import Callable, Mapping
from threading import Lock
from typing import Any

import numpy as np

from data import Name, Table, TableError, parse_cell, read_table
from ui.desk import Desk
from ui.worksheet import Worksheet, told

Event = Mapping[str, Any]
EXAMPLE = Worksheet.of(Table.of(["x", "y"], [np.arange(1.0, 9), [2.4, 2.9, 4.3, 4.4, 5.9, 6.1, 7.6, 7.9]]))
PREVIEW_COLUMNS = 8
UNDO_STEPS, UNDO_CELLS = 30, 4_000_000
_READING = Lock()  # one file at a time: reading takes many times a file's size in memory


def previewed(sheet: Worksheet) -> list[Name]:
    """The columns of the preview: the chosen ones and as many others as fit, in the table's order."""
    wanted = list(dict.fromkeys([sheet.y, *sheet.xs, *sheet.table.columns]))[:PREVIEW_COLUMNS]
    return [name for name in sheet.table.columns if name in wanted]


def _read(sheet: Worksheet, event: Event) -> Worksheet:
    with _READING:
        return Worksheet.of(read_table(base64.b64decode(event["content"])))


def _ticked(sheet: Worksheet, event: Event) -> list[Name]:
    return [name for index, name in enumerate(sheet.table.columns) if str(index) in event["ticked"]]


def _choose_x(sheet: Worksheet, event: Event) -> Worksheet:
    return Worksheet(sheet.table, _ticked(sheet, event)[:1] or sheet.xs, sheet.y)


def _choose_more(sheet: Worksheet, event: Event) -> Worksheet:
    return Worksheet(sheet.table, list(dict.fromkeys([sheet.xs[0], *_ticked(sheet, event)])), sheet.y)


def _choose_y(sheet: Worksheet, event: Event) -> Worksheet:
    y = next(iter(_ticked(sheet, event)), sheet.y)
    # Choosing x's column as y swaps the two.
    return Worksheet(sheet.table, [name for name in sheet.xs if name != y] or [sheet.y], y)


def _type(sheet: Worksheet, event: Event) -> Worksheet:
    name, table = previewed(sheet)[event["column"]], sheet.table
    value = parse_cell(event["text"], table.dates.get(name))
    while table.rows <= min(event["row"], sheet.table.rows + 1):
        table = table.with_row({})
    return sheet.edited(table.with_cells(event["row"], {name: value}))


def _point(sheet: Worksheet, event: Event) -> dict[Name, float]:
    return {sheet.xs[0]: event["x"], sheet.y: event["y"]}


EDITS: dict[str, Callable[[Worksheet, Event], Worksheet]] = {
    "upload": _read,
    "paste": _read,
    "blank": lambda sheet, event: Worksheet(Table.of(["x", "y"], [[], []]), ["x"], "y"),
    "x": _choose_x,
    "more": _choose_more,
    "y": _choose_y,
    "cells": _type,
    "add": lambda sheet, event: sheet.edited(sheet.table.with_row(_point(sheet, event))),
    "move": lambda sheet, event: sheet.edited(sheet.table.with_cells(event["row"], _point(sheet, event))),
    "remove": lambda sheet, event: sheet.edited(sheet.table.without_row(event["row"])),
}


def on_event(desk: Desk, event: Event) -> None:
    if event["name"] == "undo":
        desk.sheet = desk.earlier.pop() if desk.earlier else desk.sheet
        return
    before = desk.sheet or EXAMPLE
    try:
        desk.sheet = EDITS[event["name"]](before, event)
    except TableError as error:
        desk.messages.append(told(error))
        return
    if not desk.dragging:  # a whole drag is one step to undo
        # Without what was computed from it, which is several times its size.
        desk.earlier.append(Worksheet(before.table, before.xs, before.y, before.held_window))
        largest = max(sheet.table.rows * len(sheet.table.columns) for sheet in desk.earlier)
        del desk.earlier[: -int(np.clip(UNDO_CELLS // (largest + 1), 1, UNDO_STEPS))]
    desk.dragging = bool(event.get("held"))
