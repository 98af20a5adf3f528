"""Grow one item into the whole list that it stands in."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from quoth.annotators import outermost
from quoth.documents import BlockKind
from quoth.extract.boundaries import snap
from quoth.extract.grammar import grammar_of
from quoth.extract.mention import Mention
from quoth.extract.spans import noun_phrases
from quoth.language.tokens import plain
from quoth.question import Analysis
from quoth.results import SpanType

_LINE = re.compile(r"^[ \t]*(?P<bullet>(?:[-*•–]|\d{1,3}[.)]) +)?(?P<item>\S.*)", re.MULTILINE)
_MIN_UNCLOSED = 3  # items, for commas alone to make a list


class Enumeration(NamedTuple):
    mention: Mention  # the whole list, with the score of the item that it grew from
    parts: list[Mention]

    @property
    def items(self) -> list[str]:
        return [part.text for part in self.parts]

    def items_within(self, mention: Mention) -> list[str]:
        """The items that a mention touches, cut to its ends."""
        text = mention.passage.text
        return [text[max(p.start, mention.start) : min(p.end, mention.end)] for p in self.parts if p.overlaps(mention)]


def list_around(mention: Mention, question: Analysis) -> Enumeration | None:
    """The list that a mention is in or is, if the question expects several answers and there is one."""
    if question.count == 1:
        return None
    found = [
        items
        for items in (*_in_sentence(mention, question), *_in_lines(mention))
        if len(items) > 1 and items[0].start < mention.end and mention.start < items[-1].end
    ]
    if not found:
        return None
    items = next((items for items in found if len(items) == question.count), max(found, key=len))
    return Enumeration(replace(mention, start=items[0].start, end=items[-1].end), items)


def _in_sentence(mention: Mention, question: Analysis) -> Iterator[list[Mention]]:
    """Runs of phrases with commas between them, closed by a conjunction."""
    passage = mention.passage
    text, separator = plain(passage.text), grammar_of(passage.language).separator
    items: list[Mention] = []
    for phrase in _phrases(mention):
        between = text[items[-1].end : phrase.start] if items else ""
        if between.count("(") > between.count(")"):
            continue  # an aside on the item before
        gap = separator.fullmatch(text, items[-1].end, phrase.start) if items else None
        if not gap:
            if len(items) >= _MIN_UNCLOSED:
                yield _trimmed(items, mention, question)
            items = []
        items.append(phrase)
        if gap and gap["last"]:
            yield _trimmed(items, mention, question)
            items = []
    if len(items) >= _MIN_UNCLOSED:
        yield _trimmed(items, mention, question)


def _phrases(mention: Mention) -> list[Mention]:
    """The noun phrases of the mention's sentence. One never ends inside an annotated span."""
    passage = mention.passage
    start, end = passage.sentences[passage.sentence_at(mention.start)]
    places = [(phrase.start, phrase.end) for phrase in noun_phrases(passage, start, end, linked=True)]
    places += [(s.start, s.end) for s in passage.spans if start <= s.start < end and SpanType.METHOD not in s.types]
    phrases: list[Mention] = []
    for start, end in sorted(places):
        if phrases and start < phrases[-1].end:
            phrases[-1] = replace(phrases[-1], end=max(end, phrases[-1].end))
        else:
            phrases.append(Mention(passage, start, end))
    return phrases


def _trimmed(items: list[Mention], mention: Mention, question: Analysis) -> list[Mention]:
    """The first and last phrases may run on into the sentence: "borders France", "Spain signed"."""
    first, last = items[0], items[-1]
    passage = first.passage
    asked = frozenset(passage.language.terms(question.question))
    heads = list(noun_phrases(passage, first.start, first.end, asked, linked=True))
    tails = list(noun_phrases(passage, last.start, last.end, asked, linked=True))
    first = heads[-1] if heads and heads[-1].end == first.end and not first.span else first
    last = tails[0] if tails and tails[0].start == last.start and not last.span else last
    for span in outermost([span for span in passage.spans if SpanType.NAME in span.types]):
        if span.end == first.end and span.start > first.start:
            first = replace(first, start=span.start)
        if span.start == last.start and span.end < last.end:
            last = replace(last, end=span.end)
    rest = [*items[1:-1], last]
    kinds = {_kind(item) for item in rest}
    is_stranger = len(rest) > 1 and len(kinds) == 1 and _kind(first) not in kinds
    is_quoted = mention.overlaps(first) and mention.overlaps(rest[0])
    return rest if is_stranger and not is_quoted else [first, *rest]  # "In 1990, France and Italy..."


def _kind(item: Mention) -> tuple[bool, bool]:
    """Whether an item is a name, and whether it is a date or quantity."""
    span = item.span
    return (SpanType.NAME in span.types, span.value is not None) if span else (False, False)


def _in_lines(mention: Mention) -> Iterator[list[Mention]]:
    """Runs of lines that have bullets, that follow a colon, or that the document marked as items."""
    passage = mention.passage
    items: list[Mention] = []
    is_open = passage.kind is BlockKind.ITEM
    for line in _LINE.finditer(passage.text):
        has_colon = line["item"].rstrip().endswith(":")
        is_lead_in = has_colon or line["item"] in (passage.origin.title, *passage.section)
        if is_lead_in or not (line["bullet"] or is_open):
            yield items
            items, is_open = [], has_colon or (is_lead_in and is_open)
        else:
            start, end = snap(passage.text, *line.span("item"))
            if start < end:
                items.append(Mention(passage, start, end))
            is_open = is_open and not line["bullet"]
    yield items
