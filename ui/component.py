"""The stage as a Streamlit component: requests come in as triggers, packets go out as data."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from ui import assets
from ui.answer import answer
from ui.catalogue import language_of
from ui.classroom import invitation
from ui.desk import Desk
from ui.stage import Lesson

# Inline code is sent again with every packet, so it only fetches the player.
_LOADER = """export default function (component) {
  import(new URL("%sstreamlit.js", location.href)).then((player) => player.receive(component));
}
"""


def _remember_request() -> None:
    st.session_state.request = st.session_state.stage.request


@st.cache_resource(max_entries=1, show_spinner=False)
def _component() -> Any:
    return st.components.v2.component("slopewalk_stage", js=_LOADER % assets.folder(), isolate_styles=False)


def classroom() -> dict[str, str] | None:
    return invitation(st.get_option("server.port"), st.get_option("server.baseUrlPath"))


def show(course: Sequence[Lesson], lesson: Lesson) -> None:
    request = st.session_state.pop("request", None)
    if not request or request["page"] != lesson.path:
        # A first visit, a page switch or a reconnection: the URL says what to show.
        request = {"query": st.query_params.to_dict()}
    desk = st.session_state.setdefault("desk", Desk())
    packet = answer(course, lesson, request, desk, language_of(st.context.locale), classroom())
    _component()(key="stage", data=packet, on_request_change=_remember_request)
