"""Train the model in SOURCE on the packed MIX, and write a checkpoint to OUT."""

from pathlib import Path

import click

from training import models, sets, synthetic
from training.fitting import Settings, fit


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("source", type=models.FOLDER)
@click.argument("mix", type=sets.FILE)
@click.argument("out", type=Path)
@click.option("--steps", type=click.IntRange(1), required=True)
@click.option("--rate", default=8e-5, help="Highest learning rate.")
@click.option("--rows", type=click.IntRange(1), default=64, help="Rows of 384 tokens in a batch.")
@click.option("--dropout", type=click.FloatRange(0, 1), default=0.1)
@click.option("--seed", default=0)
@click.option(
    "--imitation",
    type=click.FloatRange(0, 1),
    help="Learn to drop tokens, with SOURCE as a teacher of this weight against the labels.",
)
@click.option("--remove", type=int, multiple=True, help="A layer to do without, counted from 0.")
def main(
    source: Path,
    mix: Path,
    out: Path,
    steps: int,
    rate: float,
    rows: int,
    dropout: float,
    seed: int,
    imitation: float | None,
    remove: tuple[int, ...],
) -> None:
    start, real = models.load(source), sets.read_packed(mix)["train"]
    settings = Settings(steps, rate, rows, dropout, imitation, remove, seed=seed)
    fit(start, [*real.values(), *synthetic.made_from(real["squad"], real["piaf"])], settings).save(out)


if __name__ == "__main__":
    main()
