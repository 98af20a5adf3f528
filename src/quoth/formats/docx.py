"""Word documents, as they read with all tracked changes accepted.

The XML is read directly: python-docx leaves out insertions, text boxes and footnotes.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from quoth.documents import CAPTION_LEVEL, BlockKind, Document
from quoth.formats.builder import Builder
from quoth.formats.limits import MAX_COLUMNS
from quoth.formats.package import Package, attribute, number, outermost
from quoth.formats.superscripts import raised

# A Fallback repeats a text box for older versions of Word.
_UNREAD = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr"})
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_NOTE_CALLS = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}
_HEADING_STYLE = re.compile(r"heading ([1-7])")
_CODE_STYLE = re.compile(r"code|preformatted|macro")
_LONGEST_BOLD_HEADING = 80


def read(data: bytes) -> Document:
    package = Package(data)
    name = package.main_part_name()
    writer = _Writer(package, name)
    writer.write(package.part(name))
    return writer.builder.document(*package.title_and_date())


class _Writer:
    def __init__(self, package: Package, name: str) -> None:
        self.builder = Builder()
        self._styles = {attribute(style, "styleId"): style for style in package.linked_part(name, "styles")}
        self._notes = {
            (call, attribute(note, "id")): note
            for call, part in _NOTE_CALLS.items()
            for note in package.linked_part(name, part)
        }

    def write(self, container: Element) -> None:
        for element in outermost(container, {"p", "tbl"}, _UNREAD):
            if element.tag == "p":
                self._paragraph(element)
            elif _holds_data(element):
                self.builder.table(_rows(element), has_header=self._marks_header(element) or None)
            else:
                self.write(element)
                continue
            self._asides(element)

    def _paragraph(self, paragraph: Element) -> None:
        lineage = [paragraph, *self._styles_of(paragraph)]
        names = [attribute(style.find("name"), "val").lower() for style in lineage[1:]] or [""]
        text = _text(paragraph)
        if names[0].startswith("toc "):
            return
        if level := _heading_level(lineage, names):
            self.builder.heading(text, level)
        elif _setting(lineage, "numPr/numId") not in ("", "0") or names[0].startswith("list"):
            self.builder.add(text, BlockKind.ITEM)
        elif _CODE_STYLE.search(names[0]):
            self.builder.add(text, BlockKind.CODE)
        elif len(text) < _LONGEST_BOLD_HEADING and not text.rstrip().endswith((".", ":")) and _is_bold(paragraph):
            self.builder.heading(text, CAPTION_LEVEL - 1)
        else:
            self.builder.add(text)

    def _styles_of(self, paragraph: Element) -> list[Element]:
        """Its style, then those that this is based on."""
        styles: list[Element] = []
        style = self._styles.get(attribute(paragraph.find("pPr/pStyle"), "val") or "Normal")
        while style is not None and len(styles) < 10:
            styles.append(style)
            style = self._styles.get(attribute(style.find("basedOn"), "val") or "Normal")
            if style is styles[-1]:
                break
        return styles

    def _marks_header(self, table: Element) -> bool:
        """Whether the first row repeats on each page, or is set apart by bold type or by the table's style."""
        style = self._styles.get(attribute(table.find("tblPr/tblStyle"), "val"), ())
        is_styled = any(attribute(part, "type") == "firstRow" for part in style)
        return (
            table.find("tr/trPr/tblHeader") is not None
            or (is_styled and attribute(table.find("tblPr/tblLook"), "firstRow") == "1")
            or [_is_bold(row) for row in table.findall("tr")[:2]] == [True, False]
        )

    def _asides(self, element: Element) -> None:
        """Text boxes and notes follow the paragraph or table that holds them."""
        for aside in outermost(element, {"txbxContent", *_NOTE_CALLS}, _UNREAD):
            if aside.tag == "txbxContent":
                self.write(aside)
            elif (note := self._notes.pop((aside.tag, attribute(aside, "id")), None)) is not None:
                self.builder.add(_all_text(note), BlockKind.ITEM)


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


def _runs(paragraph: Element) -> Iterator[Element]:
    return (run for run in outermost(paragraph, {"r"}, _UNREAD) if not _is_on(run, "vanish"))


def _is_on(run: Element, setting: str) -> bool:
    switch = run.find(f"rPr/{setting}")
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


def _is_bold(paragraph: Element) -> bool:
    return all(_is_on(run, "b") for run in _runs(paragraph) if run.findtext("t", "").strip())


def _text(paragraph: Element) -> str:
    return "".join(map(_run_text, _runs(paragraph)))


def _run_text(run: Element) -> str:
    text = "".join(piece.text or "" if piece.tag == "t" else _CHARACTERS.get(piece.tag, "") for piece in run)
    return raised(text) if attribute(run.find("rPr/vertAlign"), "val") == "superscript" else text


def _all_text(container: Element) -> str:
    return " ".join(map(_text, outermost(container, {"p"}, _UNREAD)))


def _holds_data(table: Element) -> bool:
    """Other tables frame text or other tables."""
    rows = list(outermost(table, {"tr"}))
    return table.find(".//tbl") is None and any(len(list(outermost(row, {"tc"}))) > 1 for row in rows)


def _rows(table: Element) -> Iterator[list[str]]:
    above: list[str] = []
    for element in outermost(table, {"tr"}):
        row = [""] * min(number(attribute(element.find("trPr/gridBefore"), "val"), 0), MAX_COLUMNS)
        for cell in outermost(element, {"tc"}):
            merge = cell.find("tcPr/vMerge")
            goes_on = merge is not None and attribute(merge, "val") != "restart" and len(row) < len(above)
            row.append(above[len(row)] if goes_on else _all_text(cell))
            width = min(number(attribute(cell.find("tcPr/gridSpan"), "val")), MAX_COLUMNS - len(row))
            row += ["" if above else row[-1]] * (width - 1)
        yield row
        above = row
