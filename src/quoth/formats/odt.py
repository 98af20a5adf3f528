"""OpenDocument text, as LibreOffice writes it."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from quoth.documents import CAPTION_LEVEL, BlockKind, Document
from quoth.errors import InputError
from quoth.formats.builder import Builder
from quoth.formats.limits import MAX_COLUMNS
from quoth.formats.package import Package, attribute, number, outermost
from quoth.formats.records import iso_date
from quoth.formats.superscripts import raised
from quoth.formats.tables import spread

# Deleted text is kept under tracked-changes; title and desc describe a drawing.
_UNREAD = frozenset({"tracked-changes", "annotation", "table-of-content", "alphabetical-index", "title", "desc"})
_ASIDES = {"note-body", "text-box"}
_NOT_INLINE = _UNREAD | {"note", "frame"}
_SPACES = {"s", "tab", "line-break"}
_RAISED = re.compile("super|[1-9]")  # or by so many per cent


def read(data: bytes) -> Document:
    package = Package(data)
    if package.optional_part("META-INF/manifest.xml").find(".//encryption-data") is not None:
        raise InputError("encrypted: it needs a password")
    builder, content = Builder(), package.part("content.xml")
    _raise_superscripts(content)
    _write(content, builder, BlockKind.PARAGRAPH)
    meta = package.optional_part("meta.xml")
    return builder.document(meta.findtext("meta/title", ""), iso_date(meta.findtext("meta/creation-date", "")))


def _raise_superscripts(content: Element) -> None:
    styles = {
        attribute(style, "name")
        for style in content.iter("style")
        if _RAISED.match(attribute(style.find("text-properties"), "text-position"))
    }
    for span in content.iter("span") if styles else ():
        if attribute(span, "style-name") in styles:
            span.text = raised(span.text or "")


def _write(container: Element, builder: Builder, kind: BlockKind) -> None:
    for element in outermost(container, {"p", "h", "list", "table"}, _UNREAD):
        if element.tag == "list":
            _write(element, builder, BlockKind.ITEM)
        elif element.tag == "table" and not _holds_data(element):
            _write(element, builder, kind)
        else:
            _write_block(element, builder, kind)
            for aside in outermost(element, _ASIDES, _UNREAD):
                _write(aside, builder, kind)


def _write_block(element: Element, builder: Builder, kind: BlockKind) -> None:
    if element.tag == "table":
        builder.table(spread(map(_cells, outermost(element, {"table-row"}))), has_header=_marks_header(element) or None)
    elif element.tag == "h":  # the title is level 1
        builder.heading(_text(element), min(number(attribute(element, "outline-level")) + 1, CAPTION_LEVEL - 1))
    elif attribute(element, "style-name") == "Title":
        builder.heading(_text(element), 1)
    else:
        builder.add(_text(element), kind)


def _text(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        if child.tag not in _NOT_INLINE:
            parts.append(" " if child.tag in _SPACES else _text(child))
        parts.append(child.tail or "")
    return "".join(parts)


def _holds_data(table: Element) -> bool:
    return table.find(".//table") is None and any(len(row) > 1 for row in table.iter("table-row"))


def _marks_header(table: Element) -> bool:
    styles = {attribute(paragraph, "style-name") for paragraph in table.iterfind("table-row[1]/table-cell/p")}
    return table.find("table-header-rows") is not None or styles == {"Table_20_Heading"}


def _cells(row: Element) -> Iterator[tuple[str, int, int]]:
    for cell in row.iterfind("table-cell"):
        text = " ".join(map(_text, outermost(cell, {"p", "h"}, _UNREAD)))
        width, height = (number(attribute(cell, f"number-{side}-spanned")) for side in ("columns", "rows"))
        repeats = number(attribute(cell, "number-columns-repeated"))
        yield from [(text, width, height)] * min(repeats, MAX_COLUMNS)
