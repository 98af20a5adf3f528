"""Which paragraphs are headings, and of what level: the outline says, or else the size of the type."""

import re
from collections import Counter, defaultdict
from itertools import groupby

from quoth.formats.pdf.lines import Line
from quoth.formats.pdf.paragraphs import Body, Paragraph
from quoth.formats.plain import section_depth, states_figure

Outline = dict[tuple[int, str], int]  # the level of each page's titles, by `title_key`

_NUMBERING = re.compile(r"^(?:\d+|[A-Z])(?:\.\d+)*\.?\s+")
_LONGEST = 200
_DEEPEST = 8
_LARGE = 1.18  # times the size of the body


def title_key(title: str) -> str:
    return "".join(filter(str.isalnum, _NUMBERING.sub("", title).casefold()))


def largest_text(lines: list[Line], body: Body) -> str:
    """The title that a first page shows, if any."""
    worded = (line for line in lines if any(map(str.isalpha, line.text)))
    texts = [(size, " ".join(line.text for line in group)) for size, group in groupby(worded, lambda line: line.size)]
    size, text = max(texts, key=lambda pair: pair[0], default=(0, ""))
    return text if size >= _LARGE * body.size and len(text) <= _LONGEST and not section_depth(text) else ""


class Headings:
    def __init__(self, paragraphs: list[Paragraph], outline: Outline, body: Body) -> None:
        self._outline, self._body = outline, body
        self._first_listed_page = min((page for page, _ in outline), default=0)
        listed: dict[float, Counter[int]] = defaultdict(Counter)
        for paragraph in filter(self._is_large, paragraphs):
            listed[paragraph.lines[0].size][self._listed_level(paragraph)] += 1
        self._levels: dict[float, int] = {}
        self._lowest = 0
        for size in sorted(listed, reverse=True):
            known = [level for level, _ in listed[size].most_common() if level]
            self._levels[size] = self._lowest = known[0] if known else min(self._lowest + 1, _DEEPEST)

    def level(self, paragraph: Paragraph) -> int:
        """0 for what is not a heading."""
        first, text = paragraph.lines[0], _text(paragraph)
        if not text:
            return 0
        if level := self._listed_level(paragraph):
            return level
        if states_figure(text):
            return 0
        if self._is_large(paragraph):
            # A title page holds facts, and heads nothing that the outline does not list.
            return 0 if first.page < self._first_listed_page else self._levels[first.size]
        is_bold = all(line.is_bold for line in paragraph.lines) and not text.endswith((".", ":", ",", ";"))
        if is_bold and ((depth := section_depth(text)) > 1 or not self._outline):
            return min(self._lowest + max(depth, 1), _DEEPEST)
        return 0

    def _listed_level(self, paragraph: Paragraph) -> int:
        first = paragraph.lines[0]
        stands_out = first.is_bold or first.size > self._body.size or _NUMBERING.match(first.text)
        level = self._outline.get((first.page, title_key(_text(paragraph))), 0) if stands_out else 0
        return min(level, _DEEPEST)

    def _is_large(self, paragraph: Paragraph) -> bool:
        first = paragraph.lines[0]
        if first.size < (1.08 if first.is_bold else _LARGE) * self._body.size:
            return False
        text = _text(paragraph)
        return any(map(str.isalpha, text)) and (first.is_bold or not text.endswith("."))


def _text(paragraph: Paragraph) -> str:
    """Its words, if they are few enough for a heading."""
    text = " ".join(line.text for line in paragraph.lines) if len(paragraph.lines) <= 3 else ""
    return text if len(text) <= _LONGEST else ""
