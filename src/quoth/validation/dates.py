"""Whether a passage speaks of the date that a question asks about."""

from collections.abc import Sequence

from quoth.annotators import outermost
from quoth.annotators.time import date_parts
from quoth.language.cues import Stretch, cue, overlap
from quoth.passages import Passage
from quoth.results import SpanType, Value
from quoth.validation.matching import find
from quoth.validation.parts import Part
from quoth.validation.prose import Prose
from quoth.validation.values import When, period

_DATES = (SpanType.DATE, SpanType.YEAR)
_FOREVER = 10_000  # years


def temporal_coefficient(asked: Sequence[Value], passage: Passage) -> int:
    """Prodicos's measure, from -2 to 2: the best passage date for each question date, and the worst of those."""
    stated = [end for span in outermost(passage.spans) if span.types[0] in _DATES for end in _ends(span.value)]
    stated = stated or _ends(passage.origin.date)
    wanted = [end for date in asked for end in _ends(date)]
    return min((max((_compare(date, other) for other in stated), default=0) for date in wanted), default=2)


def _ends(value: Value) -> list[tuple[int | None, ...]]:
    values = [value.get("low"), value.get("high")] if isinstance(value, dict) else [value]
    return [parts for end in values if isinstance(end, str) and (parts := date_parts(end))]


def _compare(asked: tuple[int | None, ...], stated: tuple[int | None, ...]) -> int:
    if asked == stated:
        return 2
    if asked[0] is None or stated[0] is None:
        return -1
    if asked[0] != stated[0]:
        return -2
    return -1 if any(one and other and one != other for one, other in zip(asked, stated, strict=True)) else 1


def other_date(question: Prose, text: Prose, answer: Stretch) -> str | None:
    """The date that a stretch of text is about, if it is not one that the question asks about."""
    asked = [when for part, when in _dates(question) if not _is_in_brackets(question, part)]
    if not asked:
        return None

    def fits(when: When) -> bool:
        return any(map(when.meets, asked))

    stated = [(part, when) for part, when in _dates(text) if fits(when) or not _is_aside(text, part, question)]
    dates = [(part, when) for part, when in stated if not overlap(part.stretch, answer) or fits(when)]
    for scope in (text.clause(answer[0]), text.sentence(answer[0]), text.whole):
        if near := [(part, when) for part, when in dates if overlap(part.stretch, scope)]:
            if any(fits(when) for _, when in near):
                return None
            # The date asked about may only identify someone, in a sentence that offers no answer of its own.
            if any(fits(when) and not _has_rival(text, part, answer, question) for part, when in dates):
                return None
            return near[0][0].text
    return None if stated else _date_of_document(text, asked)


def _is_in_brackets(question: Prose, date: Part) -> bool:
    """The "(born 1950)" or "(1950-2020)" that only says who is meant."""
    clause = question.clause(date.start)
    is_life = len(date.meanings) > 1 or cue(question.language, "birth").search(question.text, *clause)
    return bool(is_life) and question.text.startswith("(", clause[0])


def _is_aside(text: Prose, date: Part, question: Prose) -> bool:
    """A date of birth says nothing of when the rest happened, nor do the two ends of a life in brackets."""
    births = cue(text.language, "birth").finditer(text.text, *text.clause(date.start))
    is_birth = any(found.start() < date.start <= found.end() + 1 for found in births)
    is_life = len(date.meanings) > 1 and date.type == SpanType.DATE and text.text[: date.start].endswith(("(", "; "))
    return (is_birth or is_life) and not cue(question.language, "birth").search(question.text)


def _date_of_document(text: Prose, asked: list[When]) -> str | None:
    """For a passage with no date: that of its headings, or else of its document."""
    dates = [(part.text, when) for part, when in _dates(text.heading)]
    if not dates and (written := text.passage.origin.date) and (when := period(written)):
        dates = [(written, when)]
    return dates[0][0] if dates and not any(when.meets(other) for _, when in dates for other in asked) else None


def _has_rival(text: Prose, date: Part, answer: Stretch, question: Prose) -> bool:
    """Whether the sentence of the date holds something of the answer's kind that the question does not."""
    kinds = {(part.kind, part.type) for part in text.within(answer) if part.is_fact}
    alike = [part for part in text.within(text.sentence(date.start)) if (part.kind, part.type) in kinds]
    return any(part != date and not overlap(part.stretch, answer) and not find(part, text, question) for part in alike)


def _dates(text: Prose) -> list[tuple[Part, When]]:
    """Each date with the days that it covers: all those after it, if it is "since 1995"."""
    dates = []
    for part in text.parts:
        if part.type in _DATES and (when := period(part.value)):
            bound = text.bound(part) if when.year is not None else None
            first = (-_FOREVER, 1, 1) if bound in ("below", "at_most") else when.first
            last = (_FOREVER, 12, 31) if bound in ("above", "at_least") else when.last
            dates.append((part, When(first, last)))
    return dates
