"""A table as the reader takes it: each row on its own, written "Header: cell; Header: cell"."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from quoth.formats.headers import SAMPLE_ROWS, Row, header_of, is_figure

Rows = Iterable[Row]


def row_texts(rows: Rows, *, has_header: bool | None = None) -> Iterator[str]:
    """Where the format does not say whether the first row is a header, its cells decide."""
    stripped = ([cell.strip() for cell in row] for row in rows if row)
    first = next(stripped, [])
    filled = filter(any, chain([first], stripped))
    sample = list(islice(filled, SAMPLE_ROWS))
    if has_header and any(first):  # Markdown requires one, so it is often left empty
        header, depth = header_of(sample[:2], is_marked=True)  # a marked header is one row
    else:
        header, depth = header_of(sample, False if has_header is False else None)
    return body_texts(header, chain(sample[depth:], filled))


def body_texts(header: Row, rows: Rows) -> Iterator[str]:
    first: Row = []
    for row in rows:
        first = first or row
        yield row_text([] if _is_total(row, first) else header, row)


def row_text(header: Row, row: Row) -> str:
    """Without a header, the first cell names the others, unless each value has its own label."""
    cells = [labelled(name, cell) for name, cell in zip_longest(header[: len(row)], row, fillvalue="") if cell]
    if header or len(cells) < 2:
        return "; ".join(cells)
    if any(cell.endswith(":") for cell in cells[1:]):
        return "; ".join(_fields(cells))
    return labelled(cells[0], "; ".join(cells[1:]))


def _fields(cells: Row) -> Iterator[str]:
    """A line of a form. A label that another follows was left without a value."""
    label = cells[0]
    for cell in cells[1:]:
        if cell.endswith(":"):
            if label:
                yield labelled(label, "")
            label = cell
        else:
            yield labelled(label, cell)
            label = ""
    if label:
        yield labelled(label, "")


def labelled(label: str, text: str) -> str:
    """Also the form of a term with its definition."""
    label = label.strip().rstrip(": \xa0\u202f")
    return f"{label}: {text.strip()}" if label and text.strip() else label or text


def _is_total(row: Row, first: Row) -> bool:
    """Under the items of an invoice, "Total" stands in a column of figures, whose name is not its own."""
    if len(row) < 3 or row[0]:
        return False
    filled = [(cell, above) for cell, above in zip(row, first, strict=False) if cell]
    return len(filled) == 2 and filled[0][0][0].isalpha() and is_figure(filled[0][1]) and is_figure(filled[1][0])
