"""Run the examples that stand beside each rule in the language data."""

import pytest

from quoth.language import CODES, get_language
from quoth.question.parsing import Parse
from quoth.question.rules import Misspelling, Template, get_grammar

LISTS = ["preambles", "openings", "misspellings", "yes_no", "alternatives", "arithmetic", "negations", "lists"]


def every_rule():
    for code in CODES:
        grammar = get_grammar(get_language(code))
        templates = {id(template): template for group in grammar.templates.values() for template in group}
        for rule in [*templates.values(), *(rule for name in LISTS for rule in getattr(grammar, name))]:
            yield pytest.param(get_language(code), rule, id=rule.yes[0])


def takes(rule, question, language):
    parse = Parse(question, language)
    if isinstance(rule, Template):
        return parse.template is rule
    if isinstance(rule, Misspelling):
        return parse.question_word is not None and parse.key(parse.question_word) == rule.word
    return parse.first_match([rule], 0) is not None


@pytest.mark.parametrize(("language", "rule"), list(every_rule()))
def test_a_rule_takes_its_examples_and_leaves_its_counterexamples(language, rule):
    assert rule.no
    assert [question for question in rule.yes if not takes(rule, question, language)] == []
    assert [question for question in rule.no if takes(rule, question, language)] == []
