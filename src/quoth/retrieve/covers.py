"""MultiText's retrieval: the least probable extents that hold some of the query's terms."""

import math
from collections.abc import Iterator, Sequence

from quoth.index.protocol import View
from quoth.passages import Passage
from quoth.question import Analysis
from quoth.retrieve.query import Query
from quoth.retrieve.units import Match, Region, Unit, find_matches, words_of


def cover_units(query: Query, question: Analysis) -> list[Unit]:
    """Each term weighs log(N/f). A quoted phrase is one term, taken to be as frequent as its rarest word."""
    phrases = list(filter(None, (words_of(phrase, query) for phrase in question.phrases)))
    singles = [[word] for word in query.words if not any(word in phrase for phrase in phrases)]
    return [
        Unit(words, math.log(query.statistics.terms / frequency))
        for words in phrases + singles
        if (frequency := min(word.occurrences for word in words))
    ]


def covers(matches: Sequence[Match]) -> Iterator[tuple[int, int, float]]:
    """Each extent that covers some set of units: its first and last positions, and its best set's score.

    An extent is a cover if the units at its ends do not recur inside it. A unit between them joins the set if
    it pays for the extent's length, so the subsets need not be listed.
    """
    for number, (first, last, opener) in enumerate(matches):
        yield first, last, opener.weight - math.log(last - first + 1)
        inside: list[Unit] = []
        for _, last, unit in matches[number + 1 :]:
            if unit is opener:
                break
            if unit not in inside:
                cost = math.log(last - first + 1)
                gain = sum([other.weight - cost for other in inside if other.weight > cost])
                yield first, last, opener.weight + unit.weight - 2 * cost + gain
                inside.append(unit)


def best_cover(passage: Passage, units: Sequence[Unit]) -> Region:
    """A term that the passage's headings hold counts as if it stood at the passage's far end."""
    tokens, matches = passage.tokens, find_matches(passage, units)
    first, last, score = max(covers(matches), key=lambda cover: cover[2], default=(0, 0, 0.0))
    inside = [match for match in matches if first <= match.first and match.last <= last]
    covered, cost = {match.unit for match in inside}, math.log(len(tokens) + 1)
    headed = [unit for unit in units if unit not in covered and unit.is_among(passage.heading_terms)]
    score += sum(max(unit.weight - cost, 0) for unit in headed)
    start, end = (tokens[first].start, tokens[last].end) if inside else passage.sentences[0]
    return Region(passage, start, end, score, inside)


def widen(found: Sequence[Region], width: int, view: View | None) -> list[list[Region]]:
    """Each cover widened about its midpoint to `width` bytes, as a piece of each passage that it reaches.

    With a `view`, which is asked once, covers are clipped to their documents; without, to their passages.
    """
    reach = width // 2
    middles = [cover.passage.start + (cover.start + cover.end) // 2 for cover in found]
    ranges = [(c.passage.origin.doc, max(at - reach, 0), at + reach) for c, at in zip(found, middles, strict=True)]
    around = view.read(ranges) if view and found else [[cover.passage] for cover in found]
    return [_pieces(*each, reach) for each in zip(found, around, middles, strict=True)]


def _pieces(cover: Region, passages: Sequence[Passage], middle: int, reach: int) -> list[Region]:
    passages = passages or [cover.passage]
    text, at = "".join(passage.text for passage in passages), middle - passages[0].start
    start = middle - len(text[:at].encode()[-reach:].decode(errors="ignore"))
    end = middle + len(text[at:].encode()[:reach].decode(errors="ignore"))
    pieces = []
    for passage in passages:
        first, last = max(start - passage.start, 0), min(end - passage.start, len(passage.text))
        if passage.place == cover.passage.place:
            pieces.append(cover._replace(start=first, end=last))
        elif first < last:
            pieces.append(Region(passage, first, last, cover.score))
    return pieces
