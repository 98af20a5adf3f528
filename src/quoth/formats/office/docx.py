"""Word documents.

The XML is read directly: python-docx leaves out insertions, text boxes and footnotes.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from quoth.documents import CAPTION_LEVEL, BlockKind, Document
from quoth.formats.builder import LONGEST_PAGE_LABEL, Builder
from quoth.formats.cells import Cell, write_table
from quoth.formats.office.docx_text import HIDING, UNREAD, all_text, is_bold, is_on, paragraph_text
from quoth.formats.office.drawings import Drawings
from quoth.formats.office.numbering import Numbering
from quoth.formats.office.package import Package, attribute, number, outermost
from quoth.formats.plain import states_figure

_NOTE_CALLS = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}
_HEADING_STYLE = re.compile(r"heading ([1-7])")
_CODE_STYLE = re.compile(r"code|preformatted|macro")
_LONGEST_BOLD_HEADING = 80


def read(data: bytes) -> Document:
    package = Package(data)
    name = package.main_part_name()
    writer = _Writer(package, name)
    body = package.part(name)
    margins = list(_printed_margins(package, name, body))
    writer.hide_by_style([body, *margins])
    letterhead = (paragraph for part in margins for paragraph in part.iter("p") if not _numbers_pages(paragraph))
    writer.builder.letterhead(map(paragraph_text, letterhead))
    writer.write(body)
    return writer.builder.document(*package.title_and_date())


def _printed_margins(package: Package, name: str, body: Element) -> Iterator[Element]:
    """Word keeps the headers and footers of first and even pages, unseen, once they have been turned off."""
    has_even = is_on(package.linked_part(name, "settings").find("evenAndOddHeaders"))
    links = package.links(name, "header") | package.links(name, "footer")
    current: dict[tuple[str, str], str] = {}  # a section inherits them from the one before
    printed: list[str] = []
    for section in body.iter("sectPr"):
        for link in [*section.iterfind("headerReference"), *section.iterfind("footerReference")]:
            current[link.tag, attribute(link, "type")] = links.get(attribute(link, "id"), "")
        is_shown = {"first": is_on(section.find("titlePg")), "even": has_even, "default": True}
        printed += [part for (_, pages), part in current.items() if is_shown.get(pages)]
    return map(package.optional_part, dict.fromkeys(printed))


class _Writer:
    def __init__(self, package: Package, name: str) -> None:
        self.builder = Builder()
        self._drawings = Drawings(package, name, self.builder)
        self._numbering = Numbering(package.linked_part(name, "numbering"))
        self._styles = {attribute(style, "styleId"): style for style in package.linked_part(name, "styles")}
        self._notes = {
            (call, attribute(note, "id")): note
            for call, part in _NOTE_CALLS.items()
            for note in package.linked_part(name, part)
        }

    def hide_by_style(self, parts: list[Element]) -> None:
        """Mark as hidden or struck the runs, here and in the notes, that only their styles make so."""
        used = [name for name in HIDING if any(is_on(style.find(f"rPr/{name}")) for style in self._styles.values())]
        paragraphs = (paragraph for part in [*parts, *self._notes.values()] for paragraph in part.iter("p"))
        for paragraph in paragraphs if used else ():
            paragraph_styles = self._lineage(paragraph)[1:]
            for run in outermost(paragraph, {"r"}, UNREAD):
                own_styles = self._ancestry(attribute(run.find("rPr/rStyle"), "val"))
                sources = [run, *(style for style in own_styles if attribute(style, "type") == "character")]
                sources += paragraph_styles
                for name in used:
                    if is_on(next((found for each in sources for found in each.iterfind(f"rPr/{name}")), None)):
                        SubElement(SubElement(run, "rPr"), name)

    def write(self, container: Element) -> None:
        for element in outermost(container, {"p", "tbl"}, UNREAD):
            if element.tag == "p":
                self._paragraph(element)
            elif _holds_data(element):
                write_table(self._cells(element), self.builder)
            else:
                self.write(element)
                continue
            self._asides(element)

    def _paragraph(self, paragraph: Element) -> None:
        lineage = self._lineage(paragraph)
        names = [attribute(style.find("name"), "val").lower() for style in lineage[1:]] or [""]
        text = self._numbered_text(lineage)
        if names[0].startswith("toc "):
            return
        if level := _heading_level(lineage, names):
            self.builder.heading(text, level)
        elif _setting(lineage, "numPr/numId") not in ("", "0") or names[0].startswith("list"):
            self.builder.add(text, BlockKind.ITEM)
        elif _CODE_STYLE.search(names[0]):
            self.builder.add(text, BlockKind.CODE)
        elif _may_be_heading(text) and is_bold(paragraph):
            self.builder.heading(text, CAPTION_LEVEL - 1)
        else:
            self.builder.add(text)

    def _numbered_text(self, lineage: list[Element]) -> str:
        text, list_id = paragraph_text(lineage[0]), _setting(lineage, "numPr/numId")
        if not list_id or (not text and lineage[0].find("pPr/rPr/del") is not None):
            return text
        label = self._numbering.next_label(list_id, number(_setting(lineage, "numPr/ilvl"), 0))
        return f"{label} {text}" if label and text else text

    def _lineage(self, paragraph: Element) -> list[Element]:
        """The paragraph, its style, then those that this is based on."""
        return [paragraph, *self._ancestry(attribute(paragraph.find("pPr/pStyle"), "val") or "Normal")]

    def _ancestry(self, style_id: str) -> list[Element]:
        styles: list[Element] = []
        style = self._styles.get(style_id)
        while style is not None and len(styles) < 10:
            styles.append(style)
            style = self._styles.get(attribute(style.find("basedOn"), "val") or "Normal")
            if style is styles[-1]:
                break
        return styles

    def _cells(self, table: Element) -> Iterator[list[Cell]]:
        above: dict[int, Cell] = {}  # by column
        for place, row in enumerate(outermost(table, {"tr"})):
            is_header = is_on(row.find("trPr/tblHeader")) or (not place and self._styles_header(table))
            column = number(attribute(row.find("trPr/gridBefore"), "val"), 0)
            cells = {0: Cell("", column)} if column else {}
            for cell in outermost(row, {"tc"}):
                merge, width = cell.find("tcPr/vMerge"), max(number(attribute(cell.find("tcPr/gridSpan"), "val")), 1)
                if merge is not None and attribute(merge, "val") != "restart" and column in above:
                    cells[column] = above[column]
                else:
                    texts = (self._numbered_text(self._lineage(each)) for each in outermost(cell, {"p"}, UNREAD))
                    cells[column] = Cell(" ".join(texts), width, 1, is_header or is_bold(cell))
                column += width
            yield list(cells.values())
            above = cells

    def _styles_header(self, table: Element) -> bool:
        """Whether the table's style sets its first row apart."""
        style = self._styles.get(attribute(table.find("tblPr/tblStyle"), "val"), ())
        is_styled = any(attribute(part, "type") == "firstRow" for part in style)
        return is_styled and attribute(table.find("tblPr/tblLook"), "firstRow") == "1"

    def _asides(self, element: Element) -> None:
        """Text boxes, drawings and notes follow the paragraph or table that holds them."""
        for aside in outermost(element, {"txbxContent", "graphicData", *_NOTE_CALLS}, UNREAD):
            if aside.tag == "txbxContent":
                self.write(aside)
            elif aside.tag == "graphicData":
                self._drawings.write(aside)
                self._asides(aside)
            elif (note := self._notes.pop((aside.tag, attribute(aside, "id")), None)) is not None:
                self.builder.add(all_text(note), BlockKind.ITEM)


