"""Slopewalk: `streamlit run app.py`."""

import streamlit as st

from pages import COURSE
from ui import assets, component
from ui.catalogue import catalogue, language_of


def _route_only() -> None:
    """The stage is mounted outside the pages, so that it and its WebGL context outlive a page switch."""


def main() -> None:
    words = catalogue(language_of(st.query_params.get("lang") or st.context.locale))
    routes = [
        st.Page(
            _route_only,
            title=words[f"{lesson.name}.title"],
            url_path=lesson.path or lesson.name,
            default=not lesson.path,
        )
        for lesson in COURSE
    ]
    component.show(COURSE, COURSE[routes.index(st.navigation(routes, position="hidden"))])


app = st.App(main, routes=[assets.route(st.get_option("server.baseUrlPath"))])
