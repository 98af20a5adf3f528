"""All that is asked of PDFium: a page's words with their boxes and fonts, and its ruled lines.

A call into the library costs a microsecond, so it is asked about words and lines, not characters.
"""

import ctypes
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as raw

HYPHEN = "\ufffe"  # how PDFium writes a hyphen at the end of a line
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISE = str.maketrans("0123456789", SUPERSCRIPTS)

# Words and boxes are plain tuples because a manual has 100,000 of them. y grows upwards.
Box = tuple[float, float, float, float]  # left, bottom, right, top
Word = tuple[float, float, float, float, str, int]  # its box, its text, the index of its first character

_WORD = re.compile(rf"[^ \t\r\n{HYPHEN}]+{HYPHEN}?")
_TRAILING_NUMBER = re.compile(r"[0-9]{1,3}(?=[.,;:)]?$)")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx", re.IGNORECASE)
_MONOSPACED = re.compile(rb"mono(?!type)|courier|consol|nimbusmon|menlo|typewriter|cmtt|sftt|txtt", re.IGNORECASE)


class Font(NamedTuple):
    is_bold: bool
    is_monospaced: bool


class Page:
    """One open page, turned so that its text runs from left to right."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page
        self._text_page = page.get_textpage()
        self._handle = self._text_page.raw
        self._text = self._characters()
        self._quarter_turns = self._direction()
        self._font_name = ctypes.create_string_buffer(256)
        self._matrix = raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self.box = self._upright(*page.get_bbox())

    def words(self) -> list[Word]:
        """In the order in which they are drawn, which is nearly always the order of reading."""
        words: list[Word] = []
        first, last = raw.FS_RECTF(), raw.FS_RECTF()
        at_first, at_last = ctypes.byref(first), ctypes.byref(last)
        handle, measure = self._handle, raw.FPDFText_GetLooseCharBox
        for match in _WORD.finditer(self._text):
            (start, end), text = match.span(), match[0]
            measure(handle, start, at_first)
            measure(handle, end - 1, at_last)
            may_be_raised = first.top != last.top or text[0].isdigit()
            if may_be_raised and (number := _TRAILING_NUMBER.search(text, max(len(text) - 4, 0))):
                text = self._with_superscript(text, start, number)
            if self._quarter_turns:
                left, bottom, _, top = self._upright(first.left, first.bottom, first.right, first.top)
                right = self._upright(last.left, last.bottom, last.right, last.top)[2]
                words.append((left, bottom, right, top, text, start))
            else:
                words.append((first.left, first.bottom, last.right, first.top, text, start))
        return words

    def parts(self, word: Word) -> Iterator[Word]:
        """Text that overflows its cell runs into the next one's. Part what was drawn separately."""
        *_, text, start = word
        box = raw.FS_RECTF()
        for _, group in groupby(range(start, start + len(text)), key=self._text_object):
            indexes = list(group)
            raw.FPDFText_GetLooseCharBox(self._handle, indexes[0], box)
            left = self._upright(box.left, box.bottom, box.right, box.top)[0]
            yield left, *word[1:4], text[indexes[0] - start : indexes[-1] - start + 1], indexes[0]

    def font(self, index: int) -> Font:
        raw.FPDFText_GetFontInfo(self._handle, index, self._font_name, len(self._font_name), None)
        return _font_named(self._font_name.value)

    def size(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self._handle, index, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        return round(float(raw.FPDFText_GetFontSize(self._handle, index)) * scale, 1) or 1.0

    def baseline(self, index: int) -> float:
        raw.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        x, y = self._x.value, self._y.value
        return self._upright(x, y, x, y)[1] if self._quarter_turns else y

    def drawings(self) -> Iterator[Box]:
        """The box of each path on the page."""
        page, edges = self._page.raw, [ctypes.c_float() for _ in range(4)]
        for number in range(raw.FPDFPage_CountObjects(page)):
            item = raw.FPDFPage_GetObject(page, number)
            if raw.FPDFPageObj_GetType(item) == raw.FPDF_PAGEOBJ_PATH:
                raw.FPDFPageObj_GetBounds(item, *edges)
                yield self._upright(*[edge.value for edge in edges])

    def _text_object(self, index: int) -> int | None:
        return ctypes.cast(raw.FPDFText_GetTextObject(self._handle, index), ctypes.c_void_p).value

    def _characters(self) -> str:
        """The page's text, such that an offset in it is PDFium's index of that character."""
        count = self._text_page.count_chars()
        text: str = self._text_page.get_text_range()
        if len(text) == count:
            return text
        codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
        return "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\x02", HYPHEN)

    def _direction(self) -> int:
        starts = [word.start() for word in _WORD.finditer(self._text, len(self._text) // 2, len(self._text) // 2 + 60)]
        angles = sorted(raw.FPDFText_GetCharAngle(self._handle, start) for start in starts)
        return round(float(angles[len(angles) // 2]) / (math.pi / 2)) % 4 if angles else 0

    def _upright(self, left: float, bottom: float, right: float, top: float) -> Box:
        for _ in range(self._quarter_turns):
            left, bottom, right, top = -top, left, -bottom, right
        return left, bottom, right, top

    def _with_superscript(self, text: str, start: int, number: re.Match[str]) -> str:
        """Write raised digits as such, so that neither "10⁶" nor a call to a footnote reads as a number."""
        first, end = number.span()
        level = self.baseline(start + end - 1)
        cut = next(place for place in range(first, end) if self.baseline(start + place) == level)
        if not any(self._is_raised(start + cut, other) for other in _neighbours(self._text, start + cut, start + end)):
            return text
        return text[:cut] + text[cut:end].translate(RAISE) + text[end:]

    def _is_raised(self, index: int, other: int) -> bool:
        return 1.5 < self.baseline(index) - self.baseline(other) < 6 and self.size(index) < self.size(other)


def _neighbours(text: str, start: int, end: int) -> Iterator[int]:
    """The nearest characters before and after a stretch, spaces aside."""
    before, after = text[max(start - 3, 0) : start], text[end : end + 3]
    if before.strip():
        yield start - 1 - len(before) + len(before.rstrip())
    if after.strip() and after[0].isspace():
        yield end + len(after) - len(after.lstrip())


@lru_cache(maxsize=256)
def _font_named(name: bytes) -> Font:
    return Font(bool(_BOLD.search(name)), bool(_MONOSPACED.search(name)))
