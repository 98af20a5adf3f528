"""PowerPoint presentations. Each slide is a page: its title, its shapes and tables, then its notes."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from quoth.documents import BlockKind, Document
from quoth.formats.builder import Builder
from quoth.formats.package import Package, attribute, number, outermost
from quoth.formats.superscripts import raised

_UNREAD = frozenset({"Fallback"})
_TITLE_LEVELS = {"ctrTitle": 1, "title": 2}
_FURNITURE = {"sldNum", "ftr", "hdr", "dt"}


def read(data: bytes) -> Document:
    package = Package(data)
    name = package.main_part_name()
    slides = package.links(name, "slide")
    builder = Builder()
    for entry in package.part(name).iterfind("sldIdLst/sldId"):
        slide = slides.pop(attribute(entry, "id"))
        builder.page()
        _write_slide(package.part(slide), builder)
        _write_slide(package.linked_part(slide, "notesSlide"), builder, are_notes=True)
    return builder.document(*package.title_and_date())


def _write_slide(slide: Element, builder: Builder, *, are_notes: bool = False) -> None:
    shapes = outermost(slide, {"sp", "tbl"}, _UNREAD)
    for shape in sorted(shapes, key=lambda shape: _role(shape) not in _TITLE_LEVELS):
        role = _role(shape)
        if shape.tag == "tbl":
            builder.table(_rows(shape), has_header=shape.find("tblPr[@firstRow='1']") is not None or None)
        elif role in _TITLE_LEVELS:
            builder.heading(" ".join(_paragraphs(shape)), _TITLE_LEVELS[role])
        elif role not in _FURNITURE:
            for text in _paragraphs(shape):
                builder.add(text, BlockKind.ITEM if role == "body" and not are_notes else BlockKind.PARAGRAPH)


def _role(shape: Element) -> str:
    placeholder = shape.find("nvSpPr/nvPr/ph")
    return "" if placeholder is None else placeholder.get("type", "body")


def _paragraphs(shape: Element) -> Iterator[str]:
    for paragraph in shape.iter("p"):
        yield "".join(" " if run.tag == "br" else _text(run) for run in outermost(paragraph, {"r", "fld", "br"}))


def _text(run: Element) -> str:
    text, style = run.findtext("t", ""), run.find("rPr")
    return raised(text) if style is not None and number(style.get("baseline"), 0) else text


def _rows(table: Element) -> Iterator[list[str]]:
    above: dict[int, str] = {}
    for row in table.iter("tr"):
        above = {
            column: above.get(column, "") if cell.get("vMerge") else " ".join(_paragraphs(cell))
            for column, cell in enumerate(row.iter("tc"))
        }
        yield list(above.values())
