"""Cut the base model's vocabulary down to the pieces that TEXTS (JSON Lines) use most, and write it to OUT."""

import json
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

import click
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from training import sets
from training.models import Model
from training.network import LAYERS

BASE = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
VOCABULARY, SPECIAL_TOKENS = 40_000, 4
LAYER_NAMES = {
    "mix": "attention.output.dense",
    "norm1": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "norm2": "output.LayerNorm",
}


def is_letter_or_sign(piece: str) -> bool:
    """One character: Latin, Greek, Cyrillic, punctuation or a symbol."""
    bare = piece.lstrip("▁") or piece
    return len(bare) == 1 and (ord(bare) < 0x500 or (ord(bare) < 0x2300 and unicodedata.category(bare)[0] in "PS"))


def kept_pieces(spec: dict[str, Any], files: tuple[Path, ...]) -> list[int]:
    """Special tokens, single characters, then the pieces most used in `files`."""
    tokenizer = Tokenizer.from_str(json.dumps(spec))
    use: Counter[int] = Counter()
    for rows in map(sets.read_rows, files):
        texts = list({text for row in rows for text in (row["context"], row["question"])})
        for encoding in tokenizer.encode_batch(texts + [row["question"].lower() for row in rows]):
            use.update(encoding.ids)
    pieces = enumerate(spec["model"]["vocab"])
    needed = {number for number, (piece, _) in pieces if number < SPECIAL_TOKENS or is_letter_or_sign(piece)}
    used = sorted(use.keys() - needed, key=lambda number: (-use[number], number))
    return sorted([*needed, *used[: VOCABULARY - len(needed)]])


def cut_tokenizer(spec: dict[str, Any], kept: list[int]) -> str:
    pieces = [spec["model"]["vocab"][number] for number in kept]
    # No text can spell these, so "</s>" in a document stays text.
    pieces[:SPECIAL_TOKENS] = [[piece.replace(">", " >"), score] for piece, score in pieces[:SPECIAL_TOKENS]]
    plain: dict[str, Any] = {"added_tokens": [], "padding": None, "truncation": None, "post_processor": None}
    return json.dumps(spec | plain | {"model": spec["model"] | {"vocab": pieces}}, ensure_ascii=False)


def renamed(base: dict[str, Tensor], kept: list[int]) -> dict[str, Tensor]:
    """The base model's weights under the network's names."""
    base = {name.removeprefix("roberta."): value for name, value in base.items()}
    # XLM-R counts positions from 2 and adds one constant segment vector.
    positions = base["embeddings.position_embeddings.weight"][2:] + base["embeddings.token_type_embeddings.weight"][0]
    weights = {"words.weight": base["embeddings.word_embeddings.weight"][kept], "positions.weight": positions}
    names = {"norm": ["embeddings.LayerNorm"], "pool": ["classifier.dense"], "relevance": ["classifier.out_proj"]}
    for number in range(LAYERS):
        at = f"encoder.layer.{number}"
        names[f"layers.{number}.qkv"] = [f"{at}.attention.self.{name}" for name in ("query", "key", "value")]
        names |= {f"layers.{number}.{ours}": [f"{at}.{theirs}"] for ours, theirs in LAYER_NAMES.items()}
    for ours, theirs in names.items():
        for part in ("weight", "bias"):
            weights[f"{ours}.{part}"] = torch.cat([base[f"{name}.{part}"] for name in theirs])
    return weights


@click.command(help=__doc__)
@click.argument("out", type=Path)
@click.argument("texts", type=sets.FILE, nargs=-1, required=True)
def main(out: Path, texts: tuple[Path, ...]) -> None:
    spec = json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_text(encoding="utf-8"))
    kept = kept_pieces(spec, texts)
    base = load_file(hf_hub_download(BASE, "model.safetensors"))
    Model(renamed(base, kept), cut_tokenizer(spec, kept)).save(out)


if __name__ == "__main__":
    main()
