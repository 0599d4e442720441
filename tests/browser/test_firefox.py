import shutil

import pytest

from benchmarks.driver import SCREEN, hold, settle, visit
from tests.browser.looks import CLIPPED, choose, each_page, overlays, verdict


@pytest.fixture
def firefox(playwright, unavailable):
    path = shutil.which("firefox") or shutil.which("firefox-esr")
    if not path:
        unavailable("no Firefox found")
    # This channel drives an ordinary Firefox, over WebDriver BiDi.
    running = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    yield running
    running.close()


def test_the_course_works_in_firefox(firefox, app):
    # Firefox cannot emulate these preferences, and Playwright sets them unless told not to.
    unset = dict.fromkeys(["color_scheme", "reduced_motion", "forced_colors", "contrast"], "null")
    page, errors = firefox.new_page(viewport=SCREEN, **unset), []
    page.on("pageerror", errors.append)
    visit(page, app)
    choose(page, "Data", "iris")
    before = overlays(page)
    hold(page, page.get_by_role("slider", name="Learning rate"), 0.95)
    settle(page)
    assert verdict(page).startswith("Diverged")
    assert overlays(page)[1:] != before[1:]
    page.mouse.up()
    assert [(path, part) for path in each_page(page) for part in page.evaluate(CLIPPED)] == []
    assert errors == []
