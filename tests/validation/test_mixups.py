"""Look-alikes: another party of a similar name, or an amount for another period."""

import pytest

import quoth

FEE = "The annual fee is $120,000. Late payments bear interest at 3.5% per year."
LOYER = "Le loyer est de 900 euros par mois."
DEAL = "Kestrel Air bought Dune Cargo for $40 million. The airline employs 2,300 people."


@pytest.mark.parametrize(
    ("text", "question", "answer", "is_supported"),
    [
        (FEE, "What is the fee?", "$120,000 a year", True),
        (FEE, "What is the yearly fee?", "$120,000", True),
        (FEE, "What is the fee?", "$120,000 per month", False),
        (FEE, "What is the monthly fee?", "$120,000", False),
        (FEE, "What is the interest on late payments?", "3.5% per month", False),
        (LOYER, "Quel est le loyer mensuel ?", "900 euros", True),
        (LOYER, "Quel est le loyer ?", "900 euros par an", False),
        (DEAL, "How much did Kestrel Air pay for Dune Cargo?", "$40 million", True),
        (DEAL, "How much did Falcon Air pay for Dune Cargo?", "$40 million", False),
        (DEAL, "How many people does Osprey Air employ?", "2,300", False),
    ],
)
def test_validation_tells_look_alikes_apart(text, question, answer, is_supported):
    validation = quoth.validate(question, answer, [text])
    assert (validation.verdict == "supported") == is_supported, validation.reason


def test_a_namesake_gives_no_correction():
    assert quoth.validate("How much did Falcon Air pay for Dune Cargo?", "$9 million", [DEAL]).correction is None


def test_an_answer_about_a_namesake_is_not_supported():
    texts = ["Anna Berg has a salary of 61000.", "Anna Borg has a salary of 72000."]
    question = "What is Anna Borg's salary?"
    assert quoth.validate(question, "Anna Borg's salary is 72000.", texts).verdict == "supported"
    assert quoth.validate(question, "Anna Berg's salary is 72000.", texts).verdict != "supported"


@pytest.mark.parametrize(
    ("text", "question", "option"),
    [
        (FEE, "What is the yearly fee?", 0),
        (FEE, "What is the monthly fee?", None),
        (DEAL, "How much did Kestrel Air pay?", 1),
        (DEAL, "How much did Falcon Air pay?", None),
    ],
)
def test_choice_tells_look_alikes_apart(text, question, option):
    assert quoth.choose(question, ["$120,000", "$40 million"], [text]).option == option
