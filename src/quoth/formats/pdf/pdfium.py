"""All that is asked of PDFium: a page's words with their boxes and fonts, and its drawings.

A call into the library costs a microsecond, so it is asked about words and lines, and seldom about characters.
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

_WORD = re.compile(rf"[^ \t\r\n{HYPHEN}]+{HYPHEN}?")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx", re.IGNORECASE)
_MONOSPACED = re.compile(rb"mono(?!type)|courier|consol|nimbusmon|menlo|typewriter|cmtt|sftt|txtt", re.IGNORECASE)


class Box(NamedTuple):
    """In points. y grows upwards."""

    left: float
    bottom: float
    right: float
    top: float


class Word(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float
    text: str
    start: int  # the index of its first character on the page

    @property
    def middle(self) -> float:
        return (self.bottom + self.top) / 2

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Font(NamedTuple):
    is_bold: bool
    is_monospaced: bool


class Page:
    """One open page, turned so that its text runs from left to right. An offset in `text` is a character's index."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page
        self._text_page = page.get_textpage()
        self._handle = self._text_page.raw
        self.text = self._characters()
        self._quarter_turns = self._direction()
        self._font_name = ctypes.create_string_buffer(256)
        self._matrix, self._rectangle = raw.FS_MATRIX(), raw.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self.box = self.upright(Box(*page.get_bbox()))
        self.drawings = list(self._drawings())

    def words(self) -> list[Word]:
        """In the order in which they are drawn, which is nearly always the order of reading."""
        return [self.word(*match.span()) for match in _WORD.finditer(self.text)]

    def word(self, start: int, end: int) -> Word:
        left, bottom, _, top = self.edges(start)
        return Word(left, bottom, self.edges(end - 1)[2], top, self.text[start:end], start)

    def edges(self, index: int) -> tuple[float, float, float, float]:
        """A character's box, as a plain tuple since a manual has 200,000 of them measured."""
        box = self._rectangle
        raw.FPDFText_GetLooseCharBox(self._handle, index, box)
        edges = box.left, box.bottom, box.right, box.top
        return self._upright(*edges) if self._quarter_turns else edges

    def parts(self, word: Word) -> Iterator[Word]:
        """Text that overflows its cell runs into the next one's. Part what was drawn separately."""
        for _, group in groupby(enumerate(word.text, word.start), key=lambda pair: self._text_object(pair[0])):
            indexes, characters = zip(*group, strict=True)
            yield word._replace(left=self.edges(indexes[0])[0], text="".join(characters), start=indexes[0])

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

    def upright(self, box: Box) -> Box:
        return Box(*self._upright(*box))

    def _drawings(self) -> Iterator[Box]:
        """The box of each path on the page."""
        page, edges = self._page.raw, [ctypes.c_float() for _ in range(4)]
        for number in range(raw.FPDFPage_CountObjects(page)):
            item = raw.FPDFPage_GetObject(page, number)
            if raw.FPDFPageObj_GetType(item) == raw.FPDF_PAGEOBJ_PATH:
                raw.FPDFPageObj_GetBounds(item, *edges)
                yield Box(*self._upright(*[edge.value for edge in edges]))

    def _text_object(self, index: int) -> int | None:
        return ctypes.cast(raw.FPDFText_GetTextObject(self._handle, index), ctypes.c_void_p).value

    def _characters(self) -> str:
        count = self._text_page.count_chars()
        text: str = self._text_page.get_text_range()
        if len(text) == count:
            return text
        codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
        return "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\x02", HYPHEN)

    def _direction(self) -> int:
        starts = [word.start() for word in _WORD.finditer(self.text, len(self.text) // 2, len(self.text) // 2 + 60)]
        angles = sorted(raw.FPDFText_GetCharAngle(self._handle, start) for start in starts)
        return round(float(angles[len(angles) // 2]) / (math.pi / 2)) % 4 if angles else 0

    def _upright(self, left: float, bottom: float, right: float, top: float) -> tuple[float, float, float, float]:
        for _ in range(self._quarter_turns):
            left, bottom, right, top = -top, left, -bottom, right
        return left, bottom, right, top


@lru_cache(maxsize=256)
def _font_named(name: bytes) -> Font:
    return Font(bool(_BOLD.search(name)), bool(_MONOSPACED.search(name)))
