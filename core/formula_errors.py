"""What can be wrong with a typed formula."""

SENTENCES = {
    "empty": "Type a formula in w and b, such as sin(3w) + w^2 + b^2.",
    "too_long": "The formula has {length} characters, and the limit is {limit}.",
    "too_deep": "At character {column}, brackets, powers and functions are nested more than {limit} deep.",
    "too_complex": "By character {column}, the formula needs more than {limit} operations. Simplify it.",
    "unknown_character": "“{text}” at character {column} cannot be used in a formula.",
    "unknown_name": (
        "“{text}” at character {column} is not a known name. "
        "Use w, b, pi, e, or a function such as sin, exp, ln or sqrt."
    ),
    "mixed_names": "“{text}” at character {column} is another name for {other}. Use w and b, or x and y.",
    "bad_number": "“{text}” at character {column} is not a number.",
    "equals": "There is an “=” at character {column}. Type only what comes after J(w,b) =.",
    "comma": "The comma at character {column} is out of place. Write decimals with a point, as in 0.5.",
    "missing_operator": "An operator such as * or ^ is missing before “{text}” at character {column}.",
    "missing_value": "A number, w or b is missing before “{text}” at character {column}.",
    "unfinished": "Something is missing after “{text}” at character {column}.",
    "unclosed": "“{text}” at character {column} is never closed.",
    "unopened": "“{text}” at character {column} has no matching opening bracket.",
    "one_argument": "“{text}” at character {column} takes one value, as in {text}(w).",
    "two_arguments": "“{text}” at character {column} needs two values, as in {text}(w, b).",
    "function_power": "The power on “{text}” at character {column} is unclear. Put it last: {text}(w)^2.",
    "too_large": "“{text}” at character {column} gives a number too large to work with.",
    "undefined": "“{text}” at character {column} gives no real number, whatever w and b are.",
}


class FormulaError(ValueError):
    """A mistake at index `position` of the text as typed.

    `key` names the sentence that explains it, and `fields` fill that sentence's placeholders.
    """

    def __init__(self, name: str, position: int, fields: dict[str, str | int]) -> None:
        super().__init__(name, position, fields)
        self.key = f"formula.{name}"
        self.position = position
        self.fields = {**fields, "column": position + 1}

    def __str__(self) -> str:
        return SENTENCES[self.args[0]].format(**self.fields)
