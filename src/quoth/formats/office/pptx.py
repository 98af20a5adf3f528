"""PowerPoint presentations. Each slide is a page: its title, its shapes, then its notes."""

from xml.etree.ElementTree import Element

from quoth.documents import BlockKind, Document
from quoth.formats.builder import Builder
from quoth.formats.office.drawings import Drawings, paragraphs
from quoth.formats.office.package import Package, attribute, outermost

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
        drawings = Drawings(package, slide, builder)
        _write(package.part(slide), builder, drawings, BlockKind.ITEM)
        _write(package.linked_part(slide, "notesSlide"), builder, drawings, BlockKind.PARAGRAPH)
    return builder.document(*package.title_and_date())


def _write(slide: Element, builder: Builder, drawings: Drawings, body_kind: BlockKind) -> None:
    shapes = outermost(slide, {"sp", "graphicData"}, _UNREAD)
    for shape in sorted(shapes, key=lambda shape: _role(shape) not in _TITLE_LEVELS):
        role = _role(shape)
        if shape.tag == "graphicData":
            drawings.write(shape)
        elif role in _TITLE_LEVELS:
            builder.heading(" ".join(paragraphs(shape)), _TITLE_LEVELS[role])
        elif role not in _FURNITURE:
            for text in paragraphs(shape):
                builder.add(text, body_kind if role == "body" else BlockKind.PARAGRAPH)


def _role(shape: Element) -> str:
    placeholder = shape.find("nvSpPr/nvPr/ph")
    return "" if placeholder is None else placeholder.get("type", "body")
