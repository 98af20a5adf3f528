import pytest

from quoth.documents import BlockKind
from quoth.extract.mention import Mention
from quoth.extract.values import span_of
from quoth.language import get_language
from quoth.passages import Origin, Passage


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("We meet [tomorrow] at noon.", ("date", "2026-03-05")),
        ("We meet tomorrow [at noon].", ("time", "T12:00")),
        ("It ends on [30 June] 2031.", ("date", "2031-06-30")),
        ("It ends on 30 [June] 2031.", ("date", "2031-06")),
        ("It ends on 30 [June 2031].", ("date", "2031-06")),
        ("It fell on [Monday] 17 January 1994 at 13:31.", ("date", "1994-01-17")),
        ("It fell on [17 January 1994] at 13:31.", ("date", "1994-01-17")),
        ("It opened [three years] ago.", ("duration", "P3Y")),
        ("Pay within [45] days.", ("number", {"number": 45, "unit": None})),
        ("It is [2000] km long.", ("length", {"number": 2000, "unit": "km"})),
        ("It is [about $900 per month].", ("money", {"number": 900, "unit": "USD"})),
        ("Ask [Dr. Quill].", ("person", None)),
        ("It was [before 1990].", None),
        ("It is [$900 or $950].", None),
        ("It cost $[3] million.", None),
        ("It ends on [30] June 2031.", None),
        ("It ends [soon].", None),
    ],
)
def test_an_answer_that_is_more_or_less_than_an_annotation(marked, expected):
    text = marked.replace("[", "").replace("]", "")
    origin, sentences = Origin("note", date="2026-03-04"), [(0, len(text))]
    passage = Passage(origin, 0, text, get_language("en"), BlockKind.PARAGRAPH, [], sentences, [])
    span = span_of(Mention(passage, marked.index("["), marked.index("]") - 1))
    assert (span and (span.types[0], span.value)) == expected
