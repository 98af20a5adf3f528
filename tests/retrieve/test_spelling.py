"""Questions with a mistyped word."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quoth
from quoth.retrieve.spelling import spellings

TEXTS = [
    "The warranty lasts three years. The notice period is six weeks. The deposit is £900.",
    "La garantie dure deux ans. Le règlement fixe le loyer à 800 euros.",
    "Marten Dekker founded the company in 1998. The flag named verbos prints 40 lines.",
]


@pytest.mark.parametrize(
    ("question", "read_as", "answer"),
    [
        ("How long is the warrenty?", "How long is the warranty?", "three years"),
        ("notice peroid", "notice period", "six weeks"),
        ("How much is the depossit?", "How much is the deposit?", "£900"),
        ("Combien de temps dure la garatie ?", "Combien de temps dure la garantie ?", "deux ans"),
    ],
)
def test_a_slip_is_mended_and_said_to_be(question, read_as, answer):
    result = quoth.ask(question, TEXTS)
    assert (result.question, result.read_as, result.answer.text) == (question, read_as, answer)


@pytest.mark.parametrize(
    "question",
    [
        "How long is the warranty?",
        "When did Yeares found the company?",  # a name
        "How many lines does verbos print?",  # the documents use it
        "How long are the weeds?",  # an ordinary word, though near "weeks"
        "How long is the holidy?",  # the documents have no "holiday" either
    ],
)
def test_other_words_are_left_alone(question):
    assert quoth.ask(question, TEXTS).read_as is None


@given(st.sampled_from(["warranty", "insurance", "télétravail", "propriétaire"]), st.integers(1, 6))
def test_a_doubled_or_swapped_letter_leads_back_to_the_word(word, at):
    assert word in spellings(word[:at] + word[at] + word[at:])
    if word[at] != word[at + 1]:
        assert word in spellings(word[:at] + word[at + 1] + word[at] + word[at + 2 :])
