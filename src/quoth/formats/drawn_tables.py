"""Tables drawn with characters in plain text and reStructuredText."""

import re
from collections.abc import Iterator
from itertools import groupby

from quoth.formats.verbatim import Table

# Every line starts with a bar or is a border; or else columns of "=" open and close the table.
_BARRED = re.compile(r"(?>(?>^ *+(?:\|.*\||\+[-=][-=+]*\+) *+$\n?){3,})", re.MULTILINE)
_SIMPLE = re.compile(
    r"^( *+=++(?>(?: ++=++)+)) *+\n(?>(?:(?!\1).*+\n){1,500})\1 *+$"
    r"(?:\n(?=.*\S)(?>(?:(?!\1).*+\n){1,500})\1 *+$)?",  # the body, if that was the header
    re.MULTILINE,
)
_BORDER = re.compile(r"[-=+|: ]*")


def drawn_tables(text: str) -> list[Table]:
    """In no particular order."""
    tables = [*_barred(text)] if "|" in text else []
    if "= " in text:
        taken = blanked(text, [(table.start, table.end) for table in tables])
        tables += [Table(*match.span(), *_simple_rows(match[0], match[1])) for match in _SIMPLE.finditer(taken)]
    return tables


def blanked(text: str, spans: list[tuple[int, int]]) -> str:
    """The text with blank lines in place of some stretches, and every offset unchanged."""
    parts, copied = [], 0
    for start, end in sorted(spans):
        parts += [text[copied:start], "\n" * (end - max(start, copied))]
        copied = max(end, copied)
    return "".join([*parts, text[copied:]])


def _barred(text: str) -> Iterator[Table]:
    for match in _BARRED.finditer(text):
        lines = [line.strip() for line in match[0].rstrip("\n").split("\n")]
        bands = [
            [line[1:-1].split("|") for line in group]
            for is_border, group in groupby(lines, key=_is_border)
            if not is_border
        ]
        if len(bands) > 1 and len(bands[0][0]) > 1:
            rows = [row for band in bands for row in _rows(band, is_one_row=len(bands) > 2)]
            is_ruled_off = (len(bands) == 2 and len(bands[0]) < len(bands[1])) or "+=" in match[0].partition("|")[2]
            yield Table(match.start(), match.start() + len(match[0].rstrip("\n")), rows, is_ruled_off or None)


def _is_border(line: str) -> bool:
    return _BORDER.fullmatch(line) is not None and ("--" in line or "==" in line)


def _simple_rows(drawing: str, border: str) -> tuple[list[list[str]], bool]:
    starts = [column.start() for column in re.finditer("=+", border)]
    columns = list(zip(starts, [*starts[1:], None], strict=True))
    lines = [[line[a:b] for a, b in columns] for line in drawing.split("\n") if not _BORDER.fullmatch(line)]
    return _rows(lines, is_one_row=False), drawing.count(border) > 2


def _rows(lines: list[list[str]], *, is_one_row: bool) -> list[list[str]]:
    """A line whose first cell is empty goes on with the row above."""
    rows: list[list[list[str]]] = []
    for cells in lines:
        if not rows or len(cells) != len(rows[-1][0]) or (cells[0].strip() and not is_one_row):
            rows.append([])
        rows[-1].append(cells)
    return [[" ".join(" ".join(cell).split()) for cell in zip(*row, strict=True)] for row in rows]
