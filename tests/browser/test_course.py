import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.driver import settle, visit
from pages import COURSE
from tests.browser.looks import CLIPPED, each_page, enter, overlays, query, verdict


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_page_fits_the_screen_and_every_slider_is_live(open_page, language):
    page, requests = open_page(f"/data?lang={language}"), []
    page.on("request", lambda request: request.method == "POST" and requests.append(request.url))
    for path in each_page(page):
        assert page.evaluate(CLIPPED) == [], path
        for slider in page.get_by_role("slider").all():
            before = overlays(page)
            slider.press("Home" if int(slider.input_value()) else "End")
            page.wait_for_timeout(100)
            assert overlays(page) != before, path
            assert not re.search(r"NaN|undefined|\{\w+", page.locator(".sw").inner_text()), path
            slider.press("PageUp")
    assert requests == []


def test_predict_then_see_and_the_way_back(open_page):
    page = open_page("/regression")
    page.get_by_role("button", name="Next", exact=True).click()
    page.get_by_role("button", name="About 950").click()
    expect(page.locator(".sw-why")).to_contain_text("Not quite. 0.1345 × 5,000 + 71.27 ≈ 743.9")
    expect(page.get_by_role("status")).to_contain_text("5,000 sq ft: 743.9")
    page.get_by_role("link", name="Cost →").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("How wrong is a line?")
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("5,000 sq ft: 743.9")


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080), (1024, 768)])
def test_the_clicker_walks_the_whole_lecture_on_a_projector(open_page, size):
    page = open_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    type_size = "parseFloat(getComputedStyle(document.querySelector('.sw')).fontSize)"
    before = page.evaluate(type_size)
    page.keyboard.press("p")
    assert page.evaluate(type_size) > 1.1 * before
    clipped = []
    for lesson in COURSE:
        for scene, question in enumerate(lesson.questions, 1):
            for settings in (question.setup, {**question.show, "reveal": "1"}):
                page.keyboard.press("PageDown")
                settle(page)
                assert query(page) == {**settings, "scene": str(scene), "present": "1"}
                assert not page.locator(".sw-prose").is_visible()
                clipped += [(lesson.name, scene, part) for part in page.evaluate(CLIPPED)]
    assert clipped == []
    page.keyboard.press("PageUp")
    assert "reveal" not in query(page)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Play or pause")


def test_every_link_of_the_teaching_plan_opens(open_page, app):
    plan = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    page, links = open_page("/regression"), re.findall(r"\(http://localhost:8501(.*?)\)", plan)
    assert len(links) >= 25
    for link in links:
        visit(page, app + link)
        assert (page.locator(".sw-notice").count(), bool(verdict(page))) == (0, True), link


def test_a_typed_landscape_goes_into_the_link_and_outlasts_a_mistake(open_page):
    page = open_page("/convexity")
    enter(page, "J(w, b)", "ｓｉｎ（３ｘ）+ x^2 + y**2")
    good = verdict(page), query(page)
    assert list(good[1]) == ["formula"]
    enter(page, "J(w, b)", "sin(3w) + <b>")
    expect(page.locator(".sw-notice mark")).to_have_text("<")
    expect(page.get_by_role("textbox", name="J(w, b)")).to_have_value("sin(3w) + <b>")
    assert (verdict(page), query(page)) == good
