import unicodedata
from itertools import combinations

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.annotators import find_acronyms, find_spans, in_base_units, outermost
from quoth.language import CODES, get_language

WORDS = """
1 2 05 12 1990 2000 1,200 2,5 3.5 999999999999999999 ½ ٣ ² one un two deux million trillion first 21st
$ € EUR % km m M years ans old aged to à and et between entre of de d' l' by en rubbing frottant half a thirds
May mai Monday Jane Austen The La Sept Mr. J. President doctor prime vice Conseil Paris WHO or
"""
PIECES = [*WORDS.split(), *"-–.,:()[]\"«'’\n\t\0\u00a0\u202f\u0301\u00ad\u212b\u0958\u1100\u1161ßİſœÉ😀"]
awkward_text = st.lists(
    st.tuples(st.sampled_from(PIECES) | st.text(max_size=2), st.sampled_from([" ", " ", ""])).map("".join),
    max_size=25,
).map("".join)


def tagged(text, code="en", keep=list):
    return [(text[start:end], types[0]) for start, end, types, _ in keep(find_spans(text, get_language(code)))]


def value(text, code):
    return find_spans(text, get_language(code))[0].value


@settings(max_examples=400)
@given(awkward_text, st.sampled_from(CODES))
def test_spans_are_ordered_and_never_partly_overlap(text, code):
    spans = find_spans(text, get_language(code), "2031-06-30")
    assert spans == sorted(spans, key=lambda span: (span.start, -span.end))
    assert all(0 <= span.start < span.end <= len(text) and span.types for span in spans)
    assert all(b.start >= a.end or b.end <= a.end for a, b in combinations(spans, 2))
    assert orjson.loads(orjson.dumps([span.value for span in spans])) == [span.value for span in spans]


@given(awkward_text, st.sampled_from(CODES))
def test_acronyms_lie_within_the_text(text, code):
    for found in find_acronyms(text, get_language(code)):
        assert text[found.short_start : found.short_end].strip()
        assert text[found.long_start : found.long_end].strip()


def test_decomposed_accents_and_odd_spaces_change_nothing():
    text = "Émile Zola, écrivain, paie 27 500 euros à l'Académie française en février 1898."
    awkward = unicodedata.normalize("NFD", text).replace(" 500", "\u202f500").replace("'", "’")
    expected = tagged(text, "fr")
    assert [kind for _, kind in expected] == ["person", "role", "money", "org", "date", "year"]
    assert [
        (unicodedata.normalize("NFC", written).replace("\u202f", " "), kind) for written, kind in tagged(awkward, "fr")
    ] == expected


@pytest.mark.parametrize(
    ("text", "code", "expected"),
    [
        ("on 30 June 2031", "en", [("30 June 2031", "date")]),
        ("On Monday Jane Austen left", "en", [("Monday", "date"), ("Jane Austen", "person")]),
        ("he was 35 years old", "en", [("35 years old", "age")]),
        ("it took 35 years", "en", [("35 years", "duration")]),
        ("in 2000 km of track, for $1999", "en", [("2000 km", "length"), ("$1999", "money")]),
        ("from 5% in 1990 to 20%", "en", [("5%", "rate"), ("1990", "year"), ("20%", "rate")]),
        ("by paying $5 to Mary", "en", [("by paying", "method"), ("$5", "money"), ("Mary", "person")]),
        ("She met Theresa May.", "en", [("Theresa May", "person")]),
        ("il regarde La Sept", "fr", [("La Sept", "name")]),
        ("Quand le Vasa a-t-il coulé ?", "fr", [("Vasa", "name")]),
        ("Who invented the paper clip?", "en", []),
    ],
)
def test_overlaps_are_settled(text, code, expected):
    assert tagged(text, code, outermost) == expected


def test_a_range_holds_its_bounds():
    spans = find_spans("5 to 10 km", get_language("en"))
    assert [span.value for span in spans] == [
        {"low": 5, "high": 10, "unit": "km"},
        {"number": 5, "unit": "km"},
        {"number": 10, "unit": "km"},
    ]


def test_types_run_from_the_most_specific():
    assert find_spans("Paris", get_language("fr"))[0].types == ("city", "place", "name")


def test_equal_amounts_are_equal_in_base_units():
    assert in_base_units(value("2,5 km", "fr")) == in_base_units(value("2500 m", "en"))
    assert in_base_units(value("1-2 ha", "fr")) == {"low": 10_000, "high": 20_000, "unit": "m²"}
    assert in_base_units(value("3 feet", "en")) != in_base_units(value("3 m", "en"))


@pytest.mark.parametrize("other", [None, "2031-06", {"low": "1990", "high": "1995"}, {"number": 5, "unit": "EUR"}])
def test_other_values_have_no_base_unit(other):
    assert in_base_units(other) == other
