import re
from pathlib import Path
from xml.dom.minidom import parseString

import pytest

from ui.catalogue import LANGUAGES, catalogue, language_of, to_html

ROOT = Path(__file__).parent.parent


def placeholders(entry):
    return set(re.findall(r"\{(\w+)(?::[^}]+)?\}", to_html(entry)))


def test_both_languages_have_the_same_keys_and_placeholders():
    english, chinese = (
        {key: placeholders(entry) for key, entry in catalogue(language).items()} for language in LANGUAGES
    )
    assert english == chinese


def test_every_key_named_in_the_source_exists():
    sources = [
        path.read_text(encoding="utf-8")
        for folder in ("ui", "pages")
        for path in (ROOT / folder).rglob("*.py")
    ]
    keys = {key for source in sources for key in re.findall(r'Text\(\s*"([\w.]+)"', source)}
    scripts = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "ui" / "player").glob("*.js"))
    keys |= {
        f"player.{word}" for word in re.findall(r'(?:\bwords\.(?!cases|pick|js)|\.word\(")(\w+)', scripts)
    }
    assert len(keys) > 200
    assert keys - set(catalogue("en")) == set()


def test_chinese_sentences_are_translated():
    chinese = catalogue("zh")
    wordy = [
        key
        for key, entry in catalogue("en").items()
        if re.search(r"[a-z]{3,} [a-z]{3,}", re.sub("<.*?>", "", entry))
    ]
    assert [key for key in wordy if not re.search(r"[一-鿿]", chinese[key])] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_entries_are_well_formed_html_with_no_stray_latex(language):
    for key, entry in catalogue(language).items():
        document = parseString(f"<entry>{to_html(entry)}</entry>")
        assert not re.search(r"\\[a-z]{3}", document.toxml()), key


@pytest.mark.parametrize(
    ("locale", "language"), [("zh-CN", "zh"), ("zh-TW", "zh"), ("de", "en"), (None, "en")]
)
def test_the_browsers_language_picks_a_catalogue(locale, language):
    assert language_of(locale) == language
