import pytest
from hypothesis import given
from hypothesis import strategies as st

from quoth.documents import BlockKind
from quoth.extract.mention import Mention
from quoth.language import get_language
from quoth.passages import Origin, Passage
from quoth.select.fragments import pad


def mention(before, answer, after):
    text = before + answer + after
    passage = Passage(Origin("0"), 0, text, get_language("en"), BlockKind.PARAGRAPH, [], [(0, len(text))], [])
    return Mention(passage, len(before), len(before + answer))


@pytest.mark.parametrize(
    ("parts", "limit", "fragment"),
    [
        (("one two ", "three", " four five"), 16, "two three four"),
        (("", "one", " two three four"), 14, "one two three"),
        (("déjà ", "été", " là"), 10, "été là"),
        (("", "one two three", ""), 9, "one two"),
        (("", "ééééé", ""), 5, "éé"),
        (("paid 1,200,000 ", "euros", ""), 12, "euros"),
    ],
)
def test_fragments_keep_words_and_characters_whole(parts, limit, fragment):
    assert pad(mention(*parts), limit).text == fragment


TEXT = st.text("ab é𝄞語,.1\u0301", max_size=40)


@given(TEXT, TEXT.filter(str.strip), TEXT, st.integers(4, 60))
def test_a_fragment_fits_and_holds_an_answer_that_fits(before, answer, after, limit):
    fragment = pad(mention(before, answer, after), limit)
    assert 0 < len(fragment.text.encode()) <= limit
    assert answer in fragment.text or answer.startswith(fragment.text)
