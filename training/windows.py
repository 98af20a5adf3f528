"""Training examples: a question with one window that answers it and several that only look as if they do."""

import bisect
from dataclasses import dataclass
from random import Random

from tokenizers import Tokenizer

from training.corpus import MAX_ANSWER, MAX_TITLE, Paragraph, Question
from training.variants import as_typed, falsified, with_section

BOS, PAD, SEP = 0, 1, 2
MAX_WINDOW, MAX_QUESTION = 288, 64
COMMON_TOKENS = 400  # ids run roughly from the most used piece to the least
# How many sentences before and after the answer's a window takes, and how often.
REACHES = {(0, 0): 22, (1, 0): 24, (0, 1): 6, (1, 1): 14, (2, 0): 6, (9, 9): 28}

Span = tuple[int, int]  # first and last token
Bounds = tuple[int, int]  # first token, and the one past the last


@dataclass
class Window:
    ids: list[int]
    text_from: int
    answers: list[Span]  # every place where the window says the answer
    paragraph: Paragraph
    offset: int  # paragraph token index minus window token index
    novel: bool


def around(p: Paragraph, span: Span, reach: tuple[int, int], rng: Random) -> Bounds:
    """The sentences that hold `span`, with `reach` more before and after."""
    first, last = span
    lo = p.cuts[max(bisect.bisect_right(p.cuts, first) - 1 - reach[0], 0)]
    hi = p.cuts[min(bisect.bisect_right(p.cuts, last) + reach[1], len(p.cuts) - 1)]
    if hi - lo <= MAX_WINDOW:
        return lo, hi
    lo = rng.randint(max(lo, last + 1 - MAX_WINDOW), min(first, hi - MAX_WINDOW))
    return lo, lo + MAX_WINDOW


def sentences(p: Paragraph) -> list[Span]:
    """Each sentence, or as much of its beginning as an answer could be."""
    return [(lo, min(hi, lo + MAX_ANSWER) - 1) for lo, hi in zip(p.cuts, p.cuts[1:], strict=False)]


class Framer:
    """Makes the windows of one question."""

    def __init__(self, q: Question, text: str, tokenizer: Tokenizer, rng: Random) -> None:
        self.q, self.tokenizer, self.rng = q, tokenizer, rng
        self.asked = self.encode(text)[:MAX_QUESTION]
        self.telling = {token for token in self.asked if token > COMMON_TOKENS}

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def overlap(self, p: Paragraph, span: Span) -> int:
        return len(self.telling.intersection(p.ids[span[0] : span[1] + 1]))

    def likeliest(self, p: Paragraph) -> Span:
        """The sentence that shares most with the question."""
        return max(sentences(p), key=lambda span: self.overlap(p, span) + self.rng.random())

    def window(self, p: Paragraph, bounds: Bounds, title: str, span: Span | None = None) -> Window:
        head = [BOS, *self.asked, SEP, SEP, *([*self.encode(title)[:MAX_TITLE], SEP] if title else [])]
        ids, answers = [*head, *p.ids[slice(*bounds)], SEP], []
        if span:
            said = p.ids[span[0] : span[1] + 1]
            starts = (n for n in range(len(head), len(ids)) if ids[n : n + len(said)] == said)
            answers = [(n, n + len(said) - 1) for n in starts]
        return Window(ids, len(head), answers, p, bounds[0] - len(head), self.q.novel)


def group(q: Question, tokenizer: Tokenizer, rng: Random, look_alikes: int) -> list[Window]:
    """Windows whose spans compete in one softmax: usually the right one, and look-alikes."""
    framer, own, titling = Framer(q, as_typed(q.text, rng), tokenizer, rng), q.paragraph, rng.random()

    def title(p: Paragraph) -> str:
        return with_section(p, rng) if titling < 0.15 else p.title if titling < 0.65 else ""

    def bounds(p: Paragraph, span: Span) -> Bounds:
        return around(p, span, rng.choices(list(REACHES), list(REACHES.values()))[0], rng)

    if q.span is None:
        return [framer.window(own, bounds(own, framer.likeliest(own)), title(own))]
    windows, right = [], bounds(own, q.span)
    if rng.random() < 0.92:
        windows.append(framer.window(own, right, title(own), q.span))
    if rng.random() < 0.12 and (false := falsified(q, rng)):
        windows.append(Framer(q, as_typed(false, rng), tokenizer, rng).window(own, right, title(own)))
    others = [span for span in sentences(own) if span[1] < q.span[0] or span[0] > q.span[1]]
    if others and rng.random() < 0.6:
        sibling = framer.window(own, around(own, rng.choice(others), (0, 0), rng), title(own), q.span)
        if not sibling.answers:
            windows.append(sibling)
    ranks = {int(len(q.rivals) * rng.random() ** 2) for _ in range(look_alikes) if q.rivals}
    rivals = [q.rivals[rank] for rank in ranks]
    return windows + [framer.window(p, bounds(p, framer.likeliest(p)), title(p)) for p in rivals]
