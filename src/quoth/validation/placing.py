"""Place an answer in the windows that were read."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quoth.extract.mention import Mention
from quoth.language.cues import Stretch, overlap
from quoth.validation.matching import find
from quoth.validation.parts import Part, distinct
from quoth.validation.prose import Prose
from quoth.validation.reading import Read

_MAX_GAP = 2  # other content words inside one statement of an answer


class Place(NamedTuple):
    """Where a window states some of an answer's parts, and the reader's odds that the answer is there."""

    read: Read
    stretch: Stretch
    parts: list[Part]
    odds: float

    @property
    def prose(self) -> Prose:
        return self.read.prose

    @property
    def mention(self) -> Mention:
        return Mention(self.prose.passage, *self.stretch, self.odds)


def places_of(parts: Sequence[Part], answer: Prose, reads: Sequence[Read]) -> list[Place]:
    """Best first: by the reader's odds, and by how many of the parts are there."""
    places = [place for read in reads for place in _places_in(read, parts, answer)]
    return sorted(places, key=lambda place: -place.odds * len(place.parts) ** 2)


def _places_in(read: Read, parts: Sequence[Part], answer: Prose) -> Iterator[Place]:
    prose, window = read.prose, range(read.window.start, read.window.end)
    found = [
        (stretch, part) for part in distinct(parts) for stretch in find(part, answer, prose) if stretch[0] in window
    ]
    groups: list[tuple[Stretch, list[Part]]] = []
    for stretch, part in sorted(found, key=lambda pair: pair[0]):
        if groups and _continues(*groups[-1], stretch, part, prose):
            (start, end), held = groups.pop()
            groups.append(((start, max(end, stretch[1])), held if part in held else [*held, part]))
        else:
            groups.append((stretch, [part]))
    return (Place(read, stretch, held, read.odds_of(stretch)) for stretch, held in groups)


def _continues(group: Stretch, held: list[Part], stretch: Stretch, part: Part, prose: Prose) -> bool:
    if overlap(group, stretch):
        return True
    is_near = len(prose.within((group[1], stretch[0]))) <= _MAX_GAP and not prose.has_joint(group, stretch)
    return is_near and part not in held and prose.sentence(group[0]) == prose.sentence(stretch[0])
