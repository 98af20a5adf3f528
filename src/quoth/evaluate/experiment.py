"""MultiText's experiment: how MRR changes with the number of passages (depth k) and their size (width w)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

import quoth
from quoth.corpus import Corpus
from quoth.errors import InputError, MissingExtraError
from quoth.evaluate.measures import score
from quoth.evaluate.questions import Question
from quoth.evaluate.records import Row
from quoth.evaluate.runs import run_questions
from quoth.language import CODES


class Cell(NamedTuple):
    depth: int
    width: int
    mrr: float  # lenient


def depth_by_width(
    corpus: Corpus,
    key: Sequence[Row],
    depths: Sequence[int],
    widths: Sequence[int],
    fragment_bytes: int = 50,
    language: str | None = None,
) -> Iterator[Cell]:
    """A run for each depth and width, on a key whose records each have their "question"."""
    asked = [Question(record["id"], record["question"]) for record in key]
    for depth, width in product(depths, widths):
        system = quoth.MultiText(depth=depth, width=width)
        run = run_questions(corpus, asked, system=system, fragment_bytes=fragment_bytes, language=language)
        yield Cell(depth, width, score(key, run, language or CODES[0], fragment_bytes)["lenient"]["mrr"])


def plotter(path: str | Path) -> Callable[[Sequence[Cell]], None]:
    """A function that draws cells in this file. What would stop it is found now, before the long work."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise MissingExtraError("plot") from None
    figure, path = Figure(layout="constrained"), Path(path)
    if path.suffix[1:].lower() not in figure.canvas.get_supported_filetypes() or not path.parent.is_dir():
        raise InputError(f"{path}: a plot needs an existing folder and a suffix such as .png, .svg or .pdf")

    def draw(cells: Sequence[Cell]) -> None:
        axes = figure.add_subplot(xlabel="Depth k (passages)", ylabel="Mean reciprocal rank", xscale="log")
        for width, group in groupby(sorted(cells, key=lambda cell: (cell.width, cell.depth)), lambda cell: cell.width):
            depths, _, mrrs = zip(*group, strict=True)
            axes.plot(depths, mrrs, marker="o", label=f"w = {width} bytes")
            axes.set_xticks(depths, map(str, depths))
        axes.minorticks_off()
        axes.legend()
        figure.savefig(path)

    return draw
