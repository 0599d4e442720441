"""Answers the player's requests. It calls no Streamlit API, so tests and benchmarks call it directly."""

from collections.abc import Mapping, Sequence
from typing import Any

from ui.desk import Desk
from ui.encode import pack
from ui.export import view_page
from ui.link import Link
from ui.render import render
from ui.stage import File, Lesson

# Bounds on what one link can put in the cache's keys. Real links are far below both.
MOST_SETTINGS = 40
LONGEST_SETTING = 2000


def _settings(query: Mapping[str, Any]) -> dict[str, str]:
    return {name[:40]: str(value)[:LONGEST_SETTING] for name, value in list(query.items())[:MOST_SETTINGS]}


def answer(
    course: Sequence[Lesson],
    lesson: Lesson,
    request: Mapping[str, Any],
    desk: Desk,
) -> bytes:
    """The packet for `request`, without the blobs that the player says it has."""
    # The player repeats a request that seems lost; its edits must not be made twice.
    if lesson.on_event and request.get("events") and request["id"] != desk.last_request:
        desk.last_request = request["id"]
        for event in request["events"]:
            lesson.on_event(desk, event)
    query = _settings(request["query"])
    previous = _settings(request["previous"]) if "previous" in request else None

    def link() -> Link:
        return Link(query, previous, bool(request.get("draft")), desk, desk.dataset is not None)

    rendered = render(course, lesson, link(), desk.language)
    have = set(request.get("have", ()))
    blobs = {name: blob for name, blob in rendered.blobs.items() if name not in have}
    header = rendered.header | {
        "asked": query,
        "uses": list(rendered.blobs),
        "classroom": desk.classroom,
        "desk": desk.key,
    }
    if wanted := request.get("download"):
        if wanted == "view":
            file = File(f"slopewalk-{lesson.name}.html", view_page(query, rendered))
        else:
            file = lesson.build(link()).downloads[wanted]()
        header["file"], blobs["file"] = file
    return pack(header, blobs)
