import re
import unicodedata

import pytest

from quoth.annotators import find_acronyms, is_acronym_of
from quoth.language import CODES, get_language

EXAMPLES = [
    (code, line)
    for code in CODES
    for rule in get_language(code).table("acronyms").values()
    for line in rule["examples"].splitlines()
]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(("code", "example"), EXAMPLES)
def test_example(code, example, form):
    example = unicodedata.normalize(form, example)
    text = re.sub(r"\[([^|\]]+)\|\w+\]", r"\1", example)
    marks = []
    for found in find_acronyms(text, get_language(code)):
        marks.append((found.short_start, found.short_end, "short"))
        marks.append((found.long_start, found.long_end, "translated" if found.translated else "long"))
    for start, end, label in sorted(marks, reverse=True):
        text = f"{text[:start]}[{text[start:end]}|{label}]{text[end:]}"
    assert text == example


@pytest.mark.parametrize(
    ("short", "long", "code", "expected"),
    [
        ("CSA", "le Conseil supérieur de l’audiovisuel", "fr", True),
        ("E.D.F.", "Électricité de France", "fr", True),
        ("radar", "radio detection and ranging", "en", True),
        ("CPUs", "central processing units", "en", True),
        ("SPI", "the Debian project", "en", False),
        ("SPI", "SPI", "en", False),
        ("", "", "en", False),
    ],
)
def test_is_acronym_of(short, long, code, expected):
    assert is_acronym_of(short, long, get_language(code)) is expected
