"""Write to OUT the weighted mean of models that were trained from the same start."""

from pathlib import Path

import click
import torch

from training import models


def mean(parts: list[tuple[models.Model, float]]) -> models.Model:
    first, total = parts[0][0], sum(share for _, share in parts)
    weights = {
        name: torch.stack([model.weights[name] * share / total for model, share in parts]).sum(0)
        for name in first.weights
    }
    return models.Model(weights, first.tokenizer)


@click.command(help=__doc__)
@click.argument("out", type=Path)
@click.option("--part", "parts", type=(models.FOLDER, float), multiple=True, required=True, help="A model, its weight.")
def main(out: Path, parts: tuple[tuple[Path, float], ...]) -> None:
    mean([(models.load(folder), share) for folder, share in parts]).save(out)


if __name__ == "__main__":
    main()
