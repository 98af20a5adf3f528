"""OpenDocument text, as LibreOffice writes it."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from quoth.documents import CAPTION_LEVEL, BlockKind, Document
from quoth.errors import InputError
from quoth.formats.builder import LINE_BREAK, LONGEST_PAGE_LABEL, Builder
from quoth.formats.cells import Cell, write_table
from quoth.formats.limits import MAX_COLUMNS
from quoth.formats.office.package import Package, attribute, number, outermost
from quoth.formats.records import iso_date
from quoth.formats.superscripts import raised

# Deleted text is kept under tracked-changes; title and desc describe a drawing.
_UNREAD = frozenset({"tracked-changes", "annotation", "table-of-content", "alphabetical-index", "title", "desc"})
_MANIFEST = "META-INF/manifest.xml"  # not parsed: OpenOffice left its namespace to a DTD
_ASIDES = {"note-body", "text-box"}
_NOT_INLINE = _UNREAD | {"note", "frame"}
_SPACES = {"s": " ", "tab": " ", "line-break": LINE_BREAK}
_RAISED = re.compile("super|[1-9]")  # or by so many per cent


def read(data: bytes) -> Document:
    package = Package(data)
    if _MANIFEST in package and b":encryption-data" in package.content(_MANIFEST):
        raise InputError("encrypted: it needs a password")
    content, shared = package.part("content.xml"), package.optional_part("styles.xml")
    writer = _Writer([*shared.iter("style"), *content.iter("style")])
    margins = (margin for margin in shared.iterfind("master-styles/master-page/*") if _is_shown(margin))
    writer.builder.letterhead(line for margin in margins for line in writer.lines(margin))
    writer.write(content, BlockKind.PARAGRAPH)
    meta = package.optional_part("meta.xml")
    return writer.builder.document(meta.findtext("meta/title", ""), iso_date(meta.findtext("meta/creation-date", "")))


class _Look(NamedTuple):
    is_unseen: bool  # hidden or struck out
    is_raised: bool
    is_bold: bool
    is_title: bool


class _Writer:
    def __init__(self, styles: list[Element]) -> None:
        self.builder = Builder()
        self._styles = {attribute(style, "name"): style for style in styles}
        self._looks: dict[str, _Look] = {}

    def write(self, container: Element, kind: BlockKind) -> None:
        for element in outermost(container, {"p", "h", "list", "section", "table"}, _UNREAD):
            if element.tag == "list":
                self.write(element, BlockKind.ITEM)
            elif element.tag == "section":
                if _is_shown(element):
                    self.write(element, kind)
            elif element.tag == "table" and not _holds_data(element):
                self.write(element, kind)
            else:
                self._block(element, kind)
                for aside in outermost(element, _ASIDES, _UNREAD):
                    self.write(aside, kind)

    def lines(self, margin: Element) -> Iterator[str]:
        """Those of a header or footer, but for one that is little else than "Page 1 of 3"."""
        for paragraph in outermost(margin, {"p", "h"}, _UNREAD):
            text = self._text(paragraph)
            if len(text) > LONGEST_PAGE_LABEL or paragraph.find(".//page-number") is None:
                yield text
            yield from self.lines(paragraph)

    def _text(self, element: Element) -> str:
        look = self._look(element)
        if look.is_unseen:
            return ""
        parts = [element.text or ""]
        for child in element:
            if child.tag not in _NOT_INLINE:
                parts.append(_SPACES.get(child.tag) or self._text(child))
            parts.append(child.tail or "")
        return raised("".join(parts)) if look.is_raised else "".join(parts)

    def _block(self, element: Element, kind: BlockKind) -> None:
        if element.tag == "table":
            repeated = set(element.iterfind("table-header-rows/table-row"))
            write_table((self._cells(row, row in repeated) for row in outermost(element, {"table-row"})), self.builder)
        elif element.tag == "h":  # the title is level 1
            level = min(number(attribute(element, "outline-level")) + 1, CAPTION_LEVEL - 1)
            self.builder.heading(self._text(element), level)
        elif self._look(element).is_title:
            self.builder.heading(self._text(element), 1)
        else:
            self.builder.add(self._text(element), kind)

    def _cells(self, row: Element, is_header: bool) -> Iterator[Cell]:
        for cell in row.iterfind("table-cell"):
            paragraphs = list(outermost(cell, {"p", "h"}, _UNREAD))
            width, height = (number(attribute(cell, f"number-{side}-spanned")) for side in ("columns", "rows"))
            stands_out = is_header or all(map(self._is_bold, paragraphs))
            repeats = min(number(attribute(cell, "number-columns-repeated")), MAX_COLUMNS)
            yield from [Cell(" ".join(map(self._text, paragraphs)), width, height, stands_out)] * repeats

    def _is_bold(self, element: Element) -> bool:
        if self._look(element).is_bold:
            return True
        return len(element) > 0 and not element.text and all(self._is_bold(span) and not span.tail for span in element)

    def _look(self, element: Element) -> _Look:
        name = attribute(element, "style-name")
        if name not in self._looks:
            self._looks[name] = _look_of(name, self._styles)
        return self._looks[name]


def _look_of(name: str, styles: dict[str, Element]) -> _Look:
    """A style may have been made up for one paragraph, so the one that it is based on counts too."""
    names = name, attribute(styles.get(name), "parent-style-name")
    properties = [styles[each].find("text-properties") for each in names if each in styles]

    def setting(key: str) -> str:
        return next(filter(None, (attribute(each, key) for each in properties)), "")

    return _Look(
        is_unseen=setting("display") == "none" or setting("text-line-through-style") not in ("", "none"),
        is_raised=bool(_RAISED.match(setting("text-position"))),
        is_bold=setting("font-weight") == "bold" or "Table_20_Heading" in names,
        is_title="Title" in names,
    )


def _is_shown(element: Element) -> bool:
    """A section that was hidden, or a header that was turned off, stays in the file."""
    return attribute(element, "display") not in ("none", "false")


def _holds_data(table: Element) -> bool:
    return table.find(".//table") is None and any(len(row) > 1 for row in table.iter("table-row"))
