"""Excel workbooks: the values of the visible sheets, written as their formats show them."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string

from quoth.documents import Document
from quoth.formats.builder import Builder, real_title
from quoth.formats.cautions import caution
from quoth.formats.limits import MAX_COLUMNS
from quoth.formats.office.number_formats import cell_text
from quoth.formats.office.package import Package, attribute
from quoth.formats.sheets import write_sheet

_DEFAULT_NAME = re.compile(r"(?:Sheet|Feuil(?:le)?) ?\d*")
# When it streams a sheet, openpyxl tells neither of these.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>')

# It warns of every feature that it would lose on saving, which Quoth never does.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read(data: bytes) -> Document:
    package, builder = Package(data), Builder()
    parts = _parts_by_sheet(package)
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            if len(book.worksheets) > 1 or not _DEFAULT_NAME.fullmatch(sheet.title):
                builder.heading(sheet.title, 1)
            _write(sheet, package.content(parts[sheet.title]), builder)
    title, date = package.title_and_date()
    document = builder.document(title, date)
    # One sheet's name is no title for the others.
    return replace(document, title=real_title(title)) if len(book.worksheets) > 1 else document


def _parts_by_sheet(package: Package) -> dict[str | None, str]:
    name = package.main_part_name()
    links = package.links(name, "worksheet")
    return {sheet.get("name"): links.get(attribute(sheet, "id"), "") for sheet in package.part(name).iter("sheet")}


def _write(sheet: Any, source: bytes, builder: Builder) -> None:
    if formula := _UNCALCULATED.search(source):
        place = f"{sheet.title}!{formula[1].decode()}"
        caution(f"formulas have no saved value, first at {place}: open the file in a spreadsheet program and save it")
    bold: set[str] = set()

    def text(cell: Any) -> str:
        written = "" if cell.value is None else cell_text(cell.value, cell.number_format or "").strip()
        if written and cell.font.b:
            bold.add(written)
        return written

    sheet.reset_dimensions()  # files often misstate them
    write_sheet(_with_tall_cells((list(map(text, row)) for row in sheet.iter_rows()), source), builder, bold)


def _with_tall_cells(rows: Iterable[list[str]], source: bytes) -> Iterator[list[str]]:
    """A cell that is merged down several rows is repeated in each that holds something."""
    starting = defaultdict(list)
    for letters, first, last in _MERGED.findall(source):
        starting[int(first)].append((column_index_from_string(letters.decode()) - 1, int(last)))
    hanging: dict[int, tuple[str, int]] = {}  # by column: a tall cell, and the last row that it covers
    for number, row in enumerate(rows, 1):
        if any(row):
            hanging = {column: tall for column, tall in hanging.items() if tall[1] >= number}
            for column, (text, _) in hanging.items():
                row += [""] * (column + 1 - len(row))
                row[column] = text
        for column, last in starting.pop(number, ()):
            if column < min(len(row), MAX_COLUMNS) and row[column]:
                hanging[column] = row[column], last
        yield row
