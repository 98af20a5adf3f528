"""PDF. The file only says where each word is drawn, so its structure is worked out from the layout:

words and form fields -> lines and tables -> without running heads -> paragraphs and footnotes -> blocks
"""

import re
import threading
from collections.abc import Iterator
from contextlib import closing

import pypdfium2
import pypdfium2.raw as raw

from quoth.documents import Document
from quoth.errors import InputError
from quoth.formats.builder import real_title
from quoth.formats.cautions import caution
from quoth.formats.limits import MAX_PAGES
from quoth.formats.pdf.fields import Form
from quoth.formats.pdf.forms import filled_in, with_form_lines
from quoth.formats.pdf.furniture import Sheet, letterhead, without_furniture
from quoth.formats.pdf.grids import lines_and_tables
from quoth.formats.pdf.headings import Headings, Outline, largest_text, title_key
from quoth.formats.pdf.hyphens import Joiner
from quoth.formats.pdf.labels import with_values_beside_labels
from quoth.formats.pdf.lines import Line
from quoth.formats.pdf.margins import with_notes_last
from quoth.formats.pdf.paragraphs import Body, Paragraph, paragraphs
from quoth.formats.pdf.pdfium import Page
from quoth.formats.pdf.tables import with_aligned_tables
from quoth.formats.pdf.words import words_of
from quoth.formats.pdf.writer import Writer
from quoth.formats.records import iso_date

_PDFIUM = threading.Lock()  # the library is not thread-safe, even on different files
_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")
_FROM_POSTSCRIPT = re.compile("Ghostscript|Distiller")  # as its producer


def read(data: bytes) -> Document:
    with _PDFIUM, closing(_open(data)) as pdf, closing(Form(pdf)) as form:
        if len(pdf) > MAX_PAGES:
            raise InputError(f"more pages than the limit of {MAX_PAGES:,}")
        has_false_spaces = bool(_FROM_POSTSCRIPT.search(_property(pdf, "Producer")))
        sheets = [_sheet(pdf, form, number, has_false_spaces) for number in range(len(pdf))]
        outline = _outline(pdf)
        title, created = _property(pdf, "Title"), _DATE.match(_property(pdf, "CreationDate"))
        unread = [n + 1 for n, sheet in enumerate(sheets) if not sheet.has_print and _has_picture(pdf, n)]
        if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
            caution("a dynamic (XFA) form, whose content only Adobe's programs show: print it to a new PDF")
    if not any(sheet.elements for sheet in sheets):
        raise InputError("no text on any page: it is scanned or blank; run it through OCR first")
    if unread:
        caution(f"no text on page {', '.join(map(str, unread))}")

    body = Body.of([line for sheet in sheets for line in sheet.lines])
    pages = (with_notes_last(elements, body.size) for elements in without_furniture(sheets, body.size))
    flow = paragraphs((with_aligned_tables(with_values_beside_labels(elements)) for elements in pages), body)
    headings = Headings([element for element in flow if isinstance(element, Paragraph)], outline, body)
    writer = Writer(Joiner(_texts(sheets)), headings)
    writer.write(letterhead(sheets, body.size), flow, len(sheets))
    date = iso_date("-".join(created.groups())) if created else None
    title = real_title(title) or largest_text(next(sheet for sheet in sheets if sheet.elements).lines, body)
    return writer.builder.document(title, date, {"pages_without_text": unread} if unread else {})


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("encrypted: it needs a password") from None
        raise InputError("corrupt, or not a PDF") from None


def _sheet(pdf: pypdfium2.PdfDocument, form: Form, number: int, has_false_spaces: bool) -> Sheet:
    with closing(pdf[number]) as handle:
        page = Page(handle)
        fields = [field._replace(box=page.upright(field.box)) for field in form.fields(handle)]
        printed = words_of(page, has_false_spaces)
        words, form_lines = filled_in(printed, fields)
        elements = with_form_lines(lines_and_tables(page, number, words), number, form_lines)
        return Sheet(page.box, elements, has_print=bool(printed))


def _has_picture(pdf: pypdfium2.PdfDocument, number: int) -> bool:
    with closing(pdf[number]) as page:
        return any(item.type != raw.FPDF_PAGEOBJ_TEXT for item in page.get_objects(max_depth=1))


def _outline(pdf: pypdfium2.PdfDocument) -> Outline:
    return {
        (page, key): bookmark.level + 1
        for bookmark in pdf.get_toc()
        if (destination := bookmark.get_dest())
        and (page := destination.get_index()) is not None  # its page may have been taken out
        and (key := title_key(bookmark.get_title()))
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
