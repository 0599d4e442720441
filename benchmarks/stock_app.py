"""The baseline: the playground's four plots with a stock `st.slider` and `st.plotly_chart`.

It uses the same core as the product, so a comparison measures the interface alone.
"""

import sys
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import streamlit as st

sys.path.insert(0, str(Path(__file__).parent.parent))

from core import descend, least_squares
from core.bowl import Bowl
from core.outline import Outline
from core.scaling import SCALINGS, scaling_of
from data.bundled import LINE_SETS

st.set_page_config(layout="wide")
left, middle, right = st.columns(3)
x, y = LINE_SETS[left.radio("Data", list(LINE_SETS), horizontal=True)]()
kind = middle.radio("Scaling", SCALINGS, index=1, horizontal=True)
z = scaling_of(x, kind).apply(x[:, None])[:, 0]
bowl = Bowl.of(z, y)
alpha = bowl.limit * 10 ** right.slider("Learning rate (log10 of its share of the limit)", -2.5, 0.35, -0.57)
run, best = descend(z, y, alpha, 500), least_squares(z, y)
path = run.path
w, b = (np.linspace(low, high, 60) for low, high in Outline.around(bowl).box)
cost = bowl.cost(np.stack(np.meshgrid(w, b), axis=-1))

plots = [
    [
        go.Scatter(x=x, y=y, mode="markers"),
        go.Scatter(x=x, y=run.w * z + run.b),
        go.Scatter(x=x, y=best.predict(z)),
    ],
    [
        go.Surface(x=w, y=b, z=cost, showscale=False),
        go.Scatter3d(x=path.w, y=path.b, z=path.cost, marker_size=3),
    ],
    [go.Contour(x=w, y=b, z=cost, showscale=False), go.Scatter(x=path.w, y=path.b, mode="lines+markers")],
    [go.Scatter(x=path.step, y=path.gradient_norm), go.Scatter(x=path.step, y=path.cost)],
]
for column, traces in zip(st.columns(4), plots, strict=True):
    # `meta` tells the benchmark which settings a plot has been drawn for.
    layout = {
        "height": 420,
        "showlegend": False,
        "margin": dict.fromkeys("lrtb", 10),
        "meta": f"{alpha} {kind}",
    }
    column.plotly_chart(go.Figure(traces, layout))
st.write(f"{run.verdict}: w = {run.w:.6g}, b = {run.b:.6g}, J = {run.cost:.6g}")
