"""The stage as a Streamlit component. A run of the script delivers a page's first packet."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from ui import assets
from ui.answer import answer
from ui.catalogue import language_of
from ui.classroom import invitation
from ui.desk import open_desk
from ui.stage import Lesson

# Inline code is sent again with every packet, so it only fetches the player.
_LOADER = """export default function (component) {
  import(new URL("%sstreamlit.js", location.href)).then((player) => player.receive(component));
}
"""


@st.cache_resource(max_entries=1, show_spinner=False)
def _component() -> Any:
    return st.components.v2.component("slopewalk_stage", js=_LOADER % assets.folder(), isolate_styles=False)


def classroom() -> dict[str, str] | None:
    return invitation(st.get_option("server.port"), st.get_option("server.baseUrlPath"))


def show(course: Sequence[Lesson], lesson: Lesson) -> None:
    if "desk" not in st.session_state:
        st.session_state.desk = open_desk(language_of(st.context.locale), classroom())
    packet = answer(course, lesson, {"query": st.query_params.to_dict()}, st.session_state.desk)
    # The player pulls "rejoin" when the server no longer knows its desk; the rerun is all it needs.
    _component()(key="stage", data=packet, on_rejoin_change=lambda: None)
