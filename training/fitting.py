"""The training loop."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import click
import torch
from tokenizers import Tokenizer
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from training import corpus
from training.losses import loss
from training.models import DEVICE, Model
from training.network import Layer, Network
from training.packing import Batch, batches
from training.sets import ReadingSet
from training.windows import Window, group

REPORTS = 10


@dataclass(frozen=True)
class Settings:
    steps: int
    rate: float
    rows: int = 64  # of 384 tokens, in a batch
    dropout: float = 0.1
    imitation: float | None = None  # the starting model's weight as a teacher; None for no teacher
    removed: tuple[int, ...] = ()  # layers of the starting model to do without, counted from 0
    head_boost: float = 10  # heads learn this much faster than the encoder
    look_alikes: int = 4  # wrong windows drawn for each question
    seed: int = 0


class Stream(IterableDataset[Batch]):
    """Endless batches. Workers shuffle alike, and each takes its own part of every epoch."""

    def __init__(self, sets: list[ReadingSet], tokenizer: Tokenizer, settings: Settings) -> None:
        self.weighted = [(q, one["weight"]) for one in sets for q in corpus.load(one, tokenizer)]
        if not self.weighted:
            raise click.ClickException(f"no answer is under {corpus.MAX_ANSWER} tokens long")
        self.tokenizer, self.settings = tokenizer, settings

    def groups(self, worker: int, workers: int) -> Iterator[list[Window]]:
        order, rng = Random(self.settings.seed), Random(f"{self.settings.seed} {worker}")
        while True:
            epoch = [q for q, weight in self.weighted for _ in range(int(weight + order.random()))]
            order.shuffle(epoch)
            for question in epoch[worker % len(epoch) :: workers]:
                yield group(question, self.tokenizer, rng, self.settings.look_alikes)

    def __iter__(self) -> Iterator[Batch]:
        info = get_worker_info()
        return batches(self.groups(*((info.id, info.num_workers) if info else (0, 1))), self.settings.rows)


def optimiser_for(network: Network, settings: Settings) -> torch.optim.AdamW:
    kinds: dict[tuple[bool, bool], list[torch.Tensor]] = {}
    for name, value in network.named_parameters():
        if value.requires_grad:
            kinds.setdefault((name.startswith(("skim", "keeps")), value.ndim > 1), []).append(value)
    parts = [
        {"params": values, "lr": settings.rate * settings.head_boost**is_head, "weight_decay": 0.05 * is_matrix}
        for (is_head, is_matrix), values in kinds.items()
    ]
    return torch.optim.AdamW(parts, betas=(0.9, 0.98), fused=True)


def compile_layers(network: Network) -> None:
    for layer in network.modules():
        if isinstance(layer, Layer):
            layer.compile()
            layer.sources = torch.compile(layer.sources)  # type: ignore[method-assign]


def fit(start: Model, sets: list[ReadingSet], settings: Settings) -> Model:
    torch.manual_seed(settings.seed)
    torch.set_float32_matmul_precision("high")
    stream = Stream(sets, Tokenizer.from_str(start.tokenizer), settings)
    network = start.without(*(f"layers.{number}." for number in settings.removed)).network(settings.dropout)
    teacher = None if settings.imitation is None else start.network()
    on_gpu = DEVICE == "cuda"
    if on_gpu:
        for one in filter(None, (network, teacher)):
            compile_layers(one)
    workers = min(8, os.cpu_count() or 1) if on_gpu else 0
    loader = DataLoader(stream, batch_size=None, num_workers=workers, pin_memory=on_gpu)
    optimiser = optimiser_for(network, settings)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.04 * settings.steps + 1), 1 - step / settings.steps)
    )
    began, recent = time.monotonic(), []
    for step, batch in zip(range(1, settings.steps + 1), loader, strict=False):
        value = loss(network, teacher, settings.imitation or 0, batch.to(DEVICE))
        torch.autograd.backward(value)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        recent.append(value.detach())
        if len(recent) * REPORTS >= settings.steps:
            seconds = time.monotonic() - began
            print(f"step {step}, {seconds:.0f} s, loss {torch.stack(recent).mean():.3f}", flush=True)
            recent.clear()
    trained = Model({name: value.cpu() for name, value in network.state_dict().items()}, start.tokenizer)
    return trained if teacher else trained.without("keeps.")  # only a teacher trains the keep heads
