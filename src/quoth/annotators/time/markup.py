"""Prodicos's temporal XML: the same readings as `find_times`, with their structure marked."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from quoth.annotators.time.grammar import Grammar, get_grammar
from quoth.annotators.time.phrases import shape
from quoth.annotators.time.readings import Reading, read_phrases
from quoth.annotators.time.tagger import tense_at
from quoth.annotators.time.values import iso_value
from quoth.language import Language
from quoth.language.tokens import plain

_NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
_LONGEST_LEAD = 24
# A rule's field: the element that marks it, and the part of the moment that is its value.
_FIELDS = {
    "day": ("no-jour", "day"),
    "month": ("mois", "month"),
    "iso_month": ("mois", "month"),
    "year": ("annee", "year"),
    "bare_year": ("annee", "year"),
    "short_year": ("annee", "year"),
    "clipped_year": ("annee", "year"),
    "hour": ("heure", "hour"),
    "named_hour": ("heure", "hour"),
    "minute": ("minute", "minute"),
}


class _Element(NamedTuple):
    start: int
    end: int
    name: str
    attributes: dict[str, str | None]
    children: tuple["_Element", ...] = ()


def temporal_xml(text: str, language: Language, date: str | None = None) -> str:
    """The text under a `<text>` root, its dates and times marked. What XML forbids becomes U+FFFD."""
    text = unicodedata.normalize("NFC", text)
    elements = tuple(_Marker(plain(text), get_grammar(language), date).elements())
    return re.sub(_NOT_XML, "\ufffd", _write(text, _Element(0, len(text), "text", {}, elements)))


class _Marker:
    def __init__(self, text: str, grammar: Grammar, date: str | None) -> None:
        self._text, self._grammar, self._date = text, grammar, date
        self._marked_to = 0

    def elements(self) -> Iterator[_Element]:
        for offset, reading in read_phrases(self._text, self._grammar.phrases(self._text), self._grammar):
            if reading.moment.duration:
                continue
            tense = tense_at(self._text, offset, reading, self._grammar)
            ends = zip(reading.parts, (reading.moment, reading.until), strict=True) if reading.until else ()
            for end in [part._replace(moment=moment) for part, moment in ends] or [reading]:
                yield from self._element(offset, end, tense)

    def _element(self, offset: int, reading: Reading, tense: int) -> Iterator[_Element]:
        moment, start, end = reading.moment, offset + reading.start, offset + reading.end
        if reading.parts:
            name = "date-time"
            children = [child for part in reading.parts for child in self._element(offset, part, tense)]
        else:
            children = list(self._lead(start))
            if not children and moment.is_year and self._text[start:end].isdigit():
                return  # Prodicos takes a bare number for a year only after a leading word
            children += sorted(self._fields(offset, reading), key=lambda field: field.start)
            name = _element_name(reading)
        self._marked_to = end
        attributes = {"type": "date" if name == "duree" else "lin"}
        value = iso_value(moment, self._date, tense)
        start = min(start, children[0].start) if children else start
        yield _Element(start, end, name, {**attributes, "iso8601": value}, tuple(children))

    def _lead(self, start: int) -> Iterator[_Element]:
        reach = max(start - _LONGEST_LEAD, 0)
        before = shape(self._text[reach:start])
        for direction, words in self._grammar.data["leads"].items():
            if found := re.compile(rf"\b({words}) *$").search(before, max(self._marked_to - reach, 0)):
                yield _Element(reach + found.start(1), reach + found.end(1), "mod-pre", {"type": direction})
                return

    def _fields(self, offset: int, reading: Reading) -> Iterator[_Element]:
        for field, place in reading.match.written.items() if reading.match else ():
            if field in _FIELDS:
                name, part = _FIELDS[field]
                start, end = offset + place.start, offset + place.stop
                kind = "num" if self._text[start].isdigit() else "car"
                yield _Element(start, end, name, {"type": kind, "val": f"{getattr(reading.moment, part):02}"})


def _element_name(reading: Reading) -> str:
    moment = reading.moment
    if not moment.has_date:
        return "time"
    if moment.year is None or moment.day is None:
        return "duree"  # an incomplete date, not a length of time
    return "date-time" if moment.has_time else "date"


def _write(text: str, element: _Element) -> str:
    attributes = "".join(f' {name}="{value}"' for name, value in element.attributes.items() if value)
    content = "".join(_content(text, element))
    return f"<{element.name}{attributes}>{content}</{element.name}>"


def _content(text: str, element: _Element) -> Iterable[str]:
    position = element.start
    for child in element.children:
        yield _escape(text[position : child.start])
        yield _write(text, child)
        position = child.end
    yield _escape(text[position : element.end])


def _escape(text: str) -> str:
    return escape(text, quote=False).replace("\r", "&#13;")  # a parser would drop a bare carriage return
