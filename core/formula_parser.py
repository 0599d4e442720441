"""The grammar of formulas, from the loosest binding to the tightest.

    sum     = product, joined by + or −
    product = signed, joined by * or / or by nothing at all, from left to right
    signed  = any number of + and −, then power
    power   = atom, then perhaps ^ signed
    atom    = number, name, function and its argument, √ signed, or sum in brackets or between bars

Parsing turns the text into a list of steps. It never hands any of it to Python to run.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

import numpy as np

from .formula_errors import FormulaError
from .formula_operations import (
    DIVIDE,
    FUNCTIONS,
    INVERSES,
    MULTIPLY,
    NEGATE,
    OPERATORS,
    POWER,
    SIZES,
    SQUARE,
    Operation,
)
from .formula_tokens import LOWER, RAISE, Token, tokenise

MAX_LENGTH = 400
MAX_DEPTH = 30
MAX_SIZE = 200
# Up to here, multiplying is quicker than a general power.
LARGEST_MULTIPLIED_POWER = 16

BRACKETS = {"(": ")", "[": "]", "{": "}"}
CLOSERS = {**BRACKETS, "|": "|", RAISE: LOWER}


@dataclass(frozen=True, eq=False)
class Node:
    """A quantity that depends on w or b: one of those two, or the result of a step."""


Term: TypeAlias = Node | np.float64
Steps: TypeAlias = dict[tuple[Operation, tuple[Term, ...]], Node]

W, B = Node(), Node()
NAMED: dict[str, Term] = {"w": W, "b": B, "pi": np.float64(np.pi), "e": np.float64(np.e)}


class Parser:
    """Reads one formula. `steps` collects its operations in order, each distinct one once."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise FormulaError("too_long", MAX_LENGTH, {"length": len(text), "limit": MAX_LENGTH})
        self.steps: Steps = {}
        self._tokens = tokenise(text)
        self._index = 0
        self._depth = 0
        self._opened: list[Token] = []

    def formula(self) -> Term:
        if self._next.kind == "end":
            raise self._next.error("empty")
        result = self._sum()
        if self._next.kind != "end":
            raise self._stray()
        return result

    def _sum(self) -> Term:
        total = self._product()
        while sign := self._accept("+", "-"):
            total = self._apply(sign, OPERATORS[sign.kind], total, self._product())
        return total

    def _product(self) -> Term:
        product = self._signed()
        while True:
            if sign := self._accept("*", "/"):
                product = self._apply(sign, OPERATORS[sign.kind], product, self._signed())
            elif self._factor_follows():
                product = self._apply(self._next, MULTIPLY, product, self._power())
            else:
                return product

    def _factor_follows(self) -> bool:
        kind = self._next.kind
        if kind == "number":
            # w2 and (w + 1)2 are more often a power that lost its ^ than a product.
            raise self._next.error("missing_operator")
        if kind == "|":
            return not self._opened or self._opened[-1].kind != "|"
        return kind in NAMED or kind in FUNCTIONS or kind in BRACKETS or kind == "√"

    def _signed(self) -> Term:
        first, negative = self._next, False
        while sign := self._accept("+", "-"):
            negative ^= sign.kind == "-"
        value = self._power()
        return self._apply(first, NEGATE, value) if negative else value

    def _power(self) -> Term:
        value = self._atom()
        while self._next.kind in ("^", RAISE):
            value = self._apply(self._next, POWER, value, self._exponent())
        return value

    def _exponent(self) -> Term:
        sign = self._take()
        with self._nested(sign):
            return self._enclosed(sign)[0] if sign.kind == RAISE else self._signed()

    def _atom(self) -> Term:
        token = self._take()
        if token.kind == "number":
            return _checked(token, np.float64(token.plain))
        if token.kind in NAMED:
            return NAMED[token.kind]
        if token.kind == "end":
            raise self._tokens[-2].error("unfinished")
        with self._nested(token):
            if token.kind in BRACKETS:
                return self._enclosed(token)[0]
            if token.kind == "|":
                return self._apply(token, FUNCTIONS["abs"], *self._enclosed(token))
            if token.kind == "√":
                return self._apply(token, FUNCTIONS["sqrt"], self._signed())
            if token.kind in FUNCTIONS:
                return self._call(token)
        raise token.error("missing_value")

    def _call(self, name: Token) -> Term:
        """sin(w) or sin w, and also sin²w for its square and sin⁻¹w for its inverse."""
        exponent = self._exponent() if self._next.kind in ("^", RAISE) else None
        function = FUNCTIONS[name.kind]
        if exponent == -1 and name.kind in INVERSES:
            function, exponent = FUNCTIONS[INVERSES[name.kind]], None
        elif isinstance(exponent, Node) or (exponent is not None and exponent < 0):
            raise name.error("function_power")
        bracket = self._accept(*BRACKETS)
        arguments = self._enclosed(bracket, commas=True) if bracket else [self._bare_argument()]
        if name.kind in ("min", "max") and len(arguments) > 2:
            arguments[1:] = [reduce(lambda u, v: self._apply(name, function, u, v), arguments[1:])]
        if len(arguments) != len(function.slopes):
            raise name.error("one_argument" if len(function.slopes) == 1 else "two_arguments")
        value = self._apply(name, function, *arguments)
        return value if exponent is None else self._apply(name, POWER, value, exponent)

    def _bare_argument(self) -> Term:
        """As in a textbook: sin 2πw cos b is sin(2πw)·cos(b), and sin w (b + 1) is sin(w)·(b + 1)."""
        argument = self._signed()
        while self._factor_follows() and self._next.kind not in FUNCTIONS:
            if isinstance(argument, Node) and self._next.kind not in NAMED:
                break
            argument = self._apply(self._next, MULTIPLY, argument, self._power())
        return argument

    def _enclosed(self, opener: Token, commas: bool = False) -> list[Term]:
        self._opened.append(opener)
        terms = [self._sum()]
        while commas and self._accept(","):
            terms.append(self._sum())
        if not self._accept(CLOSERS[opener.kind]):
            awaited = {"end", *(CLOSERS[token.kind] for token in self._opened)}
            raise opener.error("unclosed") if self._next.kind in awaited else self._stray()
        self._opened.pop()
        return terms

    def _apply(self, token: Token, operation: Operation, *arguments: Term) -> Term:
        """Record a step, or work it out now if it depends on neither w nor b."""
        if not any(isinstance(argument, Node) for argument in arguments):
            with np.errstate(all="ignore"):
                return _checked(token, np.float64(operation.value(*arguments)))
        first, last = arguments[0], arguments[-1]
        if operation is POWER and first is NAMED["e"]:
            return self._apply(token, FUNCTIONS["exp"], last)
        if not isinstance(last, Node):
            if operation is DIVIDE and last == 0:
                raise token.error("undefined")
            if operation is POWER and last.is_integer() and 0 < abs(last) <= LARGEST_MULTIPLIED_POWER:
                return self._multiplied(token, first, int(last))
        node = self.steps.setdefault((operation, arguments), Node())
        if size_of(self.steps) > MAX_SIZE:
            raise token.error("too_complex", limit=MAX_SIZE)
        return node

    def _multiplied(self, token: Token, base: Term, power: int) -> Term:
        if power < 0:
            return self._apply(token, DIVIDE, np.float64(1), self._multiplied(token, base, -power))
        if power == 1:
            return base
        even = self._apply(token, SQUARE, self._multiplied(token, base, power // 2))
        return self._apply(token, MULTIPLY, even, base) if power % 2 else even

    @contextmanager
    def _nested(self, token: Token) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise token.error("too_deep", limit=MAX_DEPTH)
        yield
        self._depth -= 1

    @property
    def _next(self) -> Token:
        return self._tokens[self._index]

    def _take(self) -> Token:
        self._index += 1
        return self._tokens[self._index - 1]

    def _accept(self, *kinds: str) -> Token | None:
        return self._take() if self._next.kind in kinds else None

    def _stray(self) -> FormulaError:
        return self._next.error("comma" if self._next.kind == "," else "unopened")


def size_of(steps: Steps) -> int:
    return sum(SIZES[operation] for operation, _ in steps)


def _checked(token: Token, constant: np.float64) -> np.float64:
    if not np.isfinite(constant):
        raise token.error("undefined" if np.isnan(constant) else "too_large")
    return constant
