"""Build the candidates that every system returns."""

from collections.abc import Iterable, Sequence

from quoth.extract.mention import Mention
from quoth.extract.values import span_of
from quoth.results import Candidate

MAX_CANDIDATES = 5
_MAX_EVIDENCE = 10


def group_equal(mentions: Iterable[Mention]) -> list[list[Mention]]:
    """Mentions of one answer together, keeping the order given both within groups and among them."""
    groups: dict[str, list[Mention]] = {}
    for mention in mentions:
        groups.setdefault(mention.key, []).append(mention)
    return list(groups.values())


def to_candidate(mentions: Sequence[Mention], confidence: float) -> Candidate:
    """The first mention gives the text, type and value. Each other place adds evidence."""
    cited: list[Mention] = []
    for mention in mentions:
        if len(cited) < _MAX_EVIDENCE and not any(map(mention.overlaps, cited)):
            cited.append(mention)
    span = span_of(mentions[0])
    return Candidate(
        text=mentions[0].text,
        confidence=round(confidence, 4),
        type=span.types[0] if span else None,
        value=span.value if span else None,
        evidence=[mention.evidence() for mention in cited],
    )
