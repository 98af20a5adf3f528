"""A table as the reader takes it: each row on its own, written "Header: cell; Header: cell"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from quoth.formats.limits import MAX_COLUMNS

Rows = Iterable[Sequence[str]]

_FIGURE = re.compile(r"[-+−$€£]?\s?\d[\d\s.,:/-]*+[%$€£]?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_LONGEST_HEADER = 80
_NAME = re.compile(r"[^\W\d_]\S*(?:(?: \S+){1,3}(?<!\.))?(?<![,;:!])")
_NOT_IN_WORDS = re.compile(r"[\d_/\\+=<>@]|^\W")
_SAMPLE_ROWS = 30


def row_texts(rows: Rows, *, has_header: bool | None = None) -> Iterator[str]:
    """Where the format does not say whether the first row is a header, its cells decide."""
    filled = filter(any, ([cell.strip() for cell in row] for row in rows))
    sample = list(islice(filled, _SAMPLE_ROWS))
    if has_header is None:
        has_header = opens_with_header(sample)
    header = sample.pop(0) if has_header and len(sample) > 1 else []
    return (row_text(header, row) for row in chain(sample, filled))


def row_text(header: Sequence[str], row: Sequence[str]) -> str:
    """Without a header, the first cell names the others."""
    cells = [labelled(name, cell) for name, cell in zip_longest(header[: len(row)], row, fillvalue="") if cell]
    return labelled(cells[0], "; ".join(cells[1:])) if not header and len(cells) > 1 else "; ".join(cells)


def labelled(label: str, text: str) -> str:
    """Also the form of a term with its definition."""
    label = label.strip().rstrip(": \xa0\u202f")
    return f"{label}: {text.strip()}" if label and text.strip() else label or text


def is_figure(cell: str) -> bool:
    """A number, an amount or a date in digits."""
    return _FIGURE.fullmatch(cell) is not None


def opens_with_header(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first row holds names, of which one at least is unlike its column.

    A false header makes a false statement of every row, so doubt is settled against it.
    """
    if len(rows) < 2 or not all(_NAME.fullmatch(cell) or _YEAR.fullmatch(cell) for cell in rows[0] if cell):
        return False
    columns = zip_longest(*rows[:_SAMPLE_ROWS], fillvalue="")
    return any(_is_unlike(name, [cell for cell in cells if cell]) for name, *cells in columns if name)


def _is_unlike(name: str, cells: list[str]) -> bool:
    shape, others = _shape(name), [_shape(cell) for cell in cells]
    if shape == "capitalised":
        return 5 * others.count(shape) < len(others)
    return shape != "sentence" and 2 * others.count("figure") > len(others)


def _shape(cell: str) -> str:
    if is_figure(cell):
        return "year" if _YEAR.fullmatch(cell) else "figure"
    if cell.count(" ") > 3 or (" " in cell and cell.endswith(".")):
        return "sentence"
    if _NOT_IN_WORDS.search(cell):
        return "code"
    return "capitalised" if cell[0].isupper() else "lower case"


def may_be_header(row: Sequence[str]) -> bool:
    """Where headers are the custom: names of columns are short, and are not figures unless they are years."""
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
