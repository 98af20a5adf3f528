"""What the checks are given."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from quoth.language.cues import Stretch, overlap
from quoth.validation.claim import Claim
from quoth.validation.matching import find
from quoth.validation.parts import Part
from quoth.validation.placing import Place
from quoth.validation.prose import Prose


@dataclass(frozen=True)
class Case:
    """An answer, its core, the best place that states it, and the texts that may back the rest."""

    claim: Claim
    core: list[Part]
    place: Place
    sources: Sequence[Prose]

    @cached_property
    def reading(self) -> list[tuple[Part, bool]]:
        """The parts of the reader's own answer there, less the question's, and whether the answer gives each."""
        text, best = self.place.prose, self.place.read.best_stretch
        parts = [part for part in text.within(best) if not find(part, text, self.claim.question)]
        placed = [part for part in text.within(self.place.stretch) if part.is_fact]
        return [(part, part in placed or bool(find(part, text, self.claim.answer))) for part in parts]

    @cached_property
    def values(self) -> list[tuple[Part, Part]]:
        """Each value of the answer with the one that states it: in the place or, for the rest, in its passage."""
        answer, text, pairs = self.claim.answer, self.place.prose, []
        for part in (part for part in self.claim.affirmed if part.meanings):
            places = find(part, answer, text)
            if part in self.place.parts:
                places = [found for found in places if overlap(found, self.place.stretch)][:1]
            pairs += [(part, other) for other in text.within(places[0]) if other.meanings] if len(places) == 1 else []
        return pairs

    @cached_property
    def point(self) -> Stretch:
        """The statements of the answer that hold its core."""
        answer = self.claim.answer
        return answer.statement(self.core[0].start)[0], answer.statement(self.core[-1].start)[1]
