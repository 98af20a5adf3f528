import pytest
from hypothesis import given
from hypothesis import strategies as st

from quoth.extract.boundaries import snap


@pytest.mark.parametrize(
    ("marked", "answer"),
    [
        ("by Har<per Le>e in", "Harper Lee"),
        ("in <(1960).> It", "1960"),
        ("<Paris,> France", "Paris"),
        ('the <"Iliad",> a', "Iliad"),
        ("le <« Vasa »> est", "Vasa"),
        ("<WBT (1110 AM>) is", "WBT (1110 AM)"),
        ("the <U.S>. army", "U.S."),
        ("costs 3.<5 million>", "3.5 million"),
        ("is <27>,500 now", "27,500"),
        ("use <--force>.", "--force"),
        ("in </etc/apt/>.", "/etc/apt/"),
        ("at <-5> degrees", "-5"),
        ("in <C++>.", "C++"),
        ("about <45%>.", "45%"),
        ("<**bold**>", "bold"),
        ("le <cafe>\u0301 noir", "cafe\u0301"),
        ("a <...> b", ""),
    ],
)
def test_snaps_to_whole_words(marked, answer):
    text = marked.replace("<", "").replace(">", "")
    start, end = snap(text, marked.index("<"), marked.index(">") - 1)
    assert text[start:end] == answer


@given(st.text("ab1 .,()\"'-/\n\u0301😀", min_size=1, max_size=20), st.integers(0, 20), st.integers(0, 20))
def test_never_cuts_a_word_or_keeps_a_space(text, one, other):
    start, end = snap(text, *sorted([one % len(text), other % len(text) + 1]))
    assert 0 <= start <= end <= len(text)
    if start < end:
        assert text[start:end] == text[start:end].strip()
        assert not any(0 < cut < len(text) and text[cut - 1 : cut + 1].isalnum() for cut in (start, end))
