import pytest

import quoth


@pytest.mark.parametrize(
    ("question", "wrong", "text"),
    [
        ("When does the lease end?", "June 2035", "The lease began on 1 July 2021 and ends on 30 June 2031."),
        ("Why did the mill close?", "a fire", "The mill closed because cheap imports had ruined the wool trade."),
    ],
)
def test_a_correction_is_as_confident_as_the_same_answer_to_a_question(question, wrong, text):
    correction, answer = quoth.validate(question, wrong, [text]).correction, quoth.ask(question, [text]).answer
    assert correction.confidence == pytest.approx(answer.confidence, abs=0.03)
