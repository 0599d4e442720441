"""What a visitor feels: first picture, page switch, sliders, handles and changes that need Python."""

import math
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.driver import ROOT, SCREEN, STOCK, chromium, serve, settle, spot, streamlit_run, visit
from benchmarks.report import Row, against, print_table
from data import to_csv
from pages import COURSE
from ui.export import export

SECONDS = 2


def probed(browser: Browser) -> Page:
    page = browser.new_page(viewport=SCREEN)
    page.add_init_script(path=ROOT / "benchmarks" / "probes.js")
    return page


def first_pictures(browser: Browser, url: str, repeats: int = 5) -> tuple[float, float]:
    """Milliseconds to the first picture with a cold and with a warm browser cache."""
    times = []
    for _ in range(repeats):
        page = probed(browser)
        times.append([page.goto(url) and page.evaluate("probe.firstPicture") for _ in range(2)])
        page.context.close()
        time.sleep(1)  # a closing tab would take a core from the next one
    cold, warm = map(median, zip(*times, strict=True))
    return cold, warm


def stock_change(page: Page, first_radio: int) -> float:
    click = "i => probe.stockChange(() => document.querySelectorAll('input[type=radio]')[i].click())"
    times = []
    for offset in (2, 0, 2, 0, 1, 0):
        times.append(page.evaluate(click, first_radio + offset))
        page.wait_for_timeout(300)
    return median(times)


def slider_rates(page: Page, where: str, display: float) -> Iterator[Row]:
    for slider in page.locator("input[type=range]").all():
        rate = slider.evaluate("(input, seconds) => probe.sliderRate(input, seconds)", SECONDS)
        yield against(f"{where}: {slider.get_attribute('aria-label')}", rate, display, "/s")
        settle(page)
    if page.locator(".sw-icon-play").count():
        page.click(".sw-icon-reset")
        page.click(".sw-icon-play")
        yield against(f"{where}: playing", page.evaluate(f"probe.repaintRate({SECONDS})"), display, "/s")
        page.click(".sw-icon-reset")


def drag_rate(page: Page, start: tuple[float, float]) -> float:
    """New stages drawn per second while the pointer circles with the button down."""
    page.mouse.move(*start)
    page.mouse.down()
    page.evaluate("seconds => { window.dragged = probe.repaintRate(seconds) }", SECONDS)
    began = time.monotonic()
    while (elapsed := time.monotonic() - began) < SECONDS:
        page.mouse.move(start[0] + 15 * math.sin(5 * elapsed), start[1] + 15 - 15 * math.cos(5 * elapsed))
    rate = page.evaluate("dragged")
    page.mouse.up()
    settle(page)
    return rate


def choice_times(page: Page) -> Iterator[tuple[str, float]]:
    pick = """(select, index) => probe.stageChange(() => {
      select.selectedIndex = index;
      select.dispatchEvent(new Event("change"));
    })"""
    for name in page.locator("select").evaluate_all("all => all.map((select) => select.ariaLabel)"):
        select = page.locator(f'select[aria-label="{name}"]')
        first, count = select.evaluate("select => [select.selectedIndex, select.length]")
        times = []
        for step in range(1, count + 1):
            times.append(select.evaluate(pick, (first + step) % count))
            settle(page)
        yield name, median(times)


def own_data(page: Page, display: float, stock_change_time: float) -> Iterator[Row]:
    for rows in (50, 999_000):
        x, noise = np.random.default_rng(rows).normal(size=(2, rows))
        page.locator(".sw nav a").last.click()
        settle(page)
        with TemporaryDirectory() as folder:
            path = Path(folder) / "table.csv"
            path.write_bytes(to_csv(["x", "y"], [x.round(5), (x + noise).round(5)]))
            began = time.monotonic()
            page.locator("input[type=file]").set_input_files(path)
            page.locator(".sw-readout-value").first.get_by_text(f"{rows:,}", exact=True).wait_for()
        yield against(
            f"{rows:,} own rows: upload to picture",
            1000 * (time.monotonic() - began),
            stock_change_time,
            "ms",
        )
        point = spot(page.locator(".sw-plot"), 0.2, 0.1)
        page.mouse.click(*point)
        settle(page)
        yield against(
            f"{rows:,} own rows: dragging a point", drag_rate(page, point), 1000 / stock_change_time, "/s"
        )
        page.locator(".sw-choices > .sw-button").click()
        settle(page)
        yield next(slider_rates(page, f"{rows:,} own rows", display))


def measure() -> Iterator[Row]:
    with chromium() as browser:
        with serve(streamlit_run(STOCK)) as stock:
            first_pictures(browser, stock.url, 1)  # both servers are timed with their imports done
            stock_cold, stock_warm = first_pictures(browser, stock.url)
            page = probed(browser)
            page.goto(stock.url)
            page.evaluate("probe.firstPicture")
            stock_data = stock_change(page, 0)
            page.context.close()
        with serve() as app:
            first_pictures(browser, app.url, 1)
            cold, warm = first_pictures(browser, app.url)
            yield against("First picture, cold cache", cold, stock_cold, "ms")
            yield against("First picture, warm cache", warm, stock_warm, "ms")
            page = probed(browser)
            display = page.goto("about:blank") or page.evaluate("probe.displayRate()")
            visit(page, f"{app.url}/{COURSE[-1].path}")
            for index, lesson in enumerate(COURSE):
                where = f"/{lesson.path}"
                switch = "i => probe.stageChange(() => document.querySelectorAll('.sw nav a')[i].click())"
                yield against(f"{where}: page switch", page.evaluate(switch, index), stock_warm, "ms")
                settle(page)
                for name, milliseconds in choice_times(page):
                    yield against(f"{where}: choosing {name}", milliseconds, stock_data, "ms")
                if page.locator(".sw-handle").count():
                    rate = drag_rate(page, spot(page.locator(".sw-handle").last))
                    yield against(f"{where}: dragging a start", rate, 1000 / stock_data, "/s")
                yield from slider_rates(page, where, display)
            yield from own_data(page, display, stock_data)
            page.context.close()
        with TemporaryDirectory() as folder:
            index_page = export(COURSE, Path(folder), "en")[0].as_uri()
            yield against("Export: first picture", first_pictures(browser, index_page)[0], stock_cold, "ms")
            page = probed(browser)
            visit(page, index_page)
            yield from slider_rates(page, "Export", display)


if __name__ == "__main__":
    print_table(measure())
