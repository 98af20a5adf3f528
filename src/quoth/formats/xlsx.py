"""Excel workbooks: the values of the visible sheets, written as a person would."""

import datetime
import io
import re
import warnings
from contextlib import closing
from dataclasses import replace

from openpyxl import load_workbook

from quoth.documents import Document
from quoth.formats.builder import Builder, real_title
from quoth.formats.package import Package
from quoth.formats.sheets import write_sheet

_DEFAULT_NAME = re.compile(r"(?:Sheet|Feuil(?:le)?) ?\d*")
_CURRENCY = re.compile(r"[€£¥]|(?<!\[)\$")  # "[$-40C]" only names a locale
_PERCENT = re.compile(r'(?<!["\\ ])%|0 %')

# It warns of every feature that it would lose on saving, which Quoth never does.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read(data: bytes) -> Document:
    package, builder = Package(data), Builder()
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            if len(book.worksheets) > 1 or not _DEFAULT_NAME.fullmatch(sheet.title):
                builder.heading(sheet.title, 1)
            sheet.reset_dimensions()  # files often misstate them
            rows = ([_text(cell.value, cell.number_format or "") for cell in row] for row in sheet.iter_rows())
            write_sheet(rows, builder)
    title, date = package.title_and_date()
    document = builder.document(title, date)
    # One sheet's name is no title for the others.
    return replace(document, title=real_title(title)) if len(book.worksheets) > 1 else document


def _text(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, number_format)
        case datetime.datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case datetime.time():
            return value.isoformat("seconds").removesuffix(":00")
        case _:
            return str(value)


def _number(value: float, number_format: str) -> str:
    if _PERCENT.search(number_format):
        return f"{value * 100:.12g}%"
    digits = str(value) if isinstance(value, int) else f"{value:.15g}"  # Excel's own precision
    if set(number_format) == {"0"}:  # a postal code, for instance
        return digits.zfill(len(number_format))
    if currency := _CURRENCY.search(number_format):
        return f"{digits} {currency[0]}" if "0" in number_format[: currency.start()] else currency[0] + digits
    return digits
