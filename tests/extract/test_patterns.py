import pytest

import quoth
from quoth.corpus import documents_from
from quoth.extract.expansions import expansions
from quoth.extract.lists import list_around
from quoth.extract.mention import Mention
from quoth.extract.patterns import definitions
from quoth.index.cutting import cut_passages


def passage_of(text, title=""):
    return next(cut_passages(documents_from([{"id": "0", "text": text, "title": title}])[0]))


@pytest.mark.parametrize(
    ("text", "focus", "expected"),
    [
        ("A caldera is a volcanic crater that has collapsed.", "caldera", ["a volcanic crater"]),
        ("They met Ada Lovelace, a mathematician, in town.", "Ada Lovelace", ["a mathematician"]),
        ("They met the mathematician Ada Lovelace.", "Ada Lovelace", ["the mathematician"]),
        ("It gives off a gas called radon.", "radon", ["a gas"]),
        ("We saw radon (a noble gas).", "radon", ["a noble gas"]),
        ("Lovelace was a mathematician.", "Ada Lovelace", ["a mathematician"]),
        ("William Lovelace was an earl.", "Ada Lovelace", []),
        ("Ada Lovelace lived here. She was a mathematician.", "Ada Lovelace", ["a mathematician"]),
        ("Ada Lovelace lived here. Babbage did not. He was an engineer.", "Ada Lovelace", []),
        ("Le navire Vasa a coulé. Le Vasa est un musée de la ville.", "Vasa", ["un musée de la ville", "Le navire"]),
        ("Jane Austen vit à Bath. Elle est une romancière.", "Jane Austen", ["une romancière"]),
    ],
)
def test_definitions(text, focus, expected):
    assert [mention.text for mention in definitions(passage_of(text), focus)] == expected


def test_a_pronoun_may_stand_for_the_title():
    assert definitions(passage_of("She was a poet.", "Ada Lovelace"), "Ada Lovelace")[0].text == "a poet"


def test_a_translated_expansion_counts_for_less():
    passage = passage_of("The World Health Organization (WHO) and European Organization for Nuclear Research (CERN).")
    (spelled,), (translated,) = expansions(passage, "who"), expansions(passage, "C.E.R.N.")
    assert spelled.text == "World Health Organization"
    assert translated.text == "European Organization for Nuclear Research"
    assert spelled.score > translated.score
    assert expansions(passage, "NATO") == []


@pytest.mark.parametrize(
    ("question", "text", "item", "items"),
    [
        ("Which countries border Spain?", "Spain borders France, Portugal and Andorra.", "Portugal", 3),
        ("Which countries signed?", "In 1990, France, Italy, and the Netherlands signed it.", "Italy", 3),
        ("Which countries signed?", "France (in May) and Italy signed.", "Italy", 2),
        ("What are the symptoms?", "The symptoms are fever, loss of appetite or dry cough.", "fever", 3),
        ("What are the colours?", "The colours are:\n\n- red\n- dark green\n- blue\n\nThat is all.", "red", 3),
        ("Quels pays ont signé ?", "La France, l’Italie et le Portugal ont signé.", "France", 3),
        ("Which country signed?", "France and Italy signed.", "Italy", 0),
        ("Which countries signed?", "France signed, but Italy and Spain did not.", "France", 0),
    ],
)
def test_an_item_grows_into_its_list(question, text, item, items):
    start = text.index(item)
    found = list_around(Mention(passage_of(text), start, start + len(item)), quoth.analyze(question))
    assert len(found.items if found else []) == items
    if found:
        assert item in found.items
        assert found.mention.text.startswith(found.items[0])
        assert found.mention.text.endswith(found.items[-1])
