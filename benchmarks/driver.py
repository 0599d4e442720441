"""Starts the app on loopback and drives it in a real browser, for tests, benchmarks and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Locator, Page, Playwright, sync_playwright

ROOT = Path(__file__).parent.parent
STOCK = ROOT / "benchmarks" / "stock_app.py"
SCREEN = {"width": 1366, "height": 768}
CHROMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
FLAGS = ("--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync")
SETTLED = """() => {
  const root = document.querySelector(".sw:not(.sw-waiting)");
  const drawn = root && [...root.querySelectorAll(".sw-backdrop")].every((graph) => graph._fullLayout);
  return drawn && root.querySelector(".sw-verdict").ariaBusy === "false";
}"""


class Server(NamedTuple):
    url: str
    port: int
    pid: int


def find_chrome() -> str | None:
    return next(filter(None, map(shutil.which, (os.environ.get("CHROME", "chromium"), *CHROMES))), None)


def streamlit_run(script: Path = ROOT / "app.py") -> list[str]:
    return [sys.executable, "-m", "streamlit", "run", str(script)]


@contextmanager
def serve(command: Sequence[str] = (), *, port: int = 0, cwd: Path = ROOT) -> Iterator[Server]:
    if not port:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    arguments = [*(command or streamlit_run()), f"--server.port={port}", "--server.headless=true"]
    process = subprocess.Popen(arguments, cwd=cwd, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 90
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{arguments} did not start")
            time.sleep(0.1)
        yield Server(f"http://127.0.0.1:{port}", port, process.pid)
    finally:
        process.kill()
        process.wait()


def launch_chrome(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find_chrome(), args=FLAGS)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch_chrome(playwright)


def settle(page: Page) -> None:
    """Wait until every request is answered and every plot is drawn."""
    page.wait_for_function(SETTLED, timeout=60_000)


def visit(page: Page, url: str) -> None:
    page.goto(url)
    settle(page)


def spot(target: Locator, across: float = 0.5, down: float = 0.5) -> tuple[float, float]:
    """The screen position of a point given as shares of an element's width and height."""
    box = target.bounding_box()
    assert box is not None
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def hold(page: Page, slider: Locator, share: float) -> None:
    """Drag a slider to a share of its track, and keep the button down."""
    page.mouse.move(*spot(slider))
    page.mouse.down()
    page.mouse.move(*spot(slider, share), steps=4)
