"""Model folders: a tokenizer with either float weights (a checkpoint) or the two ONNX graphs (an export)."""

from dataclasses import dataclass
from pathlib import Path

import click
import onnx
import torch
from onnx import numpy_helper
from safetensors.torch import load_file, save_file
from torch import Tensor

from training.network import LAYERS, Network

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
CHECKPOINT, TOKENIZER, GRAPHS = "weights.safetensors", "tokenizer.json", ("skim.onnx", "read.onnx")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@dataclass
class Model:
    weights: dict[str, Tensor]
    tokenizer: str  # as JSON

    @property
    def layers(self) -> list[int]:
        """Which of the base model's layers remain, counted from 0."""
        return [number for number in range(LAYERS) if f"layers.{number}.qkv.weight" in self.weights]

    @property
    def drops_tokens(self) -> bool:
        return any(name.startswith("keeps.") for name in self.weights)

    def without(self, *prefixes: str) -> "Model":
        kept = {name: value for name, value in self.weights.items() if not name.startswith(prefixes)}
        return Model(kept, self.tokenizer)

    def network(self, dropout: float = 0) -> Network:
        """The network with these weights. Heads that they lack start afresh."""
        network = Network(len(self.weights["words.weight"]), self.layers, dropout)
        network.load_state_dict(self.weights, strict=False)
        return network.to(DEVICE)

    def save_tokenizer(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / TOKENIZER).write_text(self.tokenizer, encoding="utf-8")

    def save(self, folder: Path) -> None:
        self.save_tokenizer(folder)
        save_file({name: value.contiguous() for name, value in self.weights.items()}, folder / CHECKPOINT)


def dequantised(graph: Path) -> dict[str, Tensor]:
    """The named constants of a graph as floats, laid out as the network has them."""
    stored = {one.name: torch.tensor(numpy_helper.to_array(one)) for one in onnx.load(graph).graph.initializer}
    weights = {}
    for name, value in stored.items():
        if name.endswith((".weight", ".bias", "keep")):
            value = value * stored.get(f"{name}.scale", 1)
            is_matrix = value.ndim == 2 and not name.startswith(("words", "positions"))
            weights[name] = value.T if is_matrix else value
    return weights


def load(folder: Path) -> Model:
    weights = {}
    if (folder / CHECKPOINT).exists():
        weights = load_file(folder / CHECKPOINT)
    elif all((folder / name).exists() for name in GRAPHS):
        weights = {name: value for graph in GRAPHS for name, value in dequantised(folder / graph).items()}
    if "words.weight" not in weights or not (folder / TOKENIZER).exists():
        raise click.ClickException(f"{folder} is not a model folder that training.export or training.train wrote")
    return Model(weights, (folder / TOKENIZER).read_text(encoding="utf-8"))