def _setting(lineage: list[Element], path: str) -> str:
    return next(filter(None, (attribute(element.find(f"pPr/{path}"), "val") for element in lineage)), "")


def _heading_level(lineage: list[Element], names: list[str]) -> int:
    """The title is level 1, so Word's levels count from 2."""
    if names[0] in ("title", "caption"):
        return 1 if names[0] == "title" else CAPTION_LEVEL
    if style := _HEADING_STYLE.fullmatch(names[0]):
        return int(style[1]) + 1
    outline = number(_setting(lineage, "outlineLvl"), default=9)
    return outline + 2 if outline < 7 else 0


def _may_be_heading(text: str) -> bool:
    return len(text) < _LONGEST_BOLD_HEADING and not text.rstrip().endswith((".", ":")) and not states_figure(text)


def _numbers_pages(paragraph: Element) -> bool:
    """Whether it is little else than "Page 1 of 3"."""
    fields = [*(code.text or "" for code in paragraph.iter("instrText")), *(attribute(f, "instr") for f in paragraph)]
    return any("PAGE" in field for field in fields) and len(paragraph_text(paragraph)) <= LONGEST_PAGE_LABEL


def _holds_data(table: Element) -> bool:
    """Other tables frame text or other tables."""
    rows = list(outermost(table, {"tr"}))
    return table.find(".//tbl") is None and any(len(list(outermost(row, {"tc"}))) > 1 for row in rows)
