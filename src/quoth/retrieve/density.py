"""Prodicos's retrieval: sentences where the question's units stand thick."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from quoth.annotators import find_times, outermost
from quoth.passages import Passage
from quoth.question import Analysis
from quoth.retrieve.focus import find_focus
from quoth.retrieve.query import Query, Word
from quoth.retrieve.units import Match, Region, Unit, find_matches, positions_of, words_of

ENTITY, PHRASE, KEYWORD = 3, 2, 1
_CONTEXT = 0.6  # what a unit is worth when only the headings or another sentence hold it


class DensityQuery(NamedTuple):
    units: list[Unit]
    parts: dict[Unit, Unit]  # each word of a longer unit, to that unit
    focus: Unit | None


def density_query(query: Query, question: Analysis) -> DensityQuery:
    """Entities and dates, noun phrases, then the other words. No word is in two units."""
    times = outermost(find_times(question.question, query.language)) if question.dates else []
    strongest = question.entities + [question.question[time.start : time.end] for time in times]
    grouped = [(text, ENTITY) for text in strongest] + [(text, PHRASE) for text in question.noun_phrases]
    units: list[Unit] = []
    taken: set[Word] = set()
    for text, weight in grouped:
        if words := [word for word in words_of(text, query) if word not in taken]:
            units.append(Unit(words, weight))
            taken.update(words)
    units += [Unit([word], KEYWORD) for word in query.words if word not in taken]
    parts = {
        Unit([word], unit.weight * word.idf / sum(other.idf for other in unit.words)): unit
        for unit in units
        if len(unit.words) > 1
        for word in unit.words
    }
    focus = words_of(question.focus or "", query)
    return DensityQuery(units, parts, next((unit for unit in units if unit.words == focus), None))


def dense_sentences(passage: Passage, query: DensityQuery) -> Iterator[Region]:
    """The sentences that match a unit, or a part of one, with their density scores."""
    matches = _matches(passage, query)
    nearby = {word for match in matches for word in match.unit.words}
    context = [
        unit
        for unit in (*query.units, *query.parts)
        if len(unit.words) == 1 and (unit.words[0] in nearby or unit.is_among(passage.heading_terms))
    ]
    for start, end in passage.sentences:
        sentence = positions_of(passage, start, end)
        if held := [match for match in matches if match.first in sentence]:
            words = {word for match in held for word in match.unit.words}
            extra = _CONTEXT * sum(unit.weight for unit in context if unit.words[0] not in words)
            yield Region(passage, start, end, density(held, query) + extra, held)


def density(matches: Sequence[Match], query: DensityQuery) -> float:
    """The weights of the m units matched, plus m times the mean of (w + w')/gap² over neighbouring matches."""
    units = {match.unit for match in matches}
    units -= {part for part in units if query.parts.get(part) in units}
    weight = sum(sorted(unit.weight for unit in units))
    if len(units) < 2:
        return weight
    pulls = [
        (left.unit.weight + right.unit.weight) / max(right.first - left.last, 1) ** 2
        for left, right in pairwise(matches)
    ]
    return weight + len(units) * sum(pulls) / len(pulls)


def _matches(passage: Passage, query: DensityQuery) -> list[Match]:
    """Whole units, other references to the focus, and then stray parts of units."""
    found = find_matches(passage, [*query.units, *query.parts])
    matches = [match for match in found if match.unit not in query.parts]
    if query.focus and query.focus.weight == ENTITY:
        matches = [match for match in matches if match.unit is not query.focus]
        matches += [Match(place[0], place[-1], query.focus) for place in find_focus(passage, query.focus.text)]
    taken = {position for first, last, _ in matches for position in range(first, last + 1)}
    matches += [match for match in found if match.first not in taken]
    return sorted(matches, key=lambda match: match.first)
