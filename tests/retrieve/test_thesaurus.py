"""Questions that use another word than the documents do."""

import pytest

from quoth.language import CODES, get_language
from quoth.retrieve.thesaurus import related_terms


@pytest.mark.parametrize(("code", "word", "other"), [("en", "refund", "reimbursed"), ("fr", "frigos", "réfrigérateur")])
def test_any_form_of_a_word_leads_to_its_synonyms(code, word, other):
    language = get_language(code)
    assert language.stem(other) in related_terms(language.stem(word), language)
    assert language.stem(word) in related_terms(language.stem(other), language)


def test_a_passage_is_found_by_a_synonym_alone(new_collection):
    docs = new_collection()
    docs.add({"id": str(room), "text": f"Room {room} of the college seats {room + 7} people."} for room in range(60))
    docs.add([{"id": "grant", "text": "Each bursary is worth £2,400."}])
    assert docs.ask("How much is a college scholarship?").candidates[0].text == "£2,400"


@pytest.mark.parametrize("code", CODES)
def test_each_line_is_a_group_of_plain_words(code):
    for line in (get_language(code).folder / "thesaurus.txt").read_text(encoding="utf-8").splitlines():
        assert " " in line
        assert all(word.isalnum() and word.islower() for word in line.split()), line
