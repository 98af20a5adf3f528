import pytest

import quoth

TEXTS = [
    "Emma was written by Jane Austen. Charles Dickens admired it.",
    "The flag of Belgium is black, yellow and red.",
    "The ridge trail is 2.5 km long. The valley trail is 14 km long.",
    "Dogs are not allowed in the building. Cats are allowed in the building.",
    "Candide a été écrit par Voltaire. Rousseau l'a critiqué.",
    "Le drapeau de l'Italie est vert, blanc et rouge.",
]
BOTH_SYSTEMS = [
    ("Who wrote Emma?", ["Mary Shelley", "Jane Austen", "Thomas Hardy"], 1),
    ("Which colour is not on the flag of Belgium?", ["black", "green", "red", "yellow"], 1),
    ("Who painted Guernica?", ["Picasso", "Jane Austen"], None),
    ("Who wrote Emma?", ["Mary Shelley", "Thomas Hardy"], None),
    ("Which city is not in Peru?", ["Lima", "Quito", "Cusco"], None),
    ("Qui a écrit Candide ?", ["Diderot", "Voltaire"], 1),
    ("Quelle couleur n'est pas sur le drapeau de l'Italie ?", ["vert", "blanc", "bleu", "rouge"], 2),
    ("Qui a peint Guernica ?", ["Picasso", "Monet"], None),
]
WITH_THE_READER = [
    ("Who wrote Emma?", ["Dickens", "Austen"], 1),
    ("Who wrote Dracula?", ["Bram Stoker", "Jane Austen"], None),
    ("Qui a écrit Candide ?", ["Rousseau", "Voltaire"], 1),
    ("How long is the ridge trail?", ["14 km", "250 m", "2500 m"], 2),
    ("Which animals are not allowed in the building?", ["cats", "dogs", "birds"], 1),
    ("Which animals are allowed in the building?", ["dogs", "cats"], 1),
    ("Which colour is on the flag of Belgium?", ["black", "red", "All of the above"], 2),
    ("Are dogs allowed in the building?", ["Yes", "No"], 1),
    ("Are rabbits allowed in the building?", ["Yes", "No"], None),
]


@pytest.mark.parametrize(
    ("system", "question", "options", "option"),
    [("quoth", *case) for case in BOTH_SYSTEMS + WITH_THE_READER] + [("multitext", *case) for case in BOTH_SYSTEMS],
)
def test_choice(system, question, options, option):
    choice = quoth.choose(question, options, TEXTS, system=system)
    assert choice.option == option
    assert sum(choice.confidences) == pytest.approx(1, abs=0.001)
    assert bool(choice.evidence) == (option is not None)
    if option is not None:
        assert choice.confidences[option] == max(choice.confidences)


def test_evidence_is_the_option_as_the_document_writes_it():
    (evidence,) = quoth.choose("How long is the ridge trail?", ["14 km", "2500 m"], TEXTS).evidence
    assert TEXTS[int(evidence.doc)][evidence.start : evidence.end] == "2.5 km"


@pytest.mark.parametrize("system", ["quoth", "multitext"])
def test_a_repeated_option_counts_at_its_first_place(system):
    choice = quoth.choose("Who wrote Emma?", ["Hardy", "Hardy", "Austen", "Austen"], TEXTS, system=system)
    assert choice.option == 2
    assert choice.confidences[1] == choice.confidences[3] == 0
    assert choice.confidences[2] > 0.5
    assert sum(choice.confidences) == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize("system", ["quoth", "multitext"])
def test_no_documents_say_nothing(system):
    assert quoth.choose("Who wrote Emma?", ["Dickens", "Austen"], [], system=system).option is None


@pytest.mark.parametrize(
    ("options", "system", "message"),
    [
        (["Austen"], "quoth", "from 2 to 26 options"),
        ("Austen", "quoth", "must be a list"),
        (["Austen", " "], "quoth", "position 1 is empty"),
        (["Austen", "Dickens"], "prodicos", "prodicos system cannot choose"),
    ],
)
def test_bad_input(options, system, message):
    with pytest.raises(quoth.InputError, match=message):
        quoth.choose("Who wrote Emma?", options, TEXTS, system=system)
