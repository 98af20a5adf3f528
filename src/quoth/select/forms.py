"""Gather the reader's spans into forms: the distinct wordings of an answer, each with its weight."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from quoth.extract.looks import Look
from quoth.extract.mention import Mention
from quoth.question import Analysis
from quoth.select.edges import fitted_edges

_COPY = 0.75  # two sentences that share this much of their terms are one statement
_MAX_FORMS = 10
_NEVER = -50  # log-odds; a dropped token's are so low that they would round to nothing


@dataclass(frozen=True)
class Sighting:
    """A mention, whose score is the reader's log-odds, and the look that found it."""

    mention: Mention
    look: Look
    weight: float

    @cached_property
    def sentence(self) -> int:
        return self.mention.passage.sentence_at(self.mention.start)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(self.mention.passage.sentence_terms[self.sentence])

    def repeats(self, other: "Sighting") -> bool:
        """Whether it stands in a copy of the other's sentence, or in that sentence seen by another window."""
        return self.look is not other.look and len(self.terms & other.terms) >= _COPY * len(self.terms | other.terms)


@dataclass(frozen=True)
class Form:
    sightings: list[Sighting]  # best first

    @property
    def best(self) -> Sighting:
        return self.sightings[0]

    @cached_property
    def independent(self) -> list[Sighting]:
        return independent(self.sightings)

    @cached_property
    def weight(self) -> float:
        return sum(sighting.weight for sighting in self.independent)


def independent(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Those that do not repeat an earlier one: agreement counts, but copies do not."""
    kept: list[Sighting] = []
    for sighting in sightings:
        if not any(map(sighting.repeats, kept)):
            kept.append(sighting)
    return kept


def gather_forms(looks: Sequence[Look], question: Analysis) -> list[Form]:
    """The weightiest forms, best first, and the best of each window so that no reading goes unlisted."""
    by_wording: dict[str, list[Sighting]] = {}
    for sighting in sorted(
        (found for look in looks for found in _sightings(look, question)), key=lambda found: -found.weight
    ):
        by_wording.setdefault(" ".join(sighting.mention.text.casefold().split()), []).append(sighting)
    forms = sorted(map(Form, by_wording.values()), key=lambda form: -form.weight)
    leaders = {form.best.look: form for form in reversed(forms)}
    return [form for rank, form in enumerate(forms) if rank < _MAX_FORMS or leaders[form.best.look] is form]


def _sightings(look: Look, question: Analysis) -> Iterator[Sighting]:
    """Spans that snap to the same words add up their odds."""
    odds_at: dict[tuple[int, int], float] = {}
    for mention in look.mentions:
        place = fitted_edges(mention, question)
        odds_at[place] = odds_at.get(place, 0) + math.exp(max(mention.score, _NEVER))
    for (start, end), odds in odds_at.items():
        mention = Mention(look.window.passage, start, end, math.log(odds))
        yield Sighting(mention, look, odds * look.prior)
