"""Grow the likeliest sentences into windows: the short stretches that the reader is given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from quoth.network import Floats
from quoth.passages import Passage
from quoth.results import Evidence


class WindowShape(NamedTuple):
    """A window takes in a neighbour that is likely itself or that supplies context, while it is short enough."""

    shortest: int  # characters; below this, any neighbour is context
    longest: int
    rival: float  # a neighbour this likely, as a share of the first sentence's chance, is worth reading with it
    context: float  # as is the sentence before, if it adds this share of the question


@dataclass(frozen=True, eq=False)
class Window:
    passage: Passage
    sentences: range
    chance: float  # of holding the answer, going by words alone

    @property
    def start(self) -> int:
        return self.passage.sentences[self.sentences[0]][0]

    @property
    def end(self) -> int:
        return self.passage.sentences[self.sentences[-1]][1]

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def title(self) -> str:
        return " > ".join(filter(None, [self.passage.origin.title, *self.passage.section[-2:]]))

    def covers(self, other: "Window") -> bool:
        return self.passage is other.passage and self.start <= other.start and other.end <= self.end

    def widened(self, length: int) -> "Window":
        """With the sentences around it, nearest first, while it has at most `length` characters."""
        first, last = self.sentences[0], self.sentences[-1]
        while near := _neighbours(self.passage, first, last, length):
            number = near[0] if self.sentences[0] - first <= last - self.sentences[-1] else near[-1]
            first, last = min(first, number), max(last, number)
        return replace(self, sentences=range(first, last + 1))

    def evidence(self) -> Evidence:
        return self.passage.evidence(self.start, self.end)


def grow_windows(passages: Sequence[Passage], chances: Floats, context: Floats, shape: WindowShape) -> Iterator[Window]:
    """Windows in order of their best sentence. `chances` and `context` have a row for each sentence."""
    places = [(passage, number) for passage in passages for number in range(len(passage.sentences))]
    unclaimed = chances.tolist()  # each sentence's chance counts for one window only
    for row in np.argsort(-chances, kind="stable").tolist():
        if unclaimed[row]:
            passage, number = places[row]
            base = row - number
            own = unclaimed[base : base + len(passage.sentences)]
            sentences = _grow(passage, number, own, float(context[row]), shape)
            yield Window(passage, sentences, sum(own[sentences.start : sentences.stop]))
            unclaimed[base + sentences.start : base + sentences.stop] = [0.0] * len(sentences)


def is_heading(passage: Passage, sentence: int) -> bool:
    start, end = passage.sentences[sentence]
    return (text := passage.text[start:end]) == passage.origin.title or text in passage.section


def _grow(passage: Passage, anchor: int, chances: list[float], context: float, shape: WindowShape) -> range:
    bounds = passage.sentences
    first = last = anchor
    while True:
        is_short = bounds[last][1] - bounds[first][0] < shape.shortest
        wanted = []
        for number in _neighbours(passage, first, last, shape.longest):
            is_context = number == anchor - 1 and context >= shape.context
            if is_short or is_context or chances[number] >= shape.rival * chances[anchor]:
                wanted.append((is_context, chances[number], number))
        if not wanted:
            return range(first, last + 1)
        number = max(wanted)[2]
        first, last = min(first, number), max(last, number)


def _neighbours(passage: Passage, first: int, last: int, length: int) -> list[int]:
    """The sentences beside a run that fit in `length` with it. A heading would only repeat the window's title."""
    bounds = passage.sentences
    return [
        number
        for number in (first - 1, last + 1)
        if 0 <= number < len(bounds)
        and bounds[max(last, number)][1] - bounds[min(first, number)][0] <= length
        and not is_heading(passage, number)
    ]
