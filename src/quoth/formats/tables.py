"""A table as the reader takes it: each row on its own, written "Header: cell; Header: cell"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from quoth.formats.limits import MAX_COLUMNS

Rows = Iterable[Sequence[str]]

_FIGURE = re.compile(r"[-+−$€£]?\s?\d[\d\s.,:/-]*+[%$€£]?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_LONGEST_HEADER = 80


def row_texts(rows: Rows, *, has_header: bool | None = None) -> Iterator[str]:
    """Where the format does not say whether the first row is a header, its cells decide."""
    filled = filter(any, ([cell.strip() for cell in row] for row in rows))
    first, second = next(filled, None), next(filled, None)
    if first is None:
        return
    if second is None:
        yield row_text([], first)
        return
    if has_header is None:
        has_header = looks_like_header(first)
    if not has_header:
        yield row_text([], first)
    for row in chain([second], filled):
        yield row_text(first if has_header else [], row)


def row_text(header: Sequence[str], row: Sequence[str]) -> str:
    cells = [(name, cell) for name, cell in zip_longest(header[: len(row)], row, fillvalue="") if cell]
    if not header and len(cells) == 2:  # a label and its value
        return labelled(cells[0][1], cells[1][1])
    return "; ".join(labelled(name, cell) for name, cell in cells)


def labelled(label: str, text: str) -> str:
    """Also the form of a term with its definition."""
    label = label.strip().rstrip(": \xa0\u202f")
    return f"{label}: {text.strip()}" if label and text.strip() else label or text


def is_figure(cell: str) -> bool:
    """A number, an amount or a date in digits."""
    return _FIGURE.fullmatch(cell) is not None


def looks_like_header(row: Sequence[str]) -> bool:
    """Names of columns are short, and are not figures unless they are years."""
    cells = [cell for cell in row if cell]
    if len(row) == 2 and row[0].endswith(":"):
        return False
    if len(cells) == 1 and cells[0].count(" ") > 2:  # the first of a column of notes
        return False
    return all(len(c) <= _LONGEST_HEADER and (_YEAR.fullmatch(c) or not is_figure(c)) for c in cells)


def spread(rows: Iterable[Iterable[tuple[str, int, int]]]) -> Iterator[list[str]]:
    """Lay out cells that come with their width and height.

    A tall cell is repeated in each of its rows; a wide one, only if it is a header.
    """
    hanging: dict[int, tuple[str, int]] = {}  # by column: a tall cell, and the last row that it covers
    for number, cells in enumerate(rows):
        row: list[str] = []
        for text, width, height in chain(cells, [("", 0, 0)]):
            while (tall := hanging.get(len(row))) and tall[1] >= number:
                row.append(tall[0])
            for offset in range(min(width, MAX_COLUMNS - len(row))):
                row.append("" if offset and number else text)
                if height > 1:
                    hanging[len(row) - 1] = row[-1], number + height - 1
        yield row
