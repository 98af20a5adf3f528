"""Score MODELS on the held-out sets of MIX, in floating point, at each share of tokens kept.

paragraph, short  exact match and F1, given the right paragraph, or the answer's sentence and the one before
among             exact match when the short window is read beside six look-alikes
skim              how often the skim ranks the right one first, and first or second;
                  then exact match when only its best two are read
"""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean

import click
import torch
from tokenizers import Tokenizer

from training import corpus, models, sets
from training.corpus import Question
from training.network import NEVER, Network
from training.packing import Batch, batches
from training.scoring import by_token, score
from training.windows import Framer, Window, around, sentences

ARTICLES = {"a", "an", "the", "le", "la", "les", "l", "un", "une", "des", "du"}
LOOK_ALIKES = 6


@dataclass
class Reading:
    answer: str
    odds: float
    skim: float


def trial(q: Question, tokenizer: Tokenizer) -> list[Window]:
    """The right paragraph, the right short window, then the short windows that share most with the question."""
    assert q.span
    rng, own = Random(0), q.paragraph
    framer = Framer(q, q.text, tokenizer, rng)
    right = [framer.window(own, around(own, q.span, reach, rng), own.title) for reach in ((99, 99), (1, 0))]
    places = [(p, span) for p in (own, *q.rivals[:LOOK_ALIKES]) for span in sentences(p)]
    places.sort(key=lambda place: -framer.overlap(*place))
    windows = [
        framer.window(p, around(p, span, (1, 0), rng), p.title, q.span if p is own else None)
        for p, span in places[: 2 * LOOK_ALIKES]
    ]
    return right + [window for window in windows if not window.answers][:LOOK_ALIKES]


@torch.no_grad()
def read(network: Network, packed: list[Batch], windows: list[Window], keep: float) -> list[Reading]:
    readings: list[Reading] = []
    for b in packed:
        scores = score(network, b, torch.full(b.heads.shape, keep, device=models.DEVICE))
        best, further = scores.spans.max(1)
        owner = b.owner.flatten()
        top = best.new_zeros(len(b.heads) + 1).scatter_reduce(0, owner, best, "amax", include_self=False)[:-1]
        leading = (best == by_token(top, b)).nonzero()[:, 0]
        first = b.heads.scatter(0, owner[leading], leading)
        columns = torch.stack([first - b.heads, further[first], top, scores.skim], 1)
        for start, more, odds, skim in columns.tolist():
            window = windows[len(readings)]
            at = int(start) + window.offset
            answer = window.paragraph.quote(at, at + int(more)) if odds > NEVER / 4 else ""
            readings.append(Reading(answer, odds, skim))
    return readings


def words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in ARTICLES]


def exact(q: Question, readings: list[Reading]) -> bool:
    return words(max(readings, key=lambda one: one.odds).answer) in map(words, q.answers)


def f1(q: Question, reading: Reading) -> float:
    found = Counter(words(reading.answer))
    golds = [Counter(words(answer)) for answer in q.answers]
    return max(2 * (found & gold).total() / max(found.total() + gold.total(), 1) for gold in golds)


def marks(q: Question, readings: list[Reading]) -> dict[str, tuple[float, ...]]:
    paragraph, short, *_ = readings
    rivals = readings[1:]
    best = sorted(rivals, key=lambda one: -one.skim)[:2]
    return {
        "paragraph": (exact(q, [paragraph]), f1(q, paragraph)),
        "short": (exact(q, [short]), f1(q, short)),
        "among": (exact(q, rivals),),
        "skim": (best[0] is short, any(one is short for one in best), exact(q, best)),
    }


def summary(questions: list[Question], trials: list[list[Window]], readings: list[Reading]) -> str:
    rest = iter(readings)
    marked = [marks(q, [next(rest) for _ in windows]) for q, windows in zip(questions, trials, strict=True)]
    columns = {name: zip(*(one[name] for one in marked), strict=True) for name in marked[0]}
    return "  ".join(
        f"{name} {'/'.join(f'{100 * fmean(column):.1f}' for column in parts)}" for name, parts in columns.items()
    )


@click.command(help=__doc__.replace("\n\n", "\n\n\b\n"))
@click.argument("mix", type=sets.FILE)
@click.argument("folders", metavar="MODELS...", type=models.FOLDER, nargs=-1, required=True)
@click.option("--keep", "keeps", type=click.FloatRange(0, 1), multiple=True, default=[1.0])
def main(mix: Path, folders: tuple[Path, ...], keeps: tuple[float, ...]) -> None:
    loaded = {folder: models.load(folder) for folder in folders}
    tokenizer = Tokenizer.from_str(loaded[folders[0]].tokenizer)
    for name, data in sets.read_packed(mix)["dev"].items():
        questions = [q for q in corpus.load(data, tokenizer) if q.span]
        trials = [trial(q, tokenizer) for q in questions]
        windows = [window for one in trials for window in one]
        packed = [b.to(models.DEVICE) for b in batches(trials, rows=128 if models.DEVICE == "cuda" else 8)]
        for folder, model in loaded.items():
            network = model.network()
            for keep in keeps if model.drops_tokens else [1.0]:
                readings = read(network, packed, windows, keep)
                print(f"{name} {folder.name} keep {keep}  {summary(questions, trials, readings)}", flush=True)


if __name__ == "__main__":
    main()
