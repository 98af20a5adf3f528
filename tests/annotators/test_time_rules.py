"""Every rule's examples, from each language's time_examples.toml."""

import re

import pytest

from quoth.annotators import outermost
from quoth.annotators.time import find_times
from quoth.annotators.time.grammar import get_grammar
from quoth.annotators.time.phrases import shape
from quoth.language import CODES, get_language


def examples(side):
    for code in CODES:
        corpus = get_language(code).table("time_examples")
        for name, cases in [*corpus["rules"].items(), *corpus["joins"].items()]:
            for text in cases.get(side, ()):
                value = cases[side][text] if side == "yes" else None
                yield pytest.param(get_language(code), corpus["date"], text, value, id=f"{code}:{name}:{text}")


def unmarked(text):
    return re.sub(r"[][]", "", text)


@pytest.mark.parametrize(("language", "date", "marked", "value"), list(examples("yes")))
def test_one_reading_over_the_full_span(language, date, marked, value):
    text = unmarked(marked)
    place = (marked.index("["), marked.index("]") - 1) if "[" in marked else (0, len(text))
    expected = dict(zip(("low", "high"), value, strict=True)) if isinstance(value, list) else value or None
    spans = outermost(find_times(text, language, date))
    assert [(span.start, span.end, span.value) for span in spans] == [(*place, expected)]


@pytest.mark.parametrize(("language", "date", "text", "value"), list(examples("no")))
def test_no_reading(language, date, text, value):
    assert find_times(text, language, date) == []


@pytest.mark.parametrize("code", CODES)
def test_each_rule_has_examples_that_it_matches(code):
    language = get_language(code)
    grammar, corpus = get_grammar(language), language.table("time_examples")["rules"]
    assert set(corpus) == {rule.name for rule in grammar.rules}
    for rule in grammar.rules:
        assert corpus[rule.name]["no"]
        texts = corpus[rule.name]["no" if rule.blocks else "yes"]
        phrases = [grammar.matches(shape(text[a:b])) for text in map(unmarked, texts) for a, b in grammar.phrases(text)]
        assert any(match.rule is rule for matches in phrases for match in matches), rule.name


def test_a_range_of_days_and_one_of_hours_stay_apart():
    spans = outermost(find_times("Open 1 April to 30 June 2025, from 9am to 5pm.", get_language("en")))
    assert [span.value for span in spans] == [
        {"low": "2025-04-01", "high": "2025-06-30"},
        {"low": "T09", "high": "T17"},
    ]
