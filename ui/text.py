"""Words on the stage. A stage names its sentences by key, so one stage serves every language."""

from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from ui.sweep import Numbers, Sweep

Tone: TypeAlias = Literal["good", "slow", "warn", "danger"]
PRINTABLE = 1e35  # the player prints anything larger as "> 10³⁵"


class Text:
    """A catalogue sentence and the values of its placeholders. A str value always shows as plain text.

    The player formats numbers: `{v}` has up to 4 digits, `{v:6}` exactly 6, `{v:+6}` also an operator
    in front, `{v:d}` is a count, `{v:%}` a percentage and `{v:x}` the value as typed.
    """

    def __init__(self, key: str, /, **fields: "Field") -> None:
        self.key, self.fields = key, fields
        self.tone: Tone | None = None

    def toned(self, tone: Tone) -> Self:
        self.tone = tone
        return self


class Symbols(Text):
    """A template that reads the same in every language, such as "w = {w:6}". Never built from input."""


@dataclass(frozen=True, eq=False)
class Cases:
    """The wording that `pick` selects for the controls' positions."""

    pick: Sweep | int
    cases: "list[Words]"


Words: TypeAlias = Text | Cases | str
Field: TypeAlias = Words | Numbers


def number(value: Numbers, style: str = "6") -> Text:
    return Symbols(f"{{value:{style}}}" if style else "{value}", value=value)


def joined(*parts: Words, between: str = " ") -> Text:
    fields = {f"part{index}": part for index, part in enumerate(parts)}
    return Symbols(between.join(f"{{{name}}}" for name in fields), **fields)
