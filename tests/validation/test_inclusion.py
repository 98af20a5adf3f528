"""Prodicos's published validation."""

import pytest

import quoth
from quoth.corpus import documents_from
from quoth.index.cutting import cut_passages
from quoth.validation.dates import temporal_coefficient

ORGUEIL = "Le roman Orgueil et Préjugés a été écrit par Jane Austen."


def coefficient(text, date=None):
    (document,) = documents_from([{"id": "d", "text": f"Le traité a été signé {text}.", "date": date}])
    return temporal_coefficient(quoth.analyze("Qui a signé le 30 mai 1989 ?").dates, next(cut_passages(document)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("le 30 mai 1989", 2),
        ("en mai 1989", 1),
        ("en 1989", 1),
        ("à Paris", 0),
        ("le 30 mai", -1),
        ("en avril 1989", -1),
        ("en 1990", -2),
        ("en 1990, non le 30 mai 1989", 2),
    ],
)
def test_temporal_coefficient(text, expected):
    assert coefficient(text) == expected


@pytest.mark.parametrize(("text", "date", "expected"), [("le 30 mai", "1989-06-02", 2), ("à Paris", "1990", -2)])
def test_the_documents_date_completes_or_stands_in(text, date, expected):
    assert coefficient(text, date) == expected


@pytest.mark.parametrize(
    ("answer", "confidence"),
    [("Jane Austen", 1), ("la romancière Jane Austen", 0.8), ("Austen", 0.3), ("Dickens", 0)],
)
def test_inclusion_is_graded(answer, confidence):
    validation = quoth.validate("Qui a écrit Orgueil et Préjugés ?", answer, [ORGUEIL], system="prodicos")
    assert validation.confidence == pytest.approx(confidence)
    assert validation.verdict == ("supported" if confidence else "contradicted")


@pytest.mark.parametrize(("when", "confidence"), [("on 30 May 1989", 1), ("in 1989", 0.9), ("in 1990", 0), ("here", 0)])
def test_only_passages_of_the_right_date_are_kept(when, confidence):
    question, text = "Who signed the treaty on 30 May 1989?", f"Ann Lee signed the treaty {when}."
    assert quoth.validate(question, "Ann Lee", [text], system="prodicos").confidence == confidence


def test_every_strategy_may_vouch_for_an_answer():
    asked = ("Who founded the firm?", "1921", ["Ann Lee founded the firm in 1921."])
    assert quoth.validate(*asked, system="prodicos").verdict == "contradicted"
    assert quoth.validate(*asked, system="prodicos", every_strategy=True).verdict == "supported"


@pytest.mark.parametrize(("answer", "verdict"), [("−5%", "supported"), ("5%", "contradicted")])
def test_a_minus_sign_is_part_of_the_word(answer, verdict):
    texts = ["The rate is -5%."]
    assert quoth.validate("What is the rate?", answer, texts, system="prodicos").verdict == verdict
