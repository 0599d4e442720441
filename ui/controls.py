"""What a visitor can change. A control's name is also its key in the link.

Live controls are axes of sweeps and never wait for Python. The others ask Python for a new stage.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from core.arrays import Floats
from ui.marks import Colour
from ui.sweep import Numbers, Sweep
from ui.text import Words


@dataclass(frozen=True, eq=False)
class Notch:
    """A value called out on a slider's track. A danger notch also tints the track beyond it."""

    value: float
    label: Words
    colour: Colour


@dataclass(frozen=True, eq=False)
class Slider:
    name: str
    label: Words
    ticks: Floats
    index: int
    notches: list[Notch] = field(default_factory=list)
    typed: Words | None = None  # the name of the box for typing an exact value, if there is one
    refresh: bool = False  # also ask Python on release, for what is too costly to sweep

    @property
    def value(self) -> float:
        return float(self.ticks[self.index])

    @property
    def here(self) -> Sweep:
        """True only at the position that this stage was built for."""
        return Sweep(np.arange(len(self.ticks)) == self.index, (self.name,))


class Playback(Slider):
    """A slider over a run's steps, with play, pause, step and reset."""


@dataclass(frozen=True, eq=False)
class Choice:
    name: str
    label: Words
    options: list[tuple[str, Words]]
    value: str
    live: bool = False
    resets: tuple[str, ...] = ()  # settings that lose their meaning when this one changes


class Toggle(Choice):
    """A choice between "0" and "1"."""

    @property
    def on(self) -> Sweep:
        return Sweep(np.array([0, 1]), (self.name,))


@dataclass(frozen=True, eq=False)
class Entry:
    """A box to type a number or a formula into."""

    name: str
    label: Words
    text: str
    width: int = 7  # characters
    hint: Words = ""
    resets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Button:
    """Sets some settings. With `page`, opens that page with these settings alone, which works in exports."""

    name: str
    label: Words
    sets: dict[str, str | Sweep]
    page: str | None = None
    current: bool = False  # it is the tab on show


@dataclass(frozen=True, eq=False)
class Caption:
    """Starts a new row of controls, and names it."""

    name: str
    label: Words


@dataclass(frozen=True, eq=False)
class Handle:
    """A point to drag, click or move with the arrow keys, kept in the settings x_name and y_name."""

    x_name: str
    y_name: str | None
    label: Words
    x: float
    y: float
    colour: Colour = Colour.MODEL
    letter: str = ""


@dataclass(frozen=True, eq=False)
class Action:
    """Sends the page an event, and never touches the link: a press, a file or pasted text."""

    name: str
    label: Words
    takes: Literal["press", "file", "text"] = "press"
    hint: Words | None = None
    limit: int | None = None  # bytes
    too_large: Words | None = None
    resets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Checks:
    """Sends the page the options that are ticked."""

    name: str
    label: Words
    options: Sequence[tuple[str, Words]]
    ticked: list[str]
    several: bool
    resets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Grid:
    """A table to type into. Sends the page each changed cell."""

    name: str
    label: Words
    columns: list[str]
    rows: list[list[str]]


@dataclass(frozen=True, eq=False)
class PointEditor:
    """Lets a plot's points be dragged and removed, and new ones be added. Sends the page each edit."""

    x: Numbers
    y: Numbers
    rows: Numbers


Control = Slider | Choice | Entry | Button | Caption | Action | Checks | Grid
