"""Slopewalk: `streamlit run app.py`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from pages import COURSE
from ui import assets, component
from ui.catalogue import LANGUAGES, catalogue, language_of
from ui.classroom import announce
from ui.link import Link
from ui.render import render
from ui.routes import EarlyStart, routes


def _route_only() -> None:
    """The stage is mounted outside the pages, so that it and its WebGL context outlive a page switch."""


def main() -> None:
    words = catalogue(language_of(st.query_params.get("lang") or st.context.locale))
    pages = [
        st.Page(
            _route_only,
            title=words[f"{lesson.name}.title"],
            url_path=lesson.path or lesson.name,
            default=not lesson.path,
        )
        for lesson in COURSE
    ]
    component.show(COURSE, COURSE[pages.index(st.navigation(pages, position="hidden"))])


@asynccontextmanager
async def _start_up(_: object) -> AsyncIterator[None]:
    if invitation := component.classroom():
        announce(invitation["address"])
    # A class arrives all at once, so its first view is built before it does.
    assets.compressed()
    for language in LANGUAGES:
        render(COURSE, COURSE[0], Link(), language)
    yield


app = st.App(
    main,
    routes=routes(COURSE, st.get_option("server.baseUrlPath")),
    middleware=[Middleware(EarlyStart)],
    lifespan=_start_up,
)
