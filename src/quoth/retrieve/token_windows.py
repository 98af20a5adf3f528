"""Predictive annotation's retrieval: windows of a few sentences that hold a QA-Token and the question's words."""

from collections import Counter
from collections.abc import Sequence

from quoth.passages import Passage
from quoth.question import Analysis
from quoth.retrieve.query import Query
from quoth.retrieve.units import Match, Region, Unit, find_matches, positions_of, words_of

_TOKEN = Unit((), 4)  # the @SYN of the QA-Tokens asked for
_PROPER, _COMMON = 2, 1
_DENSITY = 0.99  # less than any unit, so that it only orders windows that match alike


def window_units(query: Query, question: Analysis) -> list[Unit]:
    proper = words_of(" ".join(question.entities), query)
    return [Unit([word], _PROPER if word in proper else _COMMON) for word in query.words if word.holders]


def best_window(
    passage: Passage, units: Sequence[Unit], tokens: Sequence[tuple[int, int]] | None, sentences: int
) -> Region | None:
    """The passage's best window, the smaller of two that tie. Units in its headings count in every window.

    `tokens` are the places of the spans asked for. A window needs one, unless the question asks for none.
    """
    matches = find_matches(passage, units)
    for start, end in tokens or ():
        if span := positions_of(passage, start, end):
            matches.append(Match(span[0], span[-1], _TOKEN))
    by_sentence: list[list[Match]] = [[] for _ in passage.sentences]
    for match in sorted(matches, key=lambda match: match.first):
        by_sentence[passage.sentence_at(passage.tokens[match.first].start)].append(match)
    headed = {unit for unit in units if unit.is_among(passage.heading_terms)}
    best = None
    for size in range(sentences):
        for first in range(len(by_sentence) - size):
            if not (by_sentence[first] and by_sentence[first + size]):
                continue
            held = [match for sentence in by_sentence[first : first + size + 1] for match in sentence]
            matched = {match.unit for match in held}
            weight = sum([unit.weight for unit in matched | headed])
            lacks_token = tokens is not None and (_TOKEN not in matched or weight == _TOKEN.weight)
            if lacks_token or (best and weight + _DENSITY <= best.score):
                continue
            score = weight + _DENSITY * len(matched) / max(_shortest_stretch(held, len(matched)), len(matched))
            if not best or score > best.score:
                start, end = passage.sentences[first][0], passage.sentences[first + size][1]
                best = Region(passage, start, end, score, [match for match in held if match.unit is not _TOKEN])
    return best


def _shortest_stretch(matches: Sequence[Match], units: int) -> int:
    """The length in words of the shortest stretch that holds a match of each unit."""
    lengths, first = [], 0
    held = Counter[Unit]()
    for match in matches:
        held[match.unit] += 1
        while held[matches[first].unit] > 1:
            held[matches[first].unit] -= 1
            first += 1
        if len(held) == units:
            lengths.append(match.last - matches[first].first + 1)
    return min(lengths)
