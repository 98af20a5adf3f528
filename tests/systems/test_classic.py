import subprocess
import sys
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quoth
from quoth.corpus import documents_from
from quoth.index.texts import TextsView
from quoth.systems.pipeline import answer, make_request

TEXTS = [
    "Johan Vaaler invented the paper clip in 1899. The factory in Oslo employs 240 people.",
    "The tower opened on 30 May 1989 in Toronto.",
    "Crowds came when the tower opened on May 30, 1989.",
    "Spain borders France, Portugal and Andorra.",
    "Marie Curie a découvert le radium à Paris en 1898. Le laboratoire a coûté 27 500 euros.",
    "La Sept commence à diffuser ses programmes le 30 mai 1989.",
]
PUBLISHED = {"number": -0.3, "rspanno": -0.5, "count": 3, "notinq": 2, "type": -15, "avgdst": -1, "sscore": 1.5}
SYSTEMS = ["multitext", "predictive", "prodicos", quoth.Predictive("werlect"), quoth.MultiText(per_document=True)]
every_system = pytest.mark.parametrize("system", SYSTEMS)


@pytest.fixture(scope="module")
def docs():
    with quoth.Collection() as collection:
        collection.add({"id": str(number), "text": text} for number, text in enumerate(TEXTS))
        yield collection


def rows(result, stage):
    return next(step.rows for step in result.steps if step.stage == stage)


@every_system
@pytest.mark.parametrize(
    ("question", "text", "kind"),
    [
        ("Who invented the paper clip?", "Johan Vaaler", "person"),
        ("How many people does the factory employ?", "240", "number"),
        ("Qui a découvert le radium ?", "Marie Curie", "person"),
        ("Combien a coûté le laboratoire ?", "27 500 euros", "money"),
        ("Quand La Sept commence-t-elle à diffuser ses programmes ?", "30 mai 1989", "date"),
    ],
)
def test_exact_answers(docs, system, question, text, kind):
    result = docs.ask(question, system=system, explain=True)
    assert (result.answer.text, result.answer.type) == (text, kind)
    evidence = result.answer.evidence[0]
    assert docs.get(evidence.doc).text[evidence.start : evidence.end] == text
    assert [step.stage for step in result.steps] == ["analyze", "search", "retrieve", "extract", "select"]


@every_system
def test_equal_values_merge(docs, system):
    (candidate,) = docs.ask("When did the tower open?", system=system).candidates
    assert candidate.value == "1989-05-30"
    assert {evidence.doc for evidence in candidate.evidence} == {"1", "2"}


@every_system
def test_a_list_is_whole_or_withheld(docs, system):
    assert docs.ask("Which countries border Spain?", system=system).answer.items == ["France", "Portugal", "Andorra"]
    result = quoth.ask("Which countries border Spain?", ["Spain borders France."], system=system)
    assert (result.answer, result.candidates[0].text) == (None, "France")


@every_system
@pytest.mark.parametrize("question", ["Who invented the steam locomotive?", "How heavy is the tower?", "Who is Zorro?"])
def test_abstains(docs, system, question):
    assert docs.ask(question, system=system).answer is None


@every_system
@settings(max_examples=25, deadline=None)
@given(st.data(), st.none() | st.integers(4, 60))
def test_candidates_fit_and_match_their_evidence(system, data, size):
    words = st.sampled_from(
        ["Ada Lovelace", "radon", "été", "語", "1899", "is a", "and", ",", ".", "(", ")", "\n\n", "-"]
    )
    text = " ".join(data.draw(st.lists(words, max_size=25)))
    question = data.draw(st.sampled_from(["What is radon?", "Who saw radon?", "Which gases hold radon?", "Is it?"]))
    candidates = quoth.ask(question, [text], system=system, fragment_bytes=size).candidates
    confidences = [candidate.confidence for candidate in candidates]
    assert len(candidates) <= 5
    assert confidences == sorted(confidences, reverse=True)
    for candidate in candidates:
        assert 0 < len(candidate.text.encode()) <= (size or len(text.encode()))
        assert text[candidate.evidence[0].start : candidate.evidence[0].end] == candidate.text


@every_system
def test_few_index_requests(system):
    view = Mock(wraps=TextsView(documents_from({"id": str(n), "text": text} for n, text in enumerate(TEXTS))))
    chosen = quoth.systems.get_system(system)
    assert answer(chosen, make_request("Who invented the paper clip?", view)).answer
    assert len(view.method_calls) <= (4 if isinstance(chosen, quoth.MultiText) else 2)


