"""Whether a table opens with a header, judging by its cells alone."""

import re
from collections.abc import Sequence
from itertools import zip_longest

Row = Sequence[str]

SAMPLE_ROWS = 30

_FIGURE = re.compile(r"\(?[-+−]?[$€£]?\s?\d[\d\s.,:/-]*+[%$€£]?\)?")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:-\d\d)?")  # a year or a month
_DAY = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}")
_LONGEST_HEADER = 80
_NAME = re.compile(r"[^\W\d_]\S*(?:(?: \S+){1,3}(?<!\.))?(?<![,;:!])")
_NOT_IN_WORDS = re.compile(r"[\d_/\\+=<>@]|^\W")


def header_of(rows: Sequence[Row], is_marked: bool | None = None) -> tuple[Row, int]:
    """The names of the columns, and how many rows they take. `is_marked` is None where the file does not say."""
    if is_marked is False or len(rows) < 2 or _is_labelled(rows[0]):
        return [], 0
    if _names_groups(rows):
        return joined(rows[0], rows[1]), 2
    return (rows[0], 1) if is_marked or _opens_with_header(rows) else ([], 0)


def joined(groups: Row, names: Row) -> Row:
    """One header from two rows. A merged cell may be written only in the first of its columns."""
    header, group = [], ""
    for written, name in zip_longest(groups, names, fillvalue=""):
        group = written or group
        header.append(name if name == group else f"{group} {name}".strip())
    return header


def is_figure(cell: str) -> bool:
    """A number, an amount or a date in digits."""
    return _FIGURE.fullmatch(cell) is not None


def may_be_header(row: Row) -> bool:
    """Where headers are the custom: names of columns are short, and are not figures unless they are periods."""
    cells = [cell for cell in row if cell]
    if _is_labelled(row):
        return False
    if len(cells) == 1 and cells[0].count(" ") > 2:  # the first of a column of notes
        return False
    return all(len(c) <= _LONGEST_HEADER and (_PERIOD.fullmatch(c) or not is_figure(c)) for c in cells)


def names_days(row: Row, below: Row) -> bool:
    """Whether dates head the columns, as in a rota. Two may be the ends of a period."""
    return sum(bool(_DAY.fullmatch(cell)) for cell in row) > 2 and not any(map(_DAY.fullmatch, below))


def _is_labelled(row: Row) -> bool:
    """As a line of a form is, which a table's style may set apart all the same."""
    return len(row) > 1 and row[0].endswith(":") and not row[1].endswith(":")


def _names_groups(rows: Sequence[Row]) -> bool:
    """Whether the first row has merged cells, each over several of the names in the second, which head figures."""
    if len(rows) < 3 or not (any(rows[0][1:]) and may_be_header(rows[0]) and may_be_header(rows[1])):
        return False
    columns = list(zip_longest(*rows[:3], fillvalue=""))
    first = next(place for place, column in enumerate(columns) if column[0])
    return any(not group and name and is_figure(cell) for group, name, cell in columns[first:])


def _opens_with_header(rows: Sequence[Row]) -> bool:
    """Whether the first row holds names, of which one at least is unlike its column.

    A false header makes a false statement of every row, so doubt is settled against it.
    """
    if not all(_NAME.fullmatch(cell) or _PERIOD.fullmatch(cell) for cell in rows[0] if cell):
        return names_days(rows[0], rows[1])
    columns = zip_longest(*rows[:SAMPLE_ROWS], fillvalue="")
    return any(_is_unlike(name, [cell for cell in cells if cell]) for name, *cells in columns if name)


def _is_unlike(name: str, cells: list[str]) -> bool:
    shape, others = _shape(name), [_shape(cell) for cell in cells]
    if shape == "capitalised":
        return 5 * others.count(shape) < len(others)
    return shape != "sentence" and 2 * others.count("figure") > len(others)


def _shape(cell: str) -> str:
    if is_figure(cell):
        return "period" if _PERIOD.fullmatch(cell) else "figure"
    if cell.count(" ") > 3 or (" " in cell and cell.endswith(".")):
        return "sentence"
    if _NOT_IN_WORDS.search(cell):
        return "code"
    return "capitalised" if cell[0].isupper() else "lower case"
