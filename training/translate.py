"""Translate the English reading set SOURCE into French with T5, and write it to OUT. Both are JSON Lines."""

import json
from pathlib import Path

import click
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from training import align, sets
from training.models import DEVICE

TRANSLATOR, BATCH = "google-t5/t5-small", 1024


def translations(texts: set[str]) -> dict[str, str]:
    tokenizer = AutoTokenizer.from_pretrained(TRANSLATOR)
    model = AutoModelForSeq2SeqLM.from_pretrained(TRANSLATOR, dtype=torch.bfloat16).to(DEVICE)
    by_length = sorted(texts, key=lambda text: (len(text), text))
    done: dict[str, str] = {}
    for at in range(0, len(by_length), BATCH):
        english = by_length[at : at + BATCH]
        prompts = [f"translate English to French: {text}" for text in english]
        batch = tokenizer(prompts, truncation=True, max_length=128, padding=True, return_tensors="pt").to(DEVICE)
        ids = model.generate(**batch, num_beams=1, max_new_tokens=int(1.8 * batch.input_ids.shape[1]))
        french = tokenizer.batch_decode(ids, skip_special_tokens=True)
        done.update(zip(english, map(str.strip, french), strict=True))
    return done


@click.command(help=__doc__)
@click.argument("source", type=sets.FILE)
@click.argument("out", type=Path)
def main(source: Path, out: Path) -> None:
    rows = sets.read_rows(source)
    french = translations({part for row in rows for part in align.parts(row) if part})
    kept = filter(None, (align.in_french(row, french) for row in rows))
    out.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in kept), encoding="utf-8")


if __name__ == "__main__":
    main()
