"""The course in an ordinary Firefox, driven over WebDriver BiDi: Playwright needs a build of its own."""

import itertools
import json
import shutil
import subprocess
import time

import pytest
from websockets.sync.client import connect

from benchmarks.driver import SCREEN, SETTLED
from pages import COURSE
from tests.browser.looks import CLIPPED

MARKS = "[...document.querySelectorAll('.sw-plot > canvas')].map((canvas) => canvas.toDataURL())"


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids, self.errors = socket, itertools.count(), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.tab = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("browsingContext.setViewport", context=self.tab, viewport=SCREEN)

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while "id" not in (message := json.loads(self.socket.recv(timeout=90))):
            if message["params"].get("type") == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        return message["result"]

    def evaluate(self, script):
        expression = f"JSON.stringify(({script}) ?? null)"
        answer = self.ask(
            "script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=False
        )
        return json.loads(answer["result"]["value"])

    def settle(self):
        for _ in range(300):
            time.sleep(0.2)
            if self.evaluate(f"({SETTLED})()"):
                return
        raise TimeoutError(self.errors)

    def hold(self, selector, share):
        box = self.evaluate(f"document.querySelector('{selector}').getBoundingClientRect()")
        start, end = (
            {
                "type": "pointerMove",
                "x": int(box["x"] + part * box["width"]),
                "y": int(box["y"] + box["height"] / 2),
            }
            for part in (0.5, share)
        )
        mouse = {
            "type": "pointer",
            "id": "mouse",
            "actions": [start, {"type": "pointerDown", "button": 0}, end],
        }
        self.ask("input.performActions", context=self.tab, actions=[mouse])
        self.settle()

    def release(self):
        self.ask("input.releaseActions", context=self.tab)
        self.settle()


@pytest.fixture
def firefox(unavailable, tmp_path):
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    if not program:
        unavailable("no Firefox found")
    command = [program, "--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", max_size=None, proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_the_course_works_in_firefox(firefox, app):
    firefox.ask("browsingContext.navigate", context=firefox.tab, url=f"{app}/?lang=en", wait="complete")
    firefox.settle()
    for selector, share in ((".sw-handle", 4), ("input[type=range]", 0.95)):
        before = firefox.evaluate(MARKS)
        firefox.hold(selector, share)
        assert all(old != new for old, new in zip(before[1:], firefox.evaluate(MARKS)[1:], strict=True))
        firefox.release()
    assert firefox.evaluate("document.querySelector('[role=status]').textContent").startswith("Diverged")
    for index, lesson in enumerate(COURSE):
        firefox.evaluate(f"document.querySelectorAll('.sw nav a')[{index}].click()")
        firefox.settle()
        assert firefox.evaluate(f"[location.pathname, ({CLIPPED})()]") == [f"/{lesson.path}", []]
    assert firefox.errors == []
