"""Run the examples that stand beside each rule in the language data."""

import re

import pytest

from quoth.annotators import find_spans, outermost
from quoth.language import CODES, get_language

MARK = re.compile(r"\[([^|\]]+)\|[^\]]+\]")
TYPES_OF_TABLE = {
    "quantities": {"number", "money", "rate", "length", "area", "volume", "weight", "age"},
    "names": {"person", "org", "place", "city", "state", "country", "name"},
    "phrases": {"role", "method"},
}


def examples(table):
    rules = [table, *(rule for rule in table.values() if isinstance(rule, dict))]
    return [line for rule in rules for line in rule.get("examples", "").splitlines()]


def label(span):
    value = span.value or {}
    amount = "..".join(str(value[key]) for key in ("number", "low", "high") if key in value)
    return " ".join(filter(None, [span.types[0], amount, value.get("unit")]))


@pytest.mark.parametrize(
    ("code", "table", "example"),
    [
        (code, table, example)
        for code in CODES
        for table in TYPES_OF_TABLE
        for example in examples(get_language(code).table(table))
    ],
)
def test_example(code, table, example):
    text = MARK.sub(r"\1", example)
    for span in reversed(outermost(find_spans(text, get_language(code)))):
        if span.types[0] in TYPES_OF_TABLE[table]:
            text = f"{text[: span.start]}[{text[span.start : span.end]}|{label(span)}]{text[span.end :]}"
    assert text == example
