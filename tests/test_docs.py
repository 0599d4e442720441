"""The documentation's examples run, and its links keep opening."""

import re
import tomllib
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest

from data.bundled import houses
from pages import COURSE
from tests.stages import LESSONS, View, parts
from ui.catalogue import catalogue
from ui.controls import Entry, Handle
from ui.link import Link, to_number
from ui.render import render

ROOT = Path(__file__).parent.parent
# Links that people may have stored. Add to this list, and never change a line of it.
RELEASED_LINKS = [
    "playground?data=iris&scaling=standard&alpha=0.31&steps=900&step=7&w0=1.5&b0=-1&x=4",
    "regression?area=3000",
    "cost?data=two&w=150&b=20&squares=1&best=1",
    "step?part=tangent&alpha=0.5&w0=-1&step=2",
    "step?part=arithmetic&alpha=0.17&step=3",
    "step?part=order&alpha=0.2",
    "rate?data=engel&scaling=none&alpha=1e-7&steps=50&pins=1e-8_3e-7",
    "scaling?data=noisy&morph=40",
    "convexity?part=surface&landscape=himmelblau&alpha=0.01&w0=1&b0=2&w1=-1&b1=-2&basins=1",
    "convexity?formula=sin(3w)%2Bb^2&w_range=-2,+2&b_range=0,+1",
    "polynomial?data=parabola&points=30&noise=0.1&seed=4&degree=7&penalty=0.001&resample=1",
    "polynomial?data=seattle&descent=1&steps=3000",
    "optimizers?landscape=line&data=outlier&size=4&seed=2&alpha=0.2&beta=0.5&decay=0.2&w0=1&b0=1&adam=0&mini=0",
]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), flags=re.DOTALL)


def test_the_librarys_examples_hold():
    names = {}
    exec("".join(blocks("docs/library.md", "python")).replace("slopewalk.", ""), names)
    assert names["fit"].degree == 9


def test_following_the_architecture_page_makes_a_lesson(monkeypatch):
    names = {}
    exec(*blocks("docs/architecture.md", "python"), names)
    for key, entry in tomllib.loads(*blocks("docs/architecture.md", "toml")).items():
        monkeypatch.setitem(catalogue("en"), f"guess.{key}", entry)
    lesson = names["LESSON"]
    monkeypatch.setitem(LESSONS, "guess", lesson)
    assert f"J = {np.mean((houses().y - 300) ** 2) / 2:.6g}" in View("guess", {"b": "300"}).verdict
    assert b"<math" in b"".join(render((*COURSE, lesson), lesson, Link(), "en").blobs.values())


@pytest.mark.parametrize("link", RELEASED_LINKS)
def test_a_released_link_opens_whole(link):
    name, query = link.split("?")
    settings = dict(parse_qsl(query))
    view = View(name, settings)
    shown = {key: control.value for key, control in (view.sliders | view.choices).items()}
    shown |= {entry.name: entry.text for entry in parts(view.stage, Entry)}
    for handle in parts(view.stage, Handle):
        shown |= {handle.x_name: handle.x, handle.y_name: handle.y}
    assert view.link.notices == []
    for key, text in settings.items():
        if key in ("part", "seed", "pins"):  # these have no control that shows them
            assert View(name, settings | {key: "?"}).link.notices
        else:
            assert shown[key] in (text, to_number(text))


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda path: path.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
