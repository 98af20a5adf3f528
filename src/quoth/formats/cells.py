"""Tables whose files tell how cells are merged, and which stand out: those of web pages and office documents."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, takewhile
from typing import NamedTuple

from quoth.formats.builder import Builder, clean
from quoth.formats.headers import SAMPLE_ROWS, Row, header_of, joined
from quoth.formats.limits import MAX_COLUMNS
from quoth.formats.plain import states_figure
from quoth.formats.tables import body_texts

_LONGEST_SUBHEADING = 80
_LONGEST_SHARED = 200  # characters of a wide header, which every column under it repeats


class Cell(NamedTuple):
    text: str
    width: int = 1  # once it is laid out, 0 in the further columns that it covers
    height: int = 1
    stands_out: bool = False  # marked as a header, or bold


def write_table(cells: Iterable[Iterable[Cell]], builder: Builder) -> None:
    rows = [row for row in _laid_out(cells) if any(cell.text for cell in row)]
    titles = list(takewhile(_is_one_cell, rows))
    if len(titles) < len(rows):
        _write_subheadings(titles, builder)
        rows = rows[len(titles) :]
    header, depth = _header(rows)
    notes = list(takewhile(_is_across, reversed(rows[depth:])))  # they head nothing
    for is_across, group in groupby(rows[depth : len(rows) - len(notes)], key=_is_across):
        if is_across:
            _write_subheadings(group, builder)
        else:
            builder.rows(body_texts(header, map(_texts if header else _labels_and_values, group)))
    builder.rows(row[0].text for row in reversed(notes))


def _laid_out(rows: Iterable[Iterable[Cell]]) -> Iterator[list[Cell]]:
    """A merged cell is repeated in each place that it covers."""
    hanging: dict[int, tuple[Cell, int]] = {}  # by column: a tall cell, and the last row that it covers
    for number, cells in enumerate(rows):
        row: list[Cell] = []
        for text, width, height, stands_out in chain(cells, [Cell("", 0)]):
            while (tall := hanging.get(len(row))) and tall[1] >= number:
                row.append(tall[0])
            text, start = text and clean(text), len(row)
            if width:
                row.append(Cell(text, width, height, stands_out))
            if width > 1:
                row += [Cell(text[:_LONGEST_SHARED], 0, height, stands_out)] * (min(width, MAX_COLUMNS - start) - 1)
            if height > 1:
                hanging |= {column: (row[column], number + height - 1) for column in range(start, len(row))}
        yield row


def _is_one_cell(row: list[Cell]) -> bool:
    return not any(cell.width for cell in row[1:])


def _is_across(row: list[Cell]) -> bool:
    return len(row) > 1 and _is_one_cell(row)


def _write_subheadings(rows: Iterable[list[Cell]], builder: Builder) -> None:
    for text in (row[0].text for row in rows):
        if len(text) > _LONGEST_SUBHEADING or text.endswith(".") or states_figure(text):
            builder.rows([text])
        else:
            builder.caption(text)


def _header(rows: list[list[Cell]]) -> tuple[Row, int]:
    sample = rows[:SAMPLE_ROWS]
    marked = list(takewhile(_stands_out, sample))
    if len(marked) == len(sample):  # then none does
        marked = []
    if not marked and sample and len(sample[0]) > 2 and _has_side_labels(sample[0]):
        return [], 0
    header, depth = header_of([_texts(row) for row in sample], bool(marked) or None)
    names: Row = [cell.text for cell in rows[0]] if depth else header
    for number in range(1, max(depth, len(marked))):
        if number >= depth and all(cell.width for cell in rows[number - 1]):
            break  # only merged cells have names under them
        names, depth = joined(names, [cell.text for cell in rows[number]]), number + 1
    return names, depth


def _stands_out(row: list[Cell]) -> bool:
    """As a whole, unlike a row with a bold label or amount. Only the corner of a wide table may be plain."""
    cells = [cell for cell in row if cell.text and cell.width]
    return all(cell.stands_out for cell in (cells[1:] if len(cells) > 2 else cells))


def _has_side_labels(row: list[Cell]) -> bool:
    return [cell.stands_out for cell in row if cell.width] == [True, False] * (sum(c.width > 0 for c in row) // 2)


def _texts(row: list[Cell]) -> list[str]:
    return [cell.text if cell.width else "" for cell in row]


def _labels_and_values(row: list[Cell]) -> list[str]:
    """In a form, every other cell stands out as the label of the next."""
    if not _has_side_labels(row):
        return _texts(row)
    return [f"{cell.text}:" if cell.stands_out and cell.text else cell.text for cell in row if cell.width]
