"""OpenDocument text, as LibreOffice writes it."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from quoth.documents import CAPTION_LEVEL, BlockKind, Document
from quoth.errors import InputError
from quoth.formats.builder import LINE_BREAK, Builder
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
    writer = _Writer([*shared.iterfind("styles/style"), *content.iter("style")])
    margins = (p for p in shared.iterfind("master-styles//p") if p.find(".//page-number") is None)
    writer.builder.letterhead(map(writer.text, margins))
    writer.write(content, BlockKind.PARAGRAPH)
    meta = package.optional_part("meta.xml")
    return writer.builder.document(meta.findtext("meta/title", ""), iso_date(meta.findtext("meta/creation-date", "")))


class _Writer:
    def __init__(self, styles: list[Element]) -> None:
        self.builder = Builder()
        self._styles = {attribute(style, "name"): style for style in styles}

    def write(self, container: Element, kind: BlockKind) -> None:
        for element in outermost(container, {"p", "h", "list", "table"}, _UNREAD):
            if element.tag == "list":
                self.write(element, BlockKind.ITEM)
            elif element.tag == "table" and not _holds_data(element):
                self.write(element, kind)
            else:
                self._block(element, kind)
                for aside in outermost(element, _ASIDES, _UNREAD):
                    self.write(aside, kind)

    def text(self, element: Element) -> str:
        if self._setting(element, "text-line-through-style") not in ("", "none"):
            return ""
        parts = [element.text or ""]
        for child in element:
            if child.tag not in _NOT_INLINE:
                parts.append(_SPACES.get(child.tag) or self.text(child))
            parts.append(child.tail or "")
        return raised("".join(parts)) if _RAISED.match(self._setting(element, "text-position")) else "".join(parts)

    def _block(self, element: Element, kind: BlockKind) -> None:
        if element.tag == "table":
            repeated = set(element.iterfind("table-header-rows/table-row"))
            write_table((self._cells(row, row in repeated) for row in outermost(element, {"table-row"})), self.builder)
        elif element.tag == "h":  # the title is level 1
            level = min(number(attribute(element, "outline-level")) + 1, CAPTION_LEVEL - 1)
            self.builder.heading(self.text(element), level)
        elif "Title" in self._style_names(element):
            self.builder.heading(self.text(element), 1)
        else:
            self.builder.add(self.text(element), kind)

    def _cells(self, row: Element, is_header: bool) -> Iterator[Cell]:
        for cell in row.iterfind("table-cell"):
            paragraphs = list(outermost(cell, {"p", "h"}, _UNREAD))
            width, height = (number(attribute(cell, f"number-{side}-spanned")) for side in ("columns", "rows"))
            stands_out = is_header or all(map(self._is_bold, paragraphs))
            repeats = min(number(attribute(cell, "number-columns-repeated")), MAX_COLUMNS)
            yield from [Cell(" ".join(map(self.text, paragraphs)), width, height, stands_out)] * repeats

    def _is_bold(self, element: Element) -> bool:
        if self._setting(element, "font-weight") == "bold" or "Table_20_Heading" in self._style_names(element):
            return True
        return len(element) > 0 and not element.text and all(self._is_bold(span) and not span.tail for span in element)

    def _style_names(self, element: Element) -> tuple[str, str]:
        """Its own style, which may be one that was made up for it, and the one that this is based on."""
        name = attribute(element, "style-name")
        return name, attribute(self._styles.get(name), "parent-style-name")

    def _setting(self, element: Element, name: str) -> str:
        styles = (self._styles[style] for style in self._style_names(element) if style in self._styles)
        return next(filter(None, (attribute(style.find("text-properties"), name) for style in styles)), "")


def _holds_data(table: Element) -> bool:
    return table.find(".//table") is None and any(len(row) > 1 for row in table.iter("table-row"))