def test_the_reader_is_never_loaded():
    script = """
import sys, quoth
for system in quoth.SYSTEM_NAMES[1:]:
    assert quoth.ask("Who invented the clip?", ["Johan Vaaler invented the clip."], system=system).answer
assert not {"onnxruntime", "sentencepiece"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("system", "parameters"),
    [
        (quoth.MultiText, {"depth": 0}),
        (quoth.MultiText, {"width": "wide"}),
        (quoth.Predictive, {"selector": "other"}),
        (quoth.Predictive, {"sentences": 4}),
        (quoth.Predictive, {"weights": {"number": 1}}),
        (quoth.Predictive, {"weights": PUBLISHED | {"type": float("nan")}}),
        (quoth.Prodicos, {"decay": -1}),
    ],
)
def test_parameters_are_checked(system, parameters):
    with pytest.raises(quoth.InputError):
        system(**parameters)


def test_multitext_prefers_what_many_passages_repeat():
    texts = [f"{name} walked in space." for name in ("Edward White", "Alexei Leonov", "Alexei Leonov", "Alexei Leonov")]
    system = quoth.MultiText(depth=50, width=1000, per_document=True, decay=0)
    result = quoth.ask("Who walked in space?", [*texts, "Other words fill the collection. " * 30], system=system)
    assert [candidate.text for candidate in result.candidates] == ["Alexei Leonov", "Edward White"]


def test_the_window_and_features_of_the_paper_clip():
    system = quoth.Predictive(weights=PUBLISHED, depth=10, sentences=3, per_document=True)
    texts = ["Johan Vaaler invented the paper clip.", "Nobody invented the paper clip."]
    result = quoth.ask("Who invented the paper clip?", texts, system=system, explain=True)
    assert rows(result, "search")[0]["tokens"] == ["PERSON$", "ORG$", "NAME$", "ROLE$"]
    assert [window["score"] for window in rows(result, "retrieve")] == pytest.approx([7.66])
    (span,) = rows(result, "extract")
    assert [span[name] for name in PUBLISHED] == pytest.approx([1, 1, 1, 2, 1, 3.6667, 7.66], abs=1e-4)
    assert span["total"] == pytest.approx(-0.9767, abs=1e-4)


@pytest.mark.parametrize(("sentences", "found"), [(2, []), (3, ["Johan Vaaler"])])
def test_a_window_needs_its_token_and_a_word(sentences, found):
    text = "Johan Vaaler was busy. It rained. The clip was invented."
    result = quoth.ask("Who invented the clip?", [text], system=quoth.Predictive(sentences=sentences))
    assert [candidate.text for candidate in result.candidates] == found


def test_werlect_sorts_by_type_then_by_passages():
    texts = ["Acme Corporation made the clip.", "Ann Lee made the clip.", *["A clip was sold by Tom Fox."] * 2]
    result = quoth.ask("Who made the clip?", texts, system=quoth.Predictive("werlect"))
    assert [candidate.text for candidate in result.candidates] == ["Tom Fox", "Ann Lee", "Acme Corporation"]


def test_density_and_weighted_frequency():
    question, text = "Quand Abagelard de Paris est-il né ?", "Abagelard de Paris est né en 1079 et mort en 1142."
    result = quoth.ask(question, [text], system=quoth.Prodicos(decay=0), explain=True)
    assert rows(result, "retrieve")[0]["score"] == pytest.approx(6)
    assert {row["text"]: row["score"] for row in rows(result, "select")} == pytest.approx({"1079": 1.75, "1142": 1.625})


AUSTEN = "Jane Austen (16 décembre 1775, Steventon, Hampshire - 18 juillet 1817, Winchester) est une écrivain"


@pytest.mark.parametrize(
    ("question", "text", "expected"),
    [
        ("Que signifie CSA ?", "le Conseil supérieur de l'audiovisuel (CSA)", "Conseil supérieur de l'audiovisuel"),
        ("Qui est Jane Austen ?", AUSTEN, "une écrivain"),
        ("Qu'est-ce que le Vasa ?", "Le Vasa est un navire de guerre.", "un navire de guerre"),
        ("Que signifie NASA ?", "L'Agence spatiale américaine (NASA) est là.", "Agence spatiale américaine"),
        ("Quand Jane Austen est-elle morte ?", "Jane Austen écrit en 1811. Elle est morte en 1817.", "1817"),
        ("Why did the dam fail?", "The dam failed because the spillway was blocked.", "the spillway was blocked"),
    ],
)
def test_prodicos_strategies(question, text, expected):
    assert quoth.ask(question, [text], system="prodicos").answer.text == expected


def test_prodicos_does_not_guess_a_definition():
    assert quoth.ask("What is radon?", ["Old cellars collect radon."], system="prodicos").answer is None


@every_system
def test_a_passage_without_the_type_is_still_the_closest(docs, system):
    result = docs.ask("How heavy is the tower?", system=system)
    assert (result.reason, result.candidates) == ("not_stated", [])
    assert "tower" in result.closest.quote


def test_prodicos_prefers_the_sentence_with_the_question_s_date():
    texts = ["Paul Martin a gagné le 3 juin 1990.", "Anne Durand a gagné le 30 mai 1989."]
    assert quoth.ask("Qui a gagné le 30 mai 1989 ?", texts, system="prodicos").answer.text == "Anne Durand"
