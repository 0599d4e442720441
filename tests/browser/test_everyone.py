"""Keyboards, screen readers, phones, and browsers without WebGL."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.driver import settle, spot
from tests.browser.looks import CLIPPED, each_page, overlays, panel, query, verdict

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run(".sw", {resultTypes: ["violations"]})).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html.slice(0, 90)}`))"""
NO_WEBGL = """const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  return kind.includes("webgl") ? null : getContext.call(this, kind, options);
};"""


@pytest.mark.parametrize("settings", ["theme=light", "theme=dark&lang=zh"])
def test_axe_finds_no_serious_violation(open_page, unavailable, settings):
    if not AXE.exists():
        unavailable("axe-core is not installed; run `npm ci`")
    page = open_page(f"/data?{settings}")
    page.add_script_tag(path=AXE)
    assert [(path, fault) for path in each_page(page) for fault in page.evaluate(SERIOUS)] == []


def test_descriptions_follow_the_sliders(open_page):
    page = open_page()
    page.get_by_role("slider", name="Step").press("Home")
    expect(page.get_by_role("img", name="Contour map")).to_have_accessible_name(
        "Contour map of the cost. The path starts at w = −710, b = 310 and at step 0 is at w = −710, b = 310."
    )


def test_the_keyboard_alone_reaches_starts_and_turns_the_bowl(open_page):
    page = open_page("/convexity")
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('.sw-handle, .sw-plot > canvas')"):
            page.keyboard.press("ArrowLeft")
            settle(page)
    assert set(query(page)) == {"w0", "b0", "w1", "b1", "view"}


def test_without_webgl_the_bowl_says_so_and_the_rest_works(open_page):
    page = open_page(script=NO_WEBGL)
    expect(panel(page, "bowl").locator(".sw-no-webgl")).to_contain_text("needs WebGL")
    before = overlays(page)
    page.get_by_role("slider", name="Learning rate").press("End")
    expect(page.get_by_role("status")).to_contain_text("Diverged")
    assert sum(old != new for old, new in zip(before, overlays(page), strict=True)) == 4


def test_every_page_works_by_touch_on_a_phone(open_page):
    page = open_page("/data", viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    for path in each_page(page):
        assert [
            part
            for part in page.evaluate(CLIPPED)
            if not part.startswith("sw:") and "sw-has-prose" not in part
        ] == [], path
        assert page.locator(".sw").evaluate("root => root.scrollWidth") == 390, path
        if page.get_by_role("slider").count():
            before = verdict(page)
            page.touchscreen.tap(*spot(page.get_by_role("slider").first, 0.93))
            expect(page.get_by_role("status")).not_to_have_text(before)
    page.get_by_role("link", name="Playground", exact=True).tap()
    settle(page)
    panel(page, "map").tap()
    settle(page)
    assert set(query(page)) == {"w0", "b0"}
