"""A sheet of cells as people fill it: a title above the header, empty rows, one table under another."""

from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from quoth.formats.builder import Builder
from quoth.formats.tables import is_figure, may_be_header, row_text

Row = list[str]

_SAMPLE_ROWS = 50
_TITLE_LEVEL = 2  # under the name of the sheet


def write_sheet(rows: Iterable[Row], builder: Builder) -> None:
    for table in _tables([cell.strip() for cell in row] for row in rows):
        start = _header_place(table)
        for place, row in enumerate(table[:start]):
            text = row_text([], row)
            if place == 0 and _filled(row) == 1 and text[0].isalnum() and ": " not in text:
                builder.heading(text, _TITLE_LEVEL)
            else:
                builder.add(text)
        heads = table[start : start + (2 if _names_groups(table[start : start + 3]) else 1)]
        header = _joined(*heads) if len(heads) == 2 else heads[0]
        body = (row for row in table[start + len(heads) :] if row not in heads)
        builder.table([header, *body], has_header=may_be_header(header))


def _names_groups(rows: list[Row]) -> bool:
    """Whether the first row has merged cells, each over several of the names in the second, which head figures."""
    if len(rows) < 3 or not (may_be_header(rows[0]) and may_be_header(rows[1])):
        return False
    columns = list(zip_longest(*rows, fillvalue=""))[_first_column(rows[0]) :]
    return any(not group and name and is_figure(cell) for group, name, cell in columns)


def _joined(groups: Row, names: Row) -> Row:
    """A merged cell is written once, in the first of its columns."""
    header, group = [], ""
    for written, name in zip_longest(groups, names, fillvalue=""):
        group = written or group
        header.append(f"{group} {name}".strip())
    return header


def _tables(rows: Iterable[Row]) -> Iterator[list[Row]]:
    table: list[Row] = []
    for is_filled, group in groupby(rows, key=any):
        if not is_filled:
            continue
        stretch = list(group)
        if _has_figures(table) and _opens_table(stretch):
            yield table
            table = []
        table += stretch
    if table:
        yield table


def _has_figures(table: list[Row]) -> bool:
    """Whether a table has reached its data, judging by its last rows."""
    return len(table) > 1 and _filled(table[-2]) > 1 and any(map(is_figure, table[-1]))


def _opens_table(rows: list[Row]) -> bool:
    """After a gap, only a row of words above one with figures is sure to be a new header."""
    start = _header_place(rows)
    if len(rows) < start + 2 or any(map(is_figure, rows[start])):
        return False
    return any(name and is_figure(cell) for name, cell in zip(rows[start], rows[start + 1], strict=False))


def _header_place(rows: list[Row]) -> int:
    """Rows above the header fill one or two cells, from the left, of a wider table."""
    sample = rows[:_SAMPLE_ROWS]
    width = max(map(_filled, sample))
    margin = min(_first_column(row) for row in sample)
    for place, row in enumerate(sample):
        is_corner_empty = _filled(row) == width - 1 and _first_column(row) > margin
        if is_corner_empty or _filled(row) > min(width // 2, 2):
            return place
    return 0


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _first_column(row: Row) -> int:
    return next(column for column, cell in enumerate(row) if cell)
