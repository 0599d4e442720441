"""The English and Chinese catalogues: locales/<language>/<topic>.toml holds the keys "<topic>.<name>".

An entry is HTML with `{placeholders}`. `$…$` and `$$…$$` hold LaTeX, and a blank line starts a paragraph.
"""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from latex2mathml.converter import convert

LANGUAGES = ("en", "zh")
_ROOT = Path(__file__).parent.parent


def language_of(locale: str | None) -> str:
    return "zh" if (locale or "").lower().startswith("zh") else "en"


@cache
def catalogue(language: str) -> dict[str, str]:
    return {
        f"{path.stem}.{name}": entry
        for folder in ("ui", "data")
        for path in (_ROOT / folder / "locales" / language).glob("*.toml")
        for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


def _mathml(match: re.Match[str]) -> str:
    return convert(match[2], display="block" if match[1] == "$$" else "inline").replace(
        ' xmlns="http://www.w3.org/1998/Math/MathML"', ""
    )


@lru_cache(maxsize=4096)
def to_html(entry: str) -> str:
    """Formulas become MathML, which browsers draw without a script or a download."""
    paragraphs = re.sub(r"(\$\$?)(.+?)\1", _mathml, entry.strip(), flags=re.DOTALL).split("\n\n")
    return paragraphs[0] if len(paragraphs) == 1 else "".join(f"<p>{text}</p>" for text in paragraphs)
