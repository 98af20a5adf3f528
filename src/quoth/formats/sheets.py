"""A sheet of cells as people fill it: a title above the header, empty rows, one table under another."""

from collections.abc import Iterable, Iterator, Set
from itertools import compress, groupby

from quoth.formats.builder import Builder
from quoth.formats.headers import header_of, is_figure, may_be_header, names_days
from quoth.formats.tables import body_texts, row_text

Row = list[str]

_SAMPLE_ROWS = 50
_TITLE_LEVEL = 2  # under the name of the sheet


def write_sheet(rows: Iterable[Row], builder: Builder, bold: Set[str] = frozenset()) -> None:
    """`bold` holds the texts that are set in bold, in the rows that have been read so far."""
    for table in _stacked(([cell.strip() for cell in row] for row in rows), bold):
        start = _header_place(table)
        for place, row in enumerate(table[:start]):
            text = row_text([], row)
            if place == 0 and _filled(row) == 1 and text[0].isalnum() and ": " not in text:
                builder.heading(text, _TITLE_LEVEL)
            else:
                builder.add(text)
        _write_table(table[start:], builder, bold)


def _write_table(rows: list[Row], builder: Builder, bold: Set[str]) -> None:
    header, depth = header_of(rows, _has_header(rows, bold))
    heads = rows[:depth]  # they may be repeated for each printed page
    body = (row for row in rows[depth:] if row not in heads) if header else _with_labels(rows)
    builder.rows(body_texts(header, body))


def _has_header(rows: list[Row], bold: Set[str]) -> bool:
    if len(rows) < 2 or all(_has_bold_label(row, bold) for row in rows[:2]):
        return False
    return may_be_header(rows[0]) or names_days(*rows[:2]) or (_filled(rows[0]) > 2 and _stands_out(rows, bold))


def _has_bold_label(row: Row, bold: Set[str]) -> bool:
    return [cell in bold for cell in row if cell] == [True, False]


def _stands_out(rows: list[Row], bold: Set[str]) -> bool:
    """Whether the first row is bold, unlike the second."""
    return [all(cell in bold for cell in row if cell) for row in rows[:2]] == [True, False]


def _stacked(rows: Iterable[Row], bold: Set[str]) -> Iterator[list[Row]]:
    table: list[Row] = []
    for is_filled, group in groupby(rows, key=any):
        if not is_filled:
            continue
        stretch = list(group)
        if len(table) > 1 and _filled(table[-2]) > 1 and _opens_table(stretch, table[-1], bold):
            yield table
            table = []
        table += stretch
    if table:
        yield table


def _opens_table(rows: list[Row], above: Row, bold: Set[str]) -> bool:
    """After a gap, a row of words is sure to be a new header only if it is bold, or stands between figures."""
    start = _header_place(rows)
    if len(rows) < start + 2 or not may_be_header(rows[start]):
        return False
    names, first = rows[start : start + 2]
    if _filled(names) > 1 and _stands_out([names, first], bold):
        return True
    return _heads_figures(names, first) and any(map(is_figure, above))


def _heads_figures(names: Row, below: Row) -> bool:
    return not any(map(is_figure, names)) and any(map(is_figure, compress(below, names)))


def _with_labels(rows: list[Row]) -> Iterator[Row]:
    """At the head of an invoice, a second label and its value stand beyond a column that is left empty."""
    used = {column for row in rows for column, cell in enumerate(row) if cell}
    for row in rows:
        places = [column for column, cell in enumerate(row) if cell]
        if len(places) == 4 and places[2] - 1 not in used and all(row[place][0].isalpha() for place in places[::2]):
            row[places[2]] += ":"
        yield row


def _header_place(rows: list[Row]) -> int:
    """Rows above the header fill one or two cells, from the left, of a wider table, or else hold figures."""
    sample = rows[:_SAMPLE_ROWS]
    width = max(map(_filled, sample))
    margin = min(_first_column(row) for row in sample)

    def is_wide(row: Row) -> bool:
        is_corner_empty = _filled(row) == width - 1 and _first_column(row) > margin
        return is_corner_empty or _filled(row) > min(width // 2, 2)

    wide = next((place for place, row in enumerate(sample) if is_wide(row)), 0)
    full = next(place for place, row in enumerate(sample) if _filled(row) == width)
    if wide < full < len(sample) - 1 and not may_be_header(sample[wide]) and _heads_figures(*sample[full : full + 2]):
        return full
    return wide


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _first_column(row: Row) -> int:
    return next(column for column, cell in enumerate(row) if cell)
