"""Cut a typed formula into numbers, names and symbols, whichever keyboard it came from."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from .formula_errors import FormulaError
from .formula_operations import FUNCTIONS, INVERSES

VALUES = {"w": "w", "x": "w", "b": "b", "y": "b", "pi": "pi", "π": "pi", "e": "e"}
SYNONYMS = {"log": "ln", "lg": "log10", "log_2": "log2", "log_10": "log10", "sgn": "sign", "cosec": "csc"}
NAMES = (
    VALUES
    | SYNONYMS
    | {name: name for name in FUNCTIONS}
    | {f"arc{name}": inverse for name, inverse in INVERSES.items()}
)
# A superscript reaches the parser as an exponent between these two.
RAISE, LOWER = "⁽", "⁾"

_LOOKALIKES = str.maketrans("×·⋅∙•∗÷∕⁄−–‐ˆ∣。【】\u200b\ufeff", "******///---^|.[]  ")
_HEADING = re.compile(r"\s*(?![wbxy]\b)[a-z]+\s*(\(\s*[wbxy]\s*(,\s*[wbxy]\s*)?\))?\s*=")
_NAME = re.compile(r"log_?(?:2|10)(?![0-9.])|" + "|".join(sorted(filter(str.isalpha, NAMES), key=len)[::-1]))
_TOKEN = re.compile(
    r"""(?P<skip> \s+ | (?:np|numpy|math)\. )
      | (?P<number> [0-9.]+ (?:e[-+]?[0-9]+)? )
      | (?P<word> [^\W\d_]+ (?:_?[0-9]+)? )
      | (?P<power> \*\* | …+ )  # a Chinese keyboard types …… for ^
      | (?P<minus> —+ )
      | (?P<symbol> [-+*/^(),\[\]{}|√] )
      | (?P<other> . )""",
    re.VERBOSE,
)


class Token(NamedTuple):
    """`kind` is "number", "end", or a name or symbol in its standard spelling. `text` is what was typed."""

    kind: str
    text: str
    position: int
    plain: str = ""

    def error(self, name: str, **fields: str | int) -> FormulaError:
        return FormulaError(name, self.position, {"text": self.text, **fields})


def tokenise(text: str) -> list[Token]:
    """The tokens of `text`, after any heading such as "J(w,b) =", closed by an "end" token."""
    plain = "".join(map(_plain, text))
    heading = _HEADING.match(plain)
    tokens: list[Token] = []
    indices = range(heading.end() if heading else 0, len(text))
    for raised, run in groupby(indices, lambda i: unicodedata.decomposition(text[i]).startswith("<super>")):
        span = list(run)
        start, end = span[0], span[-1] + 1
        found = list(_scan(text, plain, start, end))
        if raised:
            found = [Token(RAISE, text[start:end], start), *found, Token(LOWER, text[end - 1], end - 1)]
        tokens += found
    _refuse_mixed_names(tokens)
    return [*tokens, Token("end", "", len(text))]


def _plain(character: str) -> str:
    """One character for one, so that positions still point into the text as typed."""
    folded = unicodedata.normalize("NFKC", character).lower()
    return (folded if len(folded) == 1 else character).translate(_LOOKALIKES)


def _scan(text: str, plain: str, position: int, end: int) -> Iterator[Token]:
    while match := _TOKEN.match(plain, position, end):
        token = Token(match[0], text[position : match.end()], position, match[0])
        position = match.end()
        match match.lastgroup:
            case "number":
                digits = token.plain.partition("e")[0]
                if digits == "." or digits.count(".") > 1:
                    raise token.error("bad_number")
                yield token._replace(kind="number")
            case "word":
                names = _names(token, plain[position:end])
                yield from names
                position = names[-1].position + len(names[-1].text)
            case "power":
                yield token._replace(kind="^")
            case "minus":
                yield token._replace(kind="-")
            case "symbol":
                yield token
            case "other":
                shown = token.text if token.text.isprintable() else f"U+{ord(token.text):04X}"
                raise token.error("equals" if token.plain == "=" else "unknown_character", text=shown)


def _names(word: Token, following: str) -> list[Token]:
    """Split a word such as "wsinb" into names. Digits at its end, as in "sin2w", are left unread."""
    names, index = [], 0
    while match := _NAME.match(word.plain + following[:1], index):
        if match.end() > len(word.plain):
            break
        names.append(Token(NAMES[match[0]], word.text[index : match.end()], word.position + index, match[0]))
        index = match.end()
    rest = word.plain[index:]
    if not names or (rest and not rest.isdecimal()):
        raise word.error("unknown_name")
    # sine(w), sin2(w) and log3 w could be read as sin(e·w), sin(2w) and log(3w), but never mean that.
    ends_in_function = names[-1].kind in FUNCTIONS and not rest
    called = following.lstrip().startswith(("(", "[", "{"))
    if called and not ends_in_function and any(name.kind in FUNCTIONS for name in names):
        raise word.error("unknown_name")
    if rest and names[-1].plain == "log":
        raise word.error("unknown_name")
    return names


def _refuse_mixed_names(tokens: list[Token]) -> None:
    """Whoever types (wx + b − y)² means x and y to be data, and would be misled by (w² + b − b)²."""
    spellings: dict[str, str] = {}
    for token in tokens:
        if token.kind in ("w", "b") and spellings.setdefault(token.kind, token.plain) != token.plain:
            raise token.error("mixed_names", other=spellings[token.kind])
