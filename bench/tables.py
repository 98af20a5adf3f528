"""Markdown tables, ready to paste into the docs."""

from collections.abc import Iterable, Sequence


def table_head(names: Sequence[object]) -> str:
    return f"{table_row(names)}\n{'|---' * len(names)}|"


def table_row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"
