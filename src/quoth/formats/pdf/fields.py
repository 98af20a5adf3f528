"""What was typed or ticked on a page. A PDF keeps that apart from the page's text, in annotations."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as raw

from quoth.formats.pdf.pdfium import Box

TICKED, UNTICKED = "☒", "☐"

_TICK_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


class Field(NamedTuple):
    box: Box
    value: str
    tooltip: str = ""
    name: str = ""  # for programs, such as "f1_02[0]". Text that is typed straight on the page has none.

    @property
    def is_tick_box(self) -> bool:
        return self.value in (TICKED, UNTICKED)


class Form:
    """It is opened whether or not the file declares a form, since merging files loses the declaration."""

    def __init__(self, pdf: pypdfium2.PdfDocument) -> None:
        self._callbacks = raw.FPDF_FORMFILLINFO(version=2)  # none, so no script runs
        self._handle = raw.FPDFDOC_InitFormFillEnvironment(pdf, self._callbacks)

    def close(self) -> None:
        raw.FPDFDOC_ExitFormFillEnvironment(self._handle)

    def fields(self, page: pypdfium2.PdfPage) -> list[Field]:
        kinds = {index: _kind(page, index) for index in range(raw.FPDFPage_GetAnnotCount(page))}
        found = [_typed_text(page, index) for index, kind in kinds.items() if kind == raw.FPDF_ANNOT_FREETEXT]
        if widgets := [index for index, kind in kinds.items() if kind == raw.FPDF_ANNOT_WIDGET]:
            raw.FORM_OnAfterLoadPage(page, self._handle)
            try:
                found += filter(None, (self._field(page, index) for index in widgets))
            finally:
                raw.FORM_OnBeforeClosePage(page, self._handle)
        return found

    def _field(self, page: pypdfium2.PdfPage, index: int) -> Field | None:
        with _annotation(page, index) as widget:
            field = self._handle, widget
            kind = raw.FPDFAnnot_GetFormFieldType(*field)
            if kind in _TICK_BOXES:
                value = TICKED if raw.FPDFAnnot_IsChecked(*field) else UNTICKED
            elif kind in _CHOICES:
                options = range(raw.FPDFAnnot_GetOptionCount(*field))
                chosen = [option for option in options if raw.FPDFAnnot_IsOptionSelected(*field, option)]
                labels = [_string(raw.FPDFAnnot_GetOptionLabel, *field, option) for option in chosen]
                value = ", ".join(labels) or _string(raw.FPDFAnnot_GetFormFieldValue, *field)
            elif kind == raw.FPDF_FORMFIELD_TEXTFIELD:
                is_secret = raw.FPDFAnnot_GetFormFieldFlags(*field) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
                value = "" if is_secret else _string(raw.FPDFAnnot_GetFormFieldValue, *field)
            else:  # a button or a signature
                return None
            tooltip = _string(raw.FPDFAnnot_GetFormFieldAlternateName, *field)
            return Field(_box(widget), value, tooltip, _string(raw.FPDFAnnot_GetFormFieldName, *field))


@contextmanager
def _annotation(page: pypdfium2.PdfPage, index: int) -> Iterator[Any]:
    annotation = raw.FPDFPage_GetAnnot(page, index)
    try:
        yield annotation
    finally:
        raw.FPDFPage_CloseAnnot(annotation)


def _kind(page: pypdfium2.PdfPage, index: int) -> int | None:
    with _annotation(page, index) as annotation:
        return None if raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN else int(raw.FPDFAnnot_GetSubtype(annotation))


def _typed_text(page: pypdfium2.PdfPage, index: int) -> Field:
    with _annotation(page, index) as annotation:
        return Field(_box(annotation), _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents"))


def _box(annotation: Any) -> Box:
    raw.FPDFAnnot_GetRect(annotation, edges := raw.FS_RECTF())
    (left, right), (bottom, top) = sorted([edges.left, edges.right]), sorted([edges.bottom, edges.top])
    return Box(left, bottom, right, top)


def _string(getter: Callable[..., int], *arguments: Any) -> str:
    """PDFium is asked for its length, and then for its UTF-16."""
    buffer = ctypes.create_string_buffer(getter(*arguments, None, 0))
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return " ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split())
