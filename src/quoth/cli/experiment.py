"""`quoth experiment`: MultiText's MRR over a grid of depths and widths."""

import click

from quoth.cli import options
from quoth.cli.sources import open_collection
from quoth.cli.tables import show_table
from quoth.cli.terminal import print_json


def _parse_sizes(_context: click.Context, _option: click.Parameter, text: str) -> list[int]:
    return sorted({click.IntRange(min=1)(size) for size in text.split(",")})


@click.command()
@options.questions_argument
@options.paths_or_index
@options.key_option
@click.option("--depths", default="5,10,25,50,100", show_default=True, callback=_parse_sizes, help="Passages read.")
@click.option("--widths", default="125,250,500,1000", show_default=True, callback=_parse_sizes, help="Their bytes.")
@click.option("--bytes", "fragment_bytes", type=click.IntRange(min=4), default=50, show_default=True)
@click.option("--limit", type=click.IntRange(min=1), help="Ask only the first questions.")
@click.option("--plot", type=click.Path(dir_okay=False), help="Draw the table in this .png, .svg or .pdf file.")
@options.language_option
@options.json_option
def experiment(
    questions: str,
    paths: tuple[str, ...],
    index: str | None,
    key: str | None,
    depths: list[int],
    widths: list[int],
    fragment_bytes: int,
    limit: int | None,
    plot: str | None,
    language: str | None,
    as_json: bool,
) -> None:
    """Tabulate MultiText's MRR by depth k and width w."""
    from tqdm import tqdm

    from quoth import evaluate

    draw = evaluate.plotter(plot) if plot else None
    known = evaluate.read_known_questions(questions, key)[:limit]
    with open_collection(paths, index) as collection:
        runs = evaluate.depth_by_width(collection, known, depths, widths, fragment_bytes, language)
        cells = list(tqdm(runs, total=len(depths) * len(widths), unit="run", leave=False, disable=None))
    if as_json:
        print_json([cell._asdict() for cell in cells])
    else:
        rows = [[f"k={depth}", *(f"{cell.mrr:.3f}" for cell in cells if cell.depth == depth)] for depth in depths]
        show_table(["MRR", *(f"w={width}" for width in widths)], rows)
    if draw:
        draw(cells)
