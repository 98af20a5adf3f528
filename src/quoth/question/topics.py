"""What a question is about: its keywords, and the entities, dates and noun phrases that they form."""

from typing import NamedTuple

from quoth.annotators import find_spans, outermost
from quoth.language import Language
from quoth.question.analysis import QuestionType
from quoth.question.heads import Head
from quoth.question.parsing import Parse
from quoth.results import SpanType, Value

_NAMED = frozenset(map(SpanType, ["person", "org", "name", "place", "country", "state", "city"]))
_TAGGED = _NAMED | {SpanType.DATE, SpanType.YEAR}


class Topics(NamedTuple):
    """Positions of words. No word is in two of the entities, dates and noun phrases."""

    keywords: list[int]
    entities: list[range]
    dates: dict[range, Value]
    noun_phrases: list[range]

    def focus(self, asked: range) -> range | None:
        """The first entity, else the first noun phrase outside the words that name the answer, else any."""
        others = [phrase for phrase in self.noun_phrases if phrase.start not in asked]
        return next(iter(self.entities or others or self.noun_phrases), None)


def find_topics(parse: Parse, head: Head | None, language: Language) -> Topics:
    consumed, fillers = parse.consumed, parse.lexicon.fillers
    keywords = [
        position
        for position, word in enumerate(parse.words)
        if word.term and position not in consumed and word.key not in fillers
    ]
    entities, dates = _entities_and_dates(parse, language)
    taken = set[int]().union(*entities, *dates)
    nouns = _nouns(parse, head, [position for position in keywords if position not in taken])
    return Topics(keywords, entities, dates, _runs(nouns))


def _entities_and_dates(parse: Parse, language: Language) -> tuple[list[range], dict[range, Value]]:
    entities, dates = list[range](), dict[range, Value]()
    spans = find_spans(parse.wording.question, language)
    for start, end, types, value in outermost([span for span in spans if span.types[0] in _TAGGED]):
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


def _nouns(parse: Parse, head: Head | None, positions: list[int]) -> list[int]:
    """The words that may be in a noun phrase. Once the main verb is past, "the annual report" is one."""
    lexicon, nouns, verb_seen = parse.lexicon, list[int](), False
    main_verb = parse.group("verb") or parse.group("only_verb")
    if head and lexicon.head_comes_last and parse.type == QuestionType.QUEL_GN_VERBE and head.position + 1 in positions:
        main_verb = range(head.position + 1, head.position + 2)  # "which countries border Spain"
    for position in positions:
        key = parse.key(position)
        continues_phrase = verb_seen and position - 1 in nouns[-1:] and not lexicon.is_past(key)
        if position in main_verb or (parse.is_verb(position) and not continues_phrase):
            verb_seen = True
        elif key not in lexicon.boundaries:
            nouns.append(position)
    return nouns


def _runs(positions: list[int]) -> list[range]:
    """Consecutive positions, joined."""
    runs: list[range] = []
    for position in positions:
        start = runs.pop().start if runs and runs[-1].stop == position else position
        runs.append(range(start, position + 1))
    return runs
