"""CSV and TSV. Cells stay as they are written, decimal commas included."""

import csv
import io
import re
from collections import Counter

from quoth.documents import Document
from quoth.errors import InputError
from quoth.formats.builder import Builder
from quoth.formats.decoding import decode
from quoth.formats.sheets import write_sheet

_DELIMITERS = "\t;,|"  # on a tie the first wins: a comma is likelier than a semicolon to stand in a cell
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n')
_SAMPLE = 20_000


def read(data: bytes) -> Document:
    text = decode(data)
    hint = _EXCEL_HINT.match(text)
    delimiter = hint[1] if hint else max(_DELIMITERS, key=lambda mark: _regular_rows(text[:_SAMPLE], mark))
    rows = csv.reader(io.StringIO(text[hint.end() :] if hint else text), delimiter=delimiter, skipinitialspace=True)
    builder = Builder()
    try:
        write_sheet(rows, builder)
    except csv.Error as error:
        raise InputError(f"line {rows.line_num}: {error}; is a quotation mark left open?") from None
    return builder.document()


def _regular_rows(sample: str, delimiter: str) -> int:
    """How many rows the delimiter cuts into the same number of cells. `csv.Sniffer` gives up on titles."""
    widths = Counter(len(row) for row in csv.reader(io.StringIO(sample), delimiter=delimiter) if len(row) > 1)
    return max(widths.values(), default=0)
