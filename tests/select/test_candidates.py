import pytest

import quoth


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("What is the price?", "The price is between 5 and 8 euros."),
        ("Quel est le prix ?", "Le prix est entre 5 et 8 euros."),
    ],
)
def test_a_range_quoted_with_its_opening_word_keeps_its_value(question, text):
    answer = quoth.ask(question, [text]).answer
    assert (answer.type, answer.value) == ("money", {"low": 5, "high": 8, "unit": "EUR"})
