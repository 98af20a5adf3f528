"""Words gathered into lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from quoth.formats.pdf.pdfium import Page, Word

LEADERS = re.compile(r" ?(?:_{2,}+|\.{4,}+|…{2,}+)")  # a line to write on

_COLUMN_GAP = 1.1  # times the font size: wider than the spaces of justified text
_BREAKS_IN_CODE = "/._"
_SPACED_DECIMAL = re.compile(r"(?<![\d,] )(?<!\S)\d+, \d+(?![\d,])")
_THIN_SPACE = 0.19  # times the font size


class Run(NamedTuple):
    """Words with no more than a space between them."""

    left: float
    right: float
    text: str


@dataclass(slots=True)
class Line:
    page: int
    text: str
    runs: list[Run]
    left: float
    right: float
    y: float
    size: float
    bold_length: int  # of the bold text that opens the line
    is_monospaced: bool
    opens_with_code: bool
    ends_within_code: bool  # as where a long path is broken

    @property
    def is_bold(self) -> bool:
        return self.bold_length >= len(self.text)


def lines_of(page: Page, number: int, words: list[Word]) -> list[Line]:
    return [_line(page, number, row) for row in _rows(words)]


def _rows(words: list[Word]) -> Iterator[list[Word]]:
    """A line goes on while its words move right at about the same height."""
    row: list[Word] = []
    floor = ceiling = edge = 0.0
    for word in words:
        if row and word.left >= edge and floor <= word.middle <= ceiling:
            row.append(word)
        else:
            if row:
                yield row
            row = [word]
            slack = word.height / 5  # a line may open with a small raised mark
            floor, ceiling = word.bottom - slack, word.top
        edge = word.left
    if row:
        yield row


def _line(page: Page, number: int, words: list[Word]) -> Line:
    texts = [word.text for word in words]
    longest = words[texts.index(max(texts, key=len))]
    font = page.font(words[0].start)
    is_monospaced = font.is_monospaced and _is_monospaced(page, words)
    size = page.size(longest.start)
    # Among prose, code and capitals are often set smaller.
    if not is_monospaced and (longest.text.isupper() or page.font(longest.start).is_monospaced):
        size = max(page.size(word.start) for word in words[:4] + words[-2:])
    gap = _COLUMN_GAP * size
    cuts = [0, *(i for i, (a, b) in enumerate(pairwise(words), 1) if b.left - a.right > gap), len(words)]
    runs = [Run(words[i].left, words[j - 1].right, " ".join(texts[i:j])) for i, j in pairwise(cuts)]
    if _SPACED_DECIMAL.search(" ".join(texts)):
        runs = _with_whole_decimals(runs, words, size)
    bold_length = _bold_length(page, words) if font.is_bold else 0
    left, right, y = words[0].left, words[-1].right, page.baseline(longest.start)
    is_cut = texts[-1][-1] in _BREAKS_IN_CODE and page.font(words[-1].end - 1).is_monospaced
    text = " ".join([run.text for run in runs])
    return Line(number, text, runs, left, right, y, size, bold_length, is_monospaced, font.is_monospaced, is_cut)


def _with_whole_decimals(runs: list[Run], words: list[Word], size: float) -> list[Run]:
    """In a formula, TeX sets a thin space after a decimal comma."""
    thin = {f"{a.text} {b.text}".rstrip(".") for a, b in pairwise(words) if b.left - a.right < _THIN_SPACE * size}

    def closed(match: re.Match[str]) -> str:
        return match[0].replace(" ", "") if match[0] in thin else match[0]

    return [run._replace(text=_SPACED_DECIMAL.sub(closed, run.text)) for run in runs]


def _is_monospaced(page: Page, words: list[Word]) -> bool:
    """Symbols come from other fonts even in code, so only words count."""
    return all(page.font(word.start + len(word.text) // 2).is_monospaced for word in words if word.text.isascii())


def _bold_length(page: Page, words: list[Word]) -> int:
    length = -1
    for word in words:
        if not page.font(word.start).is_bold:
            break
        length += len(word.text) + 1
    return length
