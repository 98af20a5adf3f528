"""Cut a document into passages along its structure."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from quoth.documents import CAPTION_LEVEL, Block, BlockKind, Document
from quoth.language import Language, detect_language, get_language
from quoth.language.sentences import bounded, split_sentences
from quoth.passages import Origin, Passage

MAX_PASSAGE = 1400  # characters
_MAX_HEADING = 200
_LANGUAGE_SAMPLE = 200
_LANGUAGE_LEAD = 2  # a passage leaves its document's language only on clear evidence
_PLAINLY = 5  # distinct common words
_LINE = re.compile(r"[^\n]+")
_PROSE = (BlockKind.PARAGRAPH, BlockKind.ITEM)

# A block joins the passage before it while that passage's body is shorter than this.
_JOINS_BELOW = {
    BlockKind.HEADING: 1,
    BlockKind.ROW: 1,
    BlockKind.PARAGRAPH: 120,
    BlockKind.ITEM: 500,
    BlockKind.CODE: 800,
}


@dataclass
class _Draft:
    section: list[str]
    kind: BlockKind
    sentences: list[tuple[int, int]]
    body: int = 0  # characters, headings aside

    def takes(self, kind: BlockKind) -> bool:
        return self.body < _JOINS_BELOW[kind] and self.kind is not BlockKind.ROW


def cut_passages(document: Document) -> Iterator[Passage]:
    """The document's passages. End to end they are its text, unless it has nothing to read."""
    text = document.text
    language = get_language(document.language) if document.language else detect_language(text)
    origin = Origin(document.id, document.title, document.date)
    drafts = _drafts(document, language)
    start, draft = 0, next(drafts, None)
    while draft:
        following = next(drafts, None)
        end = following.sentences[0][0] if following else len(text)
        own = text[start:end]
        is_settled = document.language or len(own) == len(text)
        yield Passage(
            origin,
            start,
            own,
            language if is_settled else _own_language(own[:_LANGUAGE_SAMPLE], language),
            draft.kind,
            draft.section,
            [(first - start, last - start) for first, last in draft.sentences],
            _pages(document.pages, start, end),
        )
        start, draft = end, following


def _own_language(sample: str, usual: Language) -> Language:
    """Most passages are plainly in their document's language, which is quicker to confirm than to detect."""
    if len(usual.markers.intersection(sample.encode().split())) >= _PLAINLY:
        return usual
    return detect_language(sample, usual.code, _LANGUAGE_LEAD)


def _drafts(document: Document, language: Language) -> Iterator[_Draft]:
    text = document.text
    headings: dict[int, str] = {}
    lead_in: list[str] = []
    draft = _Draft([], BlockKind.HEADING, [])
    for block in document.blocks:
        sentences = _sentences(text, block, language)
        if not sentences:
            continue
        kind, is_heading = block.kind, block.kind is BlockKind.HEADING
        if is_heading:
            headings = {level: heading for level, heading in headings.items() if level < block.level}
            headings[block.level] = _one_line(text, block.start, block.end)
        elif CAPTION_LEVEL in headings and kind is not BlockKind.ROW:
            del headings[CAPTION_LEVEL]
        if lead_in and kind in (BlockKind.HEADING, BlockKind.PARAGRAPH):
            lead_in = []
        section = [heading for heading in headings.values() if heading != document.title] + lead_in
        if not draft.takes(kind):
            yield draft
            draft = _Draft(section, kind, [])
        for start, end in sentences:
            if draft.sentences and end - draft.sentences[0][0] > MAX_PASSAGE:
                yield draft
                draft = _Draft(section, kind, [])
            if not draft.body:
                draft.section, draft.kind = section, kind
            draft.sentences.append((start, end))
            draft.body += 0 if is_heading else end - start
        if text[sentences[-1][1] - 1] == ":" and kind is BlockKind.PARAGRAPH:
            lead_in = [_one_line(text, *sentences[-1])]
    if draft.sentences:
        yield draft


def _sentences(text: str, block: Block, language: Language) -> list[tuple[int, int]]:
    if block.kind in _PROSE:
        return split_sentences(text, language, block.start, block.end)
    if block.kind is BlockKind.CODE:
        lines = _LINE.finditer(text, block.start, block.end)
        return [piece for line in lines for piece in bounded(text, *line.span())]
    return bounded(text, block.start, block.end)


def _one_line(text: str, start: int, end: int) -> str:
    return " ".join(text[start : min(end, start + _MAX_HEADING)].split())


def _pages(starts: tuple[int, ...], start: int, end: int) -> list[tuple[int, int]]:
    if not starts:
        return []
    numbers = range(max(bisect_right(starts, start), 1), bisect_left(starts, end) + 1)
    return [(max(starts[number - 1] - start, 0), number) for number in numbers]
