import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.annotators.time import date_parts, find_times, temporal_xml
from quoth.language import get_language
from quoth.language.tokens import plain

EN, FR = get_language("en"), get_language("fr")
PIECES = """1989 30 5 0 00 2023-09-09 13:31 14h30 1er 3rd May mai sept. Monday lundi hier ago last dernier years ans
    century siècle XIXe BC av. J.-C. pm h to à au et and between entre le the of million two deux quarter noon
    week night ce this année il y a - / , . < & ' \0 \r é"""
temporal_texts = st.lists(
    st.tuples(st.sampled_from(re.split("[ \n]+", PIECES)), st.sampled_from([" ", " ", " ", "", "-"])).map("".join),
    max_size=12,
).map("".join)
document_dates = st.sampled_from([None, "2016", "2016-02", "2016-02-29", "0001-01-01", "9999-12-31"])


def tags(text, language=EN, date=None):
    return [(text[s.start : s.end], s.types, s.value) for s in find_times(text, language, date)]


def squeezed(xml):
    return re.sub(r"\s", "", xml)


def test_a_date_holds_its_year():
    assert tags("on 30 June 2031.") == [("30 June 2031", ("date",), "2031-06-30"), ("2031", ("year",), "2031")]


def test_a_range_holds_the_ends_that_are_written_whole():
    assert tags("(1775-1817)") == [
        ("1775-1817", ("date",), {"low": "1775", "high": "1817"}),
        ("1775", ("year", "date"), "1775"),
        ("1817", ("year", "date"), "1817"),
    ]
    assert [text for text, _, _ in tags("du 3 au 5 mai 1989", FR)] == ["3 au 5 mai 1989", "5 mai 1989", "1989"]


def test_types_of_times_and_durations():
    found = tags("At noon, she left for two days; back on 3 May at 9:15")
    assert [types for _, types, _ in found] == [("time",), ("duration",), ("date", "time")]


def test_jane_austen_has_both_her_dates():
    text = "Jane Austen (16 décembre 1775, Steventon, Hampshire - 18 juillet 1817, Winchester) est une écrivain"
    assert [value for _, types, value in tags(text, FR) if types == ("date",)] == ["1775-12-16", "1817-07-18"]


@pytest.mark.parametrize(
    ("text", "date", "value"),
    [
        ("30 May", None, "--05-30"),
        ("30 May", "2031", "2031-05-30"),
        ("30 May", "2031-06-30", "2031-05-30"),
        ("30 December", "2031-06-30", "2031-12-30"),
        ("30 December", "2031-01-02", "2030-12-30"),
        ("29 February", "2031-03-02", None),
        ("yesterday", None, None),
        ("yesterday", "2031-06", None),
        ("yesterday", "2032-03-01", "2032-02-29"),
        ("last month", "2031-01", "2030-12"),
        ("last month", "2031", None),
        ("last year", "2031", "2030"),
        ("next week", "2026-12-25", "2026-W53"),
        ("Monday at 9:00", None, None),
    ],
)
def test_only_the_documents_date_completes_a_value(text, date, value):
    assert [found for _, _, found in tags(text, EN, date)] == [value]


@given(st.dates().filter(lambda day: 1000 <= day.year <= 2100))
def test_every_way_to_write_a_day_gives_one_value(day):
    month = FR.table("time")["words"]["month"][str(day.month)].split(", ")[0]
    written = [(f"{day:%B} {day.day}, {day.year}", EN), (f"{day:%m/%d/%Y}", EN), (day.isoformat(), EN)]
    written += [(f"{day.day} {month} {day.year}", FR), (f"{day:%d/%m/%Y}", FR)]
    assert {tags(text, language)[0][2] for text, language in written} == {day.isoformat()}


