"""Pages that need no server: the same player, with the stages it can be asked for built in."""

import base64
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from zlib import compress

from ui.assets import PLOTLY, assets
from ui.catalogue import language_of
from ui.controls import Button
from ui.encode import pack
from ui.link import Link
from ui.render import Rendered, render
from ui.stage import Lesson

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Slopewalk</title>
<link rel="icon" href="data:,">
<style>{styles}</style>
<script type="importmap">{modules}</script>
<script id="stages" type="application/octet-stream">{stages}</script>
{plotly}
<script type="module">import "slopewalk/offline.js";</script>
</html>
"""


@cache
def _module_map() -> str:
    """Browsers refuse to import modules from disk, but accept the same modules as data URLs."""
    modules = {
        f"slopewalk/{name}": "data:text/javascript;base64,"
        + base64.b64encode(re.sub(rb'from "\./', b'from "slopewalk/', source)).decode()
        for name, source in assets().items()
        if name.endswith(".js") and name != PLOTLY
    }
    return json.dumps({"imports": modules})


def _page(views: Sequence[tuple[Mapping[str, str], Rendered]], pages: Sequence[str], plotly: str) -> bytes:
    header = {"pages": pages, "views": [view.header | {"asked": query} for query, view in views]}
    blobs = {name: blob for _, view in views for name, blob in view.blobs.items()}
    stages = base64.b64encode(compress(pack(header, blobs), 1)).decode()
    styles = assets()["player.css"].decode()
    return _PAGE.format(styles=styles, modules=_module_map(), stages=stages, plotly=plotly).encode()


def view_page(course: Sequence[Lesson], lesson: Lesson, link: Link, language: str) -> bytes:
    """One self-contained file that opens on this view, and also holds the lesson's questions and tabs."""
    language = language_of(link.query.get("lang") or language)
    views = [(link.query, render(course, lesson, link, language))]
    if lesson.on_event is None:
        views += _views(course, lesson, language)
    return _page(views, [], f"<script>{assets()[PLOTLY].decode()}</script>")


def _views(
    course: Sequence[Lesson], lesson: Lesson, language: str
) -> list[tuple[Mapping[str, str], Rendered]]:
    return [(query, render(course, lesson, Link(query), language)) for query in _reachable(lesson)]


def _reachable(lesson: Lesson) -> Iterator[Mapping[str, str]]:
    """The opening view, and every view that a question or a preset moves to."""
    yield {}
    for question in lesson.questions:
        yield from (question.setup, question.show)
    for control in lesson.build(Link()).controls:
        if isinstance(control, Button) and control.page == lesson.path:
            yield {name: str(value) for name, value in control.sets.items()}


def export(course: Sequence[Lesson], folder: Path, language: str) -> list[Path]:
    """Write the course as static pages. A page that only works with Python behind it is left out."""
    lessons = tuple(lesson for lesson in course if lesson.on_event is None)
    paths = [lesson.path for lesson in lessons]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / PLOTLY).write_bytes(assets()[PLOTLY])
    written = []
    for lesson in lessons:
        views = _views(lessons, lesson, language)
        written.append(folder / f"{lesson.path or 'index'}.html")
        written[-1].write_bytes(_page(views, paths, f'<script src="{PLOTLY}"></script>'))
    return written
