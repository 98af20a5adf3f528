"""Tables of figures, for the terminal."""

from collections.abc import Sequence

import click

from quoth.cli.terminal import say


def show_table(header: Sequence[object], rows: Sequence[Sequence[object]]) -> None:
    """Labels on the left, figures aligned to the right."""
    cells = [[str(cell) for cell in row] for row in [header, *rows]]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    for number, (label, *figures) in enumerate(cells):
        line = "  ".join([label.ljust(first), *map(str.rjust, figures, widths)])
        say(line if number else click.style(line, bold=True))
