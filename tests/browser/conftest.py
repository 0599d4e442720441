import os

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.driver import SCREEN, find_chrome, launch_chrome, serve, visit


def skip_or_fail(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def unavailable():
    """Call it when a tool is missing: a skip that says so, or under CI a failure."""
    return skip_or_fail


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    if not find_chrome():
        skip_or_fail("no Chrome or Chromium found; install one, or set CHROME to its path")
    return launch_chrome(playwright)


@pytest.fixture(scope="session")
def app():
    with serve() as server:
        yield server.url


@pytest.fixture
def open_page(browser, app):
    """Opens a path of the app, or a whole URL. The test fails on a script error or an outside request."""
    contexts, faults = [], []

    def open_it(address="/", *, script="", **options):
        contexts.append(browser.new_context(**{"viewport": SCREEN} | options))
        page = contexts[-1].new_page()
        page.add_init_script(script)
        page.on("pageerror", lambda error: faults.append(error.stack))
        local = ("http://127.0.0.1:", "file:", "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
        visit(page, app + address if address.startswith("/") else address)
        return page

    yield open_it
    for context in contexts:
        context.close()
    assert faults == []
