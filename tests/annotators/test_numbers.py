import re

import pytest

from quoth.annotators.numbers import number_pattern, ordinal_pattern, parse_number, parse_ordinal
from quoth.language import CODES, get_language


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize(
    ("kind", "pattern", "parse"),
    [("numbers", number_pattern, parse_number), ("ordinals", ordinal_pattern, parse_ordinal)],
)
def test_examples(code, kind, pattern, parse):
    language = get_language(code)
    examples = language.table("numbers")["examples"]
    regex = re.compile(pattern(language))
    assert regex.groups == 0
    assert {text: regex.fullmatch(text) and parse(text, language) for text in examples[kind]} == examples[kind]
    assert [text for text in examples[f"not_{kind}"] if parse(text, language) is not None] == []
