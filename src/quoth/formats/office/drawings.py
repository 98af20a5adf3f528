"""The tables, charts and diagrams (SmartArt) that Office draws, on a slide or in a Word document."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from quoth.documents import BlockKind
from quoth.formats.builder import LINE_BREAK, Builder
from quoth.formats.cells import Cell, write_table
from quoth.formats.office.number_formats import cell_text
from quoth.formats.office.package import Package, attribute, number, outermost
from quoth.formats.superscripts import raised


class Drawings:
    """Those of one part of a package. Each is written once, however often it is shown."""

    def __init__(self, package: Package, name: str, builder: Builder) -> None:
        self._package, self._builder = package, builder
        self._parts = package.links(name, "chart") | package.links(name, "diagramData")

    def write(self, graphic: Element) -> None:
        """`graphic` is a `graphicData` element."""
        if (table := graphic.find("tbl")) is not None:
            write_table(_cells(table), self._builder)
        elif chart := self._parts.pop(attribute(graphic.find("chart"), "id"), None):
            self._chart(self._package.optional_part(chart))
        elif diagram := self._parts.pop(attribute(graphic.find("relIds"), "dm"), None):
            for text in paragraphs(self._package.optional_part(diagram)):
                self._builder.add(text, BlockKind.ITEM)

    def _chart(self, chart: Element) -> None:
        """A row for each category, with its value in each series."""
        if (title := chart.find("chart/title")) is not None:
            self._builder.caption(" ".join(paragraphs(title)))
        series = [each for each in chart.iter("ser") if each.find("val") is not None]
        categories = next(filter(None, (_points(each, "cat") for each in series)), {})
        values = [_points(each, "val") for each in series]
        names = ["", *(each.findtext("tx//v", "") for each in series)]
        rows = ([name, *(points.get(index, "") for points in values)] for index, name in categories.items())
        self._builder.table([names, *rows], has_header=any(names) and bool(categories))


def paragraphs(shape: Element) -> Iterator[str]:
    for paragraph in shape.iter("p"):
        yield "".join(LINE_BREAK if run.tag == "br" else _text(run) for run in outermost(paragraph, {"r", "fld", "br"}))


def _text(run: Element) -> str:
    text, style = run.findtext("t", ""), run.find("rPr")
    if style is None:
        return text
    if style.get("strike", "noStrike") != "noStrike":
        return ""
    return raised(text) if number(style.get("baseline"), 0) else text


def _cells(table: Element) -> Iterator[list[Cell]]:
    has_header = table.find("tblPr[@firstRow='1']") is not None
    for place, row in enumerate(table.iter("tr")):
        yield [
            Cell(" ".join(paragraphs(c)), number(c.get("gridSpan")), number(c.get("rowSpan")), has_header and not place)
            for c in row.iter("tc")
            if {c.get("hMerge"), c.get("vMerge")}.isdisjoint({"1", "true"})
        ]


def _points(series: Element, axis: str) -> dict[str, str]:
    """By their index. Of categories on several levels, the first level is the finest."""
    code = series.findtext(f"{axis}//formatCode", "")
    points: dict[str, str] = {}
    for point in series.iterfind(f"{axis}//pt"):
        text = point.findtext("v", "")
        points.setdefault(point.get("idx", ""), _number(text, code) if axis == "val" or code else text)
    return points


def _number(text: str, code: str) -> str:
    from openpyxl.styles.numbers import is_date_format
    from openpyxl.utils.datetime import from_excel

    try:
        return cell_text(from_excel(float(text)) if is_date_format(code) else float(text), code)
    except (ValueError, ArithmeticError):  # "#N/A" marks a gap
        return ""
