"""PDF. The file only says where each word is drawn, so its structure is worked out from the layout:

words -> lines and tables -> without running heads -> paragraphs and footnotes -> blocks
"""

import re
import threading
from collections.abc import Iterator
from contextlib import closing

import pypdfium2
import pypdfium2.raw as raw

from quoth.documents import Document
from quoth.errors import InputError
from quoth.formats.limits import MAX_PAGES
from quoth.formats.pdf.furniture import Sheet, without_furniture
from quoth.formats.pdf.headings import Headings, Outline, title_key
from quoth.formats.pdf.hyphens import Joiner
from quoth.formats.pdf.lines import Line
from quoth.formats.pdf.paragraphs import Body, Paragraph, paragraphs
from quoth.formats.pdf.pdfium import Page
from quoth.formats.pdf.tables import lines_and_tables, with_aligned_tables
from quoth.formats.pdf.writer import Writer
from quoth.formats.records import iso_date

_PDFIUM = threading.Lock()  # the library is not thread-safe, even on different files
_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")


def read(data: bytes) -> Document:
    with _PDFIUM, closing(_open(data)) as pdf:
        if len(pdf) > MAX_PAGES:
            raise InputError(f"more pages than the limit of {MAX_PAGES:,}")
        sheets = [_sheet(pdf, number) for number in range(len(pdf))]
        outline = _outline(pdf)
        title, created = _property(pdf, "Title"), _DATE.match(_property(pdf, "CreationDate"))
    empty = [number for number, sheet in enumerate(sheets, 1) if not sheet.elements]
    if len(empty) == len(sheets):
        raise InputError("no text on any page: it is scanned or blank; run it through OCR first")

    body = Body.of([line for sheet in sheets for line in sheet.lines])
    flow = paragraphs(map(with_aligned_tables, without_furniture(sheets, body.size)), body)
    headings = Headings([element for element in flow if isinstance(element, Paragraph)], outline, body)
    writer = Writer(Joiner(_texts(sheets)), headings)
    writer.write(flow, len(sheets))
    date = iso_date("-".join(created.groups())) if created else None
    return writer.builder.document(title, date, {"pages_without_text": empty} if empty else {})


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("encrypted: it needs a password") from None
        raise InputError("corrupt, or not a PDF") from None


def _sheet(pdf: pypdfium2.PdfDocument, number: int) -> Sheet:
    with closing(pdf[number]) as handle:
        page = Page(handle)
        return Sheet(page.box, lines_and_tables(page, number))


def _outline(pdf: pypdfium2.PdfDocument) -> Outline:
    return {
        (destination.get_index(), key): bookmark.level + 1
        for bookmark in pdf.get_toc()
        if (destination := bookmark.get_dest()) and (key := title_key(bookmark.get_title()))
    }


def _property(pdf: pypdfium2.PdfDocument, name: str) -> str:
    try:
        return str(pdf.get_metadata_value(name))
    except UnicodeDecodeError:
        return ""


def _texts(sheets: list[Sheet]) -> Iterator[str]:
    for sheet in sheets:
        for element in sheet.elements:
            if isinstance(element, Line):
                yield element.text
            else:
                yield from (line for row in element.rows for cell in row.cells for line in cell)
