"""Your data: upload, paste or type a table, choose x and y, and move its points about."""

from dataclasses import replace

import numpy as np

from data import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Name, to_csv
from pages.own_data import multiple
from pages.own_data.edits import EXAMPLE, on_event, previewed
from ui.choices import FITTED
from ui.controls import Action, Button, Checks, Control, Grid, PointEditor
from ui.desk import OWN
from ui.figures import axis, flat
from ui.line_plots import data_title
from ui.link import Link, to_text
from ui.marks import Colour, Dots, Label, Line, Stems
from ui.stage import File, Layout, Lesson, Plot, Readout, Sheet, Stage
from ui.text import Field, Symbols, Text, Words, joined, number
from ui.worksheet import Worksheet, told

PREVIEW_ROWS = 100
LIMITS: dict[str, Field] = {"megabytes": MAX_BYTES >> 20, "rows": MAX_ROWS, "columns": MAX_COLUMNS}


def _columns(sheet: Worksheet) -> Sheet:
    keys = {name: str(index) for index, name in enumerate(sheet.table.columns)}

    def checks(key: str, offered: list[Name], ticked: list[Name]) -> Checks:
        options = [
            (keys[name], Text("own.column", number=name) if isinstance(name, int) else name)
            for name in offered
        ]
        return Checks(
            key,
            Text(f"own.choose_{key}"),
            options,
            [keys[name] for name in ticked],
            several=key == "more",
            resets=FITTED,
        )

    first, *more = sheet.xs
    spare = [name for name in keys if name not in (first, sheet.y)]
    blocks: list[Words | Control] = [checks("x", list(keys), [first]), checks("y", list(keys), [sheet.y])]
    blocks += [checks("more", spare, more)] if spare else []
    notes = [Symbols("<small>{note}</small>", note=told(note)) for note in sheet.table.notes]
    report = [told(sheet.table.report(sheet.xs, sheet.y))] if sheet.table.rows else []
    notes += [Symbols("<small>{note}</small>", note=Text("own.first_only"))] if more else []
    return Sheet("columns", Text("own.columns"), [*report, *blocks, *notes])


def _preview(sheet: Worksheet) -> Sheet:
    table, names = sheet.table, previewed(sheet)

    def text(name: Name, value: float) -> str:
        return (
            ""
            if np.isnan(value)
            else table.dates[name].text(value)
            if name in table.dates
            else to_text(value)
        )

    rows = [
        [text(name, table.column(name)[row]) for name in names]
        for row in range(min(table.rows, PREVIEW_ROWS))
    ]
    whole = table.rows <= PREVIEW_ROWS
    part = Text(
        "own.table_part", shown=len(rows), rows=table.rows, some=len(names), columns=len(table.columns)
    )
    title = Text("own.table") if whole and len(names) == len(table.columns) else part
    blanks = [[""] * len(names)] * (2 * whole)
    return Sheet("table", title, [Grid("cells", Text("own.cells"), list(map(str, names)), rows + blanks)])


def _scatter(sheet: Worksheet, offline: bool) -> Stage:
    (x_ends, y_ends), dataset = sheet.window, sheet.line
    figure = flat(axis(sheet.label(sheet.xs[0]), x_ends), axis(sheet.label(sheet.y), y_ends))
    layout = Layout(["columns points", "table points"], columns=[1, 2], rows=[1, 1.3])
    if dataset is None:
        problem = sheet.problem or ""
        hint = [Label(1, 5, colour=Colour.MUTED, label=Text("own.click_to_add"))]
        empty = Plot("points", Text("own.points"), figure, hint, problem, editor=PointEditor([], [], []))
        panel: Plot | Sheet = Sheet("points", "", [problem], large=True) if len(sheet.rows) else empty
        return Stage([], [panel], layout, joined(problem).toned("warn"))

    best, x, y = dataset.best, dataset.x[dataset.drawn], dataset.y[dataset.drawn]
    line = Line(x_ends, best.predict(x_ends), colour=Colour.OPTIMUM, label=Text("plots.best_line"))
    fit: dict[str, Field] = {"w": best.w, "b": best.b, "rows": len(dataset.y)}
    verdict = joined(Text("own.ready"), told(sheet.table.report(sheet.xs, sheet.y))).toned("good")
    if offline:
        verdict = Text("own.saved", **fit)
    elif sheet.table is EXAMPLE.table:
        verdict = Text("own.example", **LIMITS)
    elif not best.unique:
        verdict = Text("plots.one_point" if len(dataset.y) == 1 else "plots.constant_x").toned("warn")
    marks = [
        Stems(x, y, line=line, colour=Colour.OPTIMUM, opacity=0.4),
        line,
        Dots(x, y, colour=Colour.DATA, size=6 if len(x) < 60 else 3.2, opacity=0.85),
    ]
    editor = PointEditor(x, y, sheet.rows[dataset.drawn])
    return Stage(
        [],
        [
            Plot(
                "points",
                data_title(dataset, Text("own.points")),
                figure,
                marks,
                Text("own.described", **fit),
                editor=editor,
            )
        ],
        layout,
        verdict,
        readouts=[
            Readout(Text("own.examples"), number(len(dataset.y), "d")),
            Readout(Text("own.best_line"), Symbols("f(x) = {w:6}x {b:+6}", **fit), 2),
            Readout(Text("stage.cost"), number(best.cost)),
        ],
    )


def _table_file(sheet: Worksheet) -> File:
    table = sheet.table
    columns = [
        table.dates[name].moments(table.column(name)) if name in table.dates else table.column(name)
        for name in table.columns
    ]
    return File("slopewalk-table.csv", to_csv(table.columns, columns))


def build(link: Link) -> Stage:
    desk = link.desk
    sheet = desk.sheet or EXAMPLE
    link.notices += [Text("own.unchanged", reason=message) for message in desk.messages]
    desk.messages.clear()

    too_large = Text("own.unchanged", reason=Text("own.too_large", **LIMITS))
    actions: list[Control] = [
        Action(
            "upload", Text("own.upload"), "file", Text("own.limits", **LIMITS), MAX_BYTES, too_large, FITTED
        ),
        Action("paste", Text("own.paste"), "text", Text("own.paste"), MAX_BYTES, too_large, FITTED),
        Action("blank", Text("own.blank")),
        *([Action("undo", Text("own.undo"))] if desk.earlier else []),
        *([Button("use", Text("own.use"), {"data": OWN}, page="")] if desk.dataset else []),
    ]
    if sheet.multiple:
        stage = multiple.build(link, sheet.multiple, [sheet.label(name) for name in sheet.xs])
    else:
        stage = _scatter(sheet, link.offline)
    if link.offline:  # a saved view holds what is plotted, and none of the table behind it
        areas, (_, *columns) = [row.split(" ", 1)[1] for row in stage.layout.areas], stage.layout.columns
        return replace(stage, layout=Layout(areas, columns, stage.layout.rows))
    return replace(
        stage,
        controls=[*actions, *stage.controls],
        panels=[_columns(sheet), _preview(sheet), *stage.panels],
        downloads={"table": lambda: _table_file(sheet), **stage.downloads},
    )


LESSON = Lesson("own", "data", build, on_event=on_event)
