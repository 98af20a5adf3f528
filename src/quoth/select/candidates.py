"""Build the candidates that every system returns."""

from collections.abc import Iterable, Sequence

from quoth.extract.mention import Mention
from quoth.language.tokens import WORD
from quoth.results import Candidate
from quoth.spans import Span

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
    span = mentions[0].span or _range_in(mentions[0])
    return Candidate(
        text=mentions[0].text,
        confidence=round(confidence, 4),
        type=span.types[0] if span else None,
        value=span.value if span else None,
        evidence=[mention.evidence() for mention in cited],
    )


def _range_in(mention: Mention) -> Span | None:
    """The range that a mention gives after one opening word: "between 5 and 8 euros"."""
    passage = mention.passage
    for span in passage.spans:
        is_range = isinstance(span.value, dict) and "low" in span.value
        if is_range and span.end == mention.end and len(WORD.findall(passage.text, mention.start, span.start)) == 1:
            return span
    return None