@settings(max_examples=400)
@given(temporal_texts, st.sampled_from([EN, FR]), document_dates)
def test_spans_are_sorted_and_never_cross(text, language, date):
    spans = find_times(plain(text), language, date)
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert spans == sorted(spans, key=lambda span: (span.start, -span.end))
    assert not any(first.start < second.start < first.end < second.end for first, second in pairwise(spans))


@pytest.mark.parametrize(
    ("value", "parts"),
    [
        ("1989-05-30T13:31", (1989, 5, 30)),
        ("1989-05", (1989, 5, None)),
        ("1998-Q3", (1998, None, None)),
        ("--05-30", (None, 5, 30)),
        ("-0043", (-43, None, None)),
        *((value, None) for value in ("199", "T13:31", "P3Y", None, {"low": "1914", "high": "1918"})),
    ],
)
def test_date_parts(value, parts):
    assert date_parts(value) == parts


def test_the_prodicos_paper_s_text():
    text = (
        "En mars 1989, La Sept devient la Société européenne de programmes de télévision et reçoit du CSA"
        " l'autorisation d'émettre sur le satellite TDF 1 en avril 1989."
        " Elle commence à diffuser ses programmes le 30 mai 1989"
    )
    assert squeezed(temporal_xml(text, FR)) == squeezed("""<text>
        <duree type="date" iso8601="1989-03"><mod-pre type="eq">En</mod-pre>
        <mois type="car" val="03">mars</mois> <annee type="num" val="1989">1989</annee></duree>,
        La Sept devient la Société européenne de programmes de télévision et reçoit du CSA
        l'autorisation d'émettre sur le satellite TDF 1
        <duree type="date" iso8601="1989-04"><mod-pre type="eq">en</mod-pre>
        <mois type="car" val="04">avril</mois> <annee type="num" val="1989">1989</annee></duree>.
        Elle commence à diffuser ses programmes
        <date type="lin" iso8601="1989-05-30"><mod-pre type="eq">le</mod-pre>
        <no-jour type="num" val="30">30</no-jour> <mois type="car" val="05">mai</mois>
        <annee type="num" val="1989">1989</annee></date></text>""")


def test_a_date_time_in_xml():
    assert squeezed(temporal_xml("lundi 17 janvier 1994 à 13\u202fh\u202f31", FR)) == squeezed("""<text>
        <date-time type="lin" iso8601="1994-01-17T13:31">
        <date type="lin" iso8601="1994-01-17">lundi <no-jour type="num" val="17">17</no-jour>
        <mois type="car" val="01">janvier</mois> <annee type="num" val="1994">1994</annee></date>
        <time type="lin" iso8601="T13:31"><mod-pre type="eq">à</mod-pre>
        <heure type="num" val="13">13</heure> h <minute type="num" val="31">31</minute></time>
        </date-time></text>""")


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("3 sept. 1989", [("date", "1989-09-03", None)]),
        ("le 30 mai", [("duree", "--05-30", "eq")]),
        ("jusqu’à 1990, depuis 1989", [("duree", "1990", "lt"), ("duree", "1989", "gt")]),
        ("la saison 1989 dure trois mois", []),
    ],
)
def test_xml_elements_and_their_leading_words(text, marked):
    root = ElementTree.fromstring(temporal_xml(text, FR))
    leads = [next((lead.get("type") for lead in element.iter("mod-pre")), None) for element in root]
    assert [(element.tag, element.get("iso8601"), lead) for element, lead in zip(root, leads, strict=True)] == marked


@settings(max_examples=400)
@given(temporal_texts, st.sampled_from([EN, FR]), document_dates)
def test_xml_is_well_formed_and_keeps_the_text(text, language, date):
    root = ElementTree.fromstring(temporal_xml(text, language, date))
    assert "".join(root.itertext()) == text.replace("\0", "\ufffd")


@given(st.text(st.characters()))
def test_xml_of_any_characters_is_well_formed(text):
    assert ElementTree.fromstring(temporal_xml(f"{text} le 3 mai {text}\ud800", FR)).tag == "text"
