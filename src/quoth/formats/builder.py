"""Writes a document's text and lays its blocks and pages over it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from quoth.documents import CAPTION_LEVEL, Block, BlockKind, Document
from quoth.formats.limits import MAX_UNPACKED_BYTES, too_large
from quoth.formats.plain import section_depth
from quoth.formats.tables import Rows, row_texts

LINE_BREAK = "\u2028"  # one that the author typed, such as <br>
LONGEST_PAGE_LABEL = 20  # characters: a longer line with a page number in it belongs to the letterhead

_BREAK_BETWEEN_SENTENCES = re.compile(rf"(?<![\s:,])[^\S{LINE_BREAK}]*+{LINE_BREAK}\s*+(?![a-zà-ÿ])")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_ARTEFACT = re.compile("[ﬀ-ﬆ\0-\x08\x0e-\x1f\xad\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
_SPACES = re.compile(r"[ \t-\r\u2028]{2,}|[\t-\r\u2028]")  # no-break spaces stay: they group digits
_JUNK_TITLE = re.compile(
    r"^microsoft \w+ - |\.(?:docx?|pptx?|xlsx?|odt|pdf|rtf|txt|dvi|tex|indd|html?)$|^\W*$"
    r"|^\W*(?:untitled|sans titre|(?:word )?document|pr[eé]sentation(?: powerpoint)?|powerpoint presentation"
    r"|slide|diapositive|title|titre|unknown|anonymous)(?: document)?[\W\d]*$",
    re.IGNORECASE,
)


def clean(text: str) -> str:
    """One line, without ligatures or invisible characters."""
    return _SPACES.sub(" ", _without_artefacts(text)).strip()


def real_title(title: str) -> str:
    """A file's stated title, unless a program made it up."""
    title = clean(title)
    return "" if _JUNK_TITLE.search(title) else title


def _without_artefacts(text: str) -> str:
    return _ARTEFACT.sub(lambda match: _LIGATURES.get(match[0], ""), text)


class Builder:
    """For converted formats: clean blocks, parted by blank lines."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._blocks: list[Block] = []
        self._pages: list[int] = []
        self._opening = 0  # the first block after the letterhead

    def add(self, text: str, kind: BlockKind = BlockKind.PARAGRAPH, level: int = 0) -> None:
        if kind is BlockKind.CODE:
            lines = [_without_artefacts(text).replace(LINE_BREAK, "\n").strip()]
        elif LINE_BREAK in text and kind in (BlockKind.PARAGRAPH, BlockKind.ITEM):
            lines = [clean(line) for line in _BREAK_BETWEEN_SENTENCES.split(text)]
        else:
            lines = [clean(text)]
        for line in filter(None, lines):
            self._blocks.append(Block(self._length, self._length + len(line), kind, level))
            self._write(line + "\n\n")

    def heading(self, text: str, level: int) -> None:
        self.add(text, BlockKind.HEADING, level)

    def caption(self, text: str) -> None:
        """A table's name: a heading below every other."""
        self.heading(text, CAPTION_LEVEL)

    def table(self, rows: Rows, *, has_header: bool | None = None) -> None:
        self.rows(row_texts(rows, has_header=has_header))

    def rows(self, texts: Iterable[str]) -> None:
        for text in texts:
            self.add(text, BlockKind.ROW)

    def include(self, document: Document, below: int) -> None:
        """Another document's blocks, under a heading of that level."""
        for start, end, kind, level in document.blocks:
            if 0 < level < CAPTION_LEVEL:
                level = min(level + below, CAPTION_LEVEL - 1)
            self.add(document.text[start:end], kind, level)

    def letterhead(self, lines: Iterable[str]) -> None:
        """What is printed at the head and foot of the pages, such as an address. It comes first, and once."""
        for line in dict.fromkeys(map(clean, lines)):
            self.add(line)
        self._opening = len(self._blocks)

    def page(self, back: int | None = None) -> None:
        """A new page starts here, or `back` characters before the end of the last block."""
        if back is None or not self._blocks:
            self._pages.append(self._length)
        else:
            self._pages.append(max(self._blocks[-1].end - back, *self._pages[-1:], 0))

    def document(self, title: str = "", date: str | None = None, meta: Mapping[str, Any] | None = None) -> Document:
        text = "".join(self._parts).removesuffix("\n")
        title = real_title(title) or opening_heading(text, self._blocks[self._opening :])
        pages = tuple(min(start, len(text)) for start in self._pages)
        return Document("", text, title, date, meta or {}, blocks=tuple(self._blocks), pages=pages)

    def _write(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)
        if self._length > MAX_UNPACKED_BYTES:
            raise too_large("its text", MAX_UNPACKED_BYTES)


def opening_heading(text: str, blocks: list[Block]) -> str:
    """The title of a document that states none: the heading that opens it, unless that is a numbered section's."""
    if not blocks or blocks[0].kind is not BlockKind.HEADING or blocks[0].level == CAPTION_LEVEL:
        return ""
    heading = clean(text[blocks[0].start : blocks[0].end])
    return "" if section_depth(heading) else heading
