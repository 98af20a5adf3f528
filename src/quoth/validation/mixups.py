"""Whether a passage speaks of something that only looks like what is asked: a namesake, or another period's amount."""

from quoth.language.cues import Stretch, cue
from quoth.select.doubts import are_namesakes
from quoth.validation.dates import other_date
from quoth.validation.matching import find
from quoth.validation.prose import Part, Prose

_PERIODS = ("per_hour", "per_day", "per_week", "per_month", "per_quarter", "per_year")


def is_beside_the_point(question: Prose, text: Prose, answer: Stretch) -> bool:
    """Whether a stretch answers the question for another date, party or period."""
    return bool(other_date(question, text, answer) or namesake(question, text) or other_period(question, text, answer))


def namesake(question: Prose, text: Prose) -> Part | None:
    """The "Kestrel Air" that a text names in place of the question's "Osprey Air"."""
    heading = text.passage.heading_terms
    for asked in (part for part in question.parts if part.is_name):
        if find(asked, question, text) or set(text.language.terms(asked.text)).issubset(heading):
            continue
        for other in text.parts:
            if other.is_name and are_namesakes(asked.text, other.text) and not find(other, text, question):
                return other
    return None


def other_period(said: Prose, text: Prose, answer: Stretch) -> str | None:
    """The "per year" of an amount that a question or an answer takes to be monthly."""
    if not any(part.meanings and part.kind != "date" for part in text.within(answer)):
        return None
    meant, stated = _periods(said, (0, len(said.text))), _periods(text, text.sentence(answer[0]))
    return next(iter(stated.values()), None) if meant and meant.keys().isdisjoint(stated) else None


def _periods(text: Prose, stretch: Stretch) -> dict[str, str]:
    return {name: found[0] for name in _PERIODS if (found := cue(text.language, name).search(text.text, *stretch))}
