from hypothesis import given, settings
from hypothesis import strategies as st

import quoth
from quoth.validation.values import meanings

PIECES = """Austen Jane not no or and 1815 1815-1840 2.5 km 0 -5 % $ May 3 between to yes , . ? ( ) ** WHO C++ é 😀
ne pas ou 5pm 1990s years about more than : Emma wrote the"""
TEXTS = st.lists(st.sampled_from([*PIECES.split(), "\n", "\u00a0", "\u200b"]), min_size=1, max_size=10).map(" ".join)
SAID = TEXTS.filter(str.strip)


@settings(max_examples=60, deadline=None)
@given(SAID, SAID, TEXTS, st.sampled_from(["Who wrote", "Did", "Quand"]))
def test_any_answer_gets_a_verdict_with_true_offsets(question, answer, text, opening):
    text = f"Emma {text}"
    validation = quoth.validate(f"{opening} Emma {question}", answer, [text])
    assert 0 <= validation.confidence <= 1
    for evidence in validation.evidence:
        assert text[evidence.start : evidence.end] == evidence.split_quote()[1] != ""


@given(st.integers(1, 10**6), st.integers(1, 10**6))
def test_amounts_agree_across_units_only_when_equal(metres, other):
    (said,), (stated,) = meanings({"number": metres, "unit": "m"}), meanings({"number": other / 1000, "unit": "km"})
    assert said.agrees(stated, is_approximate=False) == (metres == other)
    assert said.agrees(meanings({"number": metres / 1000, "unit": "km"})[0], is_approximate=False)


@given(st.dates())
def test_a_date_may_be_coarser_than_the_text_but_not_finer(date):
    (day,), (year,) = meanings(date.isoformat()), meanings(date.isoformat()[:4])
    assert year.agrees(day)
    assert not day.agrees(year)
