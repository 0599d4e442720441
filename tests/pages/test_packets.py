import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages import COURSE
from tests.stages import LESSONS, unpack
from ui.answer import answer
from ui.desk import Desk
from ui.encode import Encoder
from ui.link import to_number, to_text
from ui.sweep import over, sketch


def decoded(sweep):
    encoder = Encoder("en")
    tree = json.loads(encoder.blobs[encoder.document(sweep)])
    values = np.frombuffer(encoder.blobs[tree["blob"]], tree["type"]).astype(float)
    return (
        np.where(values == 0xFFFF, np.nan, tree["low"] + values * tree["stride"]) if "low" in tree else values
    )


def ask(name, **request):
    return unpack(answer(COURSE, LESSONS[name], request, Desk()))


def test_a_large_sweep_keeps_all_six_printed_digits():
    values = np.random.default_rng(0).normal(size=20_000) * 10.0 ** np.linspace(-25, 25, 20_000)
    assert [f"{value:.5e}" for value in decoded(over(values))] == [f"{value:.5e}" for value in values]


def test_unix_times_are_not_rounded_together():
    values = 1.7e9 + np.arange(5000) / 10
    assert (decoded(over(values)) == values).all()


def test_a_sketch_is_finer_than_a_pixel_and_keeps_its_gaps():
    values = np.append(1.7e9 + np.linspace(0, 1, 50), [np.nan, np.inf])
    found = decoded(sketch(values, near=[1.7e9, 1.7e9 + 1]))
    assert found[:50] == pytest.approx(values[:50], abs=1e-4, rel=0)
    assert np.isnan(found[50])
    assert found[51] > 1.7e9 + 2


def test_the_first_view_fits_its_budget_and_later_ones_send_only_what_changed():
    header, first = ask("playground", query={})
    assert sum(map(len, first.values())) < 570_000
    _, drag = ask("playground", query={"w0": "5"}, draft=True, have=header["uses"])
    _, asked = ask("playground", query={"x": "3000"}, have=header["uses"])
    assert sum(map(len, drag.values())) < 30_000
    assert len(asked) == 2


def test_a_typing_mistake_keeps_the_whole_last_view():
    before = {"formula": "w^2+b^4", "alpha": "0.02"}
    header, blobs = ask("convexity", query={"formula": "w^2+)b"}, previous=before)
    assert header["stage"] == ask("convexity", query=before)[0]["stage"]
    assert header["corrections"] == before
    assert json.loads(blobs[header["notices"]])[0]["fields"]["value"]["fields"]["at"] == ")"


@pytest.mark.parametrize(
    ("text", "value"), [("9.5e-8", 9.5e-8), ("100,000", 1e5), ("0,5", 0.5), ("０．０１", 0.01), (" −3 ", -3)]
)
def test_numbers_as_people_type_them(text, value):
    assert to_number(text) == value


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_number_survives_the_link(value):
    assert to_number(to_text(value)) == value
