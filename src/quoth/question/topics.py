"""What a question is about: its keywords, and the entities, dates and noun phrases that they form."""

from itertools import groupby
from typing import NamedTuple

from quoth.annotators import find_spans, outermost
from quoth.language import Language
from quoth.question.heads import Head
from quoth.question.parsing import Parse
from quoth.results import SpanType, Value

_NAMED = frozenset(map(SpanType, ["person", "org", "name", "place", "country", "state", "city"]))
_DATED = frozenset([SpanType.DATE, SpanType.YEAR])


class Topics(NamedTuple):
    """Positions of words. No word is in two of the entities, dates and noun phrases."""

    keywords: list[int]
    entities: list[range]
    dates: dict[range, Value]
    noun_phrases: list[range]

    def focus(self, head: Head | None) -> range | None:
        """The first entity, else the first noun phrase that does not name the answer, else any."""
        others = [phrase for phrase in self.noun_phrases if not head or head.position not in phrase]
        return next(iter(self.entities or others or self.noun_phrases), None)


def find_topics(parse: Parse, language: Language) -> Topics:
    consumed, fillers = parse.consumed, parse.lexicon.fillers
    keywords = [
        position
        for position, word in enumerate(parse.words)
        if word.term and position not in consumed and word.key not in fillers
    ]
    entities, dates = _entities_and_dates(parse, language)
    taken = set(parse.group("verb")).union(*entities, *dates)
    nouns = [position for position in keywords if position not in taken and _may_be_noun(parse, position)]
    return Topics(keywords, entities, dates, _runs(nouns))


def _entities_and_dates(parse: Parse, language: Language) -> tuple[list[range], dict[range, Value]]:
    entities, dates = [], {}
    spans = find_spans(parse.wording.question, language)
    for start, end, types, value in outermost([span for span in spans if span.types[0] in _NAMED | _DATED]):
        # A tagger may take a capitalised "Name" or "Citez" for part of a name.
        inside = [
            position
            for position, word in enumerate(parse.words)
            if start < word.end and word.start < end and position not in parse.consumed
        ]
        if inside and types[0] in _NAMED:
            entities.append(range(inside[0], inside[-1] + 1))
        elif inside and value is not None:
            dates[range(inside[0], inside[-1] + 1)] = value
    return entities, dates


def _may_be_noun(parse: Parse, position: int) -> bool:
    key = parse.words[position].key
    return key not in parse.lexicon.boundaries and not parse.is_verb(position)


def _runs(positions: list[int]) -> list[range]:
    """Consecutive positions, joined."""
    runs = [[at for _, at in run] for _, run in groupby(enumerate(positions), lambda pair: pair[1] - pair[0])]
    return [range(run[0], run[-1] + 1) for run in runs]
