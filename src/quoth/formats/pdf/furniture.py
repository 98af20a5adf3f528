"""What a book prints around its text: running heads, page and line numbers, contents and index."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from quoth.formats.pdf.lines import Line
from quoth.formats.pdf.pdfium import Box
from quoth.formats.pdf.tables import Table

_MARGIN = 0.13  # of the page's height
_FRONT_PAGES = 60  # at most, before the one that is numbered 1
_PAGE_NUMBER = re.compile(r"[-– ]*(?:page )?(\d{1,4}|[ivx]{1,6})(?: ?(?:/|\w{2,3}) ?\d{1,4})?[-– ]*", re.IGNORECASE)
_NUMBER = re.compile(r"\b(?:\d{1,5}|[ivx]+)\b")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?\. ?\.|…) ?(\d{1,4})(?:, \d{1,4})*$")
_PARTICULARS = re.compile(r"\d|@")
_INDEX_ENTRY = re.compile(r", (\d{1,4})$")


class Sheet(NamedTuple):
    box: Box
    elements: list[Line | Table]
    has_print: bool  # unlike a scan, even with notes typed on it

    @property
    def lines(self) -> list[Line]:
        return [element for element in self.elements if isinstance(element, Line)]


def without_furniture(sheets: list[Sheet], body_size: float) -> Iterator[list[Line | Table]]:
    """Each page's own content."""
    marginal = [list(_marginal_lines(sheet, body_size)) for sheet in sheets]
    counts = Counter(mark for lines in marginal for mark in {m for line in lines for m in _marks(line)})
    repeats = 2 if len(sheets) < 5 else 3
    heads = [[line for line in lines if any(counts[mark] >= repeats for mark in _marks(line))] for lines in marginal]
    # Where many pages have their head, so do those of a section too short to repeat it.
    heights = Counter(height for lines in heads for height in set(map(_height, lines)))
    usual = {height for height, count in heights.items() if count >= max(5, len(sheets) / 4)}
    for sheet, lines, repeated in zip(sheets, marginal, heads, strict=True):
        dropped = {id(line) for line in lines if line in repeated or _height(line) in usual}
        dropped |= {id(line) for line in lines if _is_page_number(line, len(sheets))}
        dropped |= {id(line) for line in _line_numbers(sheet.lines)}
        yield _without_listings([e for e in sheet.elements if id(e) not in dropped], len(sheets))


def letterhead(sheets: list[Sheet], body_size: float) -> list[str]:
    """The running heads that are worth one reading: those of most pages that give an address or a reference."""
    counts = Counter(line.text for sheet in sheets for line in _marginal_lines(sheet, body_size))
    return [text for text, count in counts.items() if count > max(len(sheets) / 2, 1) and _PARTICULARS.search(text)]


def _marginal_lines(sheet: Sheet, body_size: float) -> Iterator[Line]:
    """The lines at the head and foot of a page that a gap sets apart from the rest."""
    bottom, top = sheet.box.bottom, sheet.box.top
    lines = sorted(sheet.lines, key=lambda line: line.y)
    if len(sheet.elements) == 1 and not (lines and _PAGE_NUMBER.fullmatch(lines[0].text)):
        return
    for edge, outermost in ((bottom, lines[:5]), (top, lines[:-6:-1])):
        apart = [n for n, (a, b) in enumerate(pairwise(outermost), 1) if _are_apart(a, b)]
        for line in outermost[: min(apart, default=0) if len(lines) > 1 else 1]:
            margin = _MARGIN * (1.5 if line.text.isdigit() and line is outermost[0] else 1)
            if abs(line.y - edge) < margin * (top - bottom) and line.size < 1.25 * body_size:
                yield line


def _are_apart(line: Line, other: Line) -> bool:
    """The rows of a table stand wider than the lines of a paragraph."""
    are_rows = len(line.runs) == len(other.runs) > 1
    return abs(line.y - other.y) > (2.5 if are_rows else 1.7) * line.size


def _height(line: Line) -> int:
    return round(line.y / 2)


def _marks(line: Line) -> Iterator[Hashable]:
    """What a running head shares with others at its height: its words, or a number that follows the page's."""
    height = _height(line)
    yield height, line.text
    if line.text.endswith((".", ":")):  # a sentence is furniture only if it repeats to the letter
        return
    yield height, _NUMBER.sub(lambda number: "" if _may_number(number[0], line.page) else number[0], line.text)
    for run in (line.runs[0], line.runs[-1]):
        if run.text.isdecimal() and len(run.text) < 6:
            yield height, int(run.text) - line.page


def _may_number(number: str, page: int) -> bool:
    """Whether this could be the page's number, unlike that of the invoice printed on it."""
    return not number.isdecimal() or abs(int(number) - page) < _FRONT_PAGES


def _is_page_number(line: Line, page_count: int) -> bool:
    match = _PAGE_NUMBER.fullmatch(line.text)
    return match is not None and not (match[1].isdecimal() and int(match[1]) > page_count)


def _line_numbers(lines: list[Line]) -> Iterator[Line]:
    """Those beside a listing or a pleading are drawn in one go, each on a line of its own."""
    for are_numbers, group in groupby(lines, key=lambda line: line.text.isdecimal() and len(line.text) < 4):
        column = list(group)
        steps = sum(int(b.text) - int(a.text) == 1 for a, b in pairwise(column)) if are_numbers else 0
        if steps >= max(4, 0.8 * len(column)):
            yield from column


def _without_listings(elements: list[Line | Table], page_count: int) -> list[Line | Table]:
    """Contents and index point to pages of this file, which a list of prices does not."""
    for pattern, least in ((_CONTENTS_ENTRY, 3), (_INDEX_ENTRY, max(4, len(elements) // 3))):
        lines = [(place, e) for place, e in enumerate(elements) if isinstance(e, Line) and e.text[-1].isdigit()]
        entries = [(place, int(match[1])) for place, line in lines if (match := pattern.search(line.text[-40:]))]
        if entries and pattern is _CONTENTS_ENTRY:  # chapters are often listed without dots
            entries = sorted(entries + [(place, int(line.runs[1].text)) for place, line in lines if _is_chapter(line)])
        if len(entries) >= least and all(page <= page_count for _, page in entries):
            rest = elements[: entries[0][0]] + elements[entries[-1][0] + 1 :]
            return rest if sum(isinstance(e, Table) or len(e.text) > 50 for e in rest) else []
    return elements


def _is_chapter(line: Line) -> bool:
    return line.is_bold and len(line.runs) == 2 and line.runs[1].text.isdecimal() and len(line.runs[1].text) < 5
