"""Spend the reader where it may change the answer.

Each window has a weight: its lexical chance, corrected by the skim once it is skimmed, and by the reading once
it is read. The windows that hold enough of the total weight advance a stage. A sure answer takes nearly all the
weight and so ends the search; a doubtful one leaves it spread, and the search goes deeper. If doubt remains, the
likeliest windows are read again with their paragraphs, which is more accurate and three times as dear.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from quoth.extract.looks import Look
from quoth.extract.mention import Mention
from quoth.language.tokens import spaced
from quoth.reader import Reader, usual_keep
from quoth.retrieve.windows import Window

_ELSEWHERE = 0.05  # the weight of the answer being in no window
_READ_LEAD = 4  # a window is read before another is skimmed only if it weighs this much more
_USUAL_SIZE = 330
_WITNESS_CHANCE = 0.004  # what a window needs to be read as a further source, unless there are few
_FEW = 8
_KEEP_AGAIN = 0.8  # the share of a paragraph's tokens that the reader's upper layers work on
_PARAGRAPH = 900  # characters
_WIDER = 1.3  # how much longer than a window its paragraph must be, to be worth a second look


class Stage(NamedTuple):
    """Windows enter a stage while they hold this share of the weight, up to a number of them."""

    share: float
    most: int


class Patience(NamedTuple):
    skim: Stage
    read: Stage
    reread: Stage = Stage(1, 0)
    sure: float = 0  # an answer this likely needs no second look
    witnesses: int = 0  # other windows to read because they seem to repeat the answer


def read_windows(reader: Reader, question: str, windows: Sequence[Window], patience: Patience) -> list[Look]:
    """The windows that were skimmed. At least one of them is read."""
    cascade = _Cascade(reader, question, windows, patience)
    while look := cascade.worthiest() or cascade.witness() or cascade.second_look():
        cascade.advance(look)
    return [look for look in cascade.looks if look.skim]


class _Cascade:
    def __init__(self, reader: Reader, question: str, windows: Sequence[Window], patience: Patience) -> None:
        self._reader, self._question, self._patience = reader, question, patience
        self._prompt = reader.prompt(question)
        self._reads = self._rereads = 0
        self.looks = [self._look_at(window) for window in windows]

    def advance(self, look: Look) -> None:
        if look.skim:
            look.take(self._reader.read(look.skim, usual_keep(look.window.passage.language)))
            self._reads += 1
            return
        look.skim = self._reader.skim(self._prompt, look.window.title, look.window.text)
        if look.is_second:
            look.take(self._reader.read(look.skim, _KEEP_AGAIN))
            self._rereads += 1

    def worthiest(self) -> Look | None:
        """The window to skim or read next. A short one costs less, and so needs less of the weight."""
        skim, read = self._patience.skim, self._patience.read
        if self._reads >= read.most:
            return None
        unit = (sum(look.weight for look in self.looks) + _ELSEWHERE) / _USUAL_SIZE
        waiting = [look for look in self.looks if not look.reading]
        worthy = [look for look in waiting if look.weight >= (read if look.skim else skim).share * unit * look.size]
        if worthy or self._reads:
            return max(worthy, key=lambda look: look.weight / (_READ_LEAD if look.skim else 1), default=None)
        return max(waiting, key=lambda look: (bool(look.skim), look.weight))

    def witness(self) -> Look | None:
        """Another window that holds the leading answer. It will hardly change it, but may be a further source."""
        answer = next(iter(max(self.looks, key=lambda look: look.weight).mentions), None)
        if not answer or answer.score <= 0:
            return None
        likely = (look for look in self.looks if look.window.chance >= _WITNESS_CHANCE or len(self.looks) <= _FEW)
        holding = (look for look in likely if _holds_elsewhere(look.window, answer))
        return next((look for look in islice(holding, self._patience.witnesses) if not look.reading), None)

    def second_look(self) -> Look | None:
        """The paragraph around a likely window, if the answer is in doubt. It replaces the windows within it."""
        read = sorted((look for look in self.looks if look.mentions), key=lambda look: -look.weight)
        if not read or self._rereads >= self._patience.reread.most or _sureness(read) >= self._patience.sure:
            return None
        needed = self._patience.reread.share * sum(look.weight for look in read)
        if not (paragraph := next(self._paragraphs(look for look in read if look.weight >= needed), None)):
            return None
        within = [look for look in self.looks if paragraph.covers(look.window)]
        second = self._look_at(replace(paragraph, chance=sum(look.window.chance for look in within)), is_second=True)
        self.looks = [second, *(look for look in self.looks if look not in within)]
        return second

    def _paragraphs(self, looks: Iterator[Look]) -> Iterator[Window]:
        for look in looks:
            paragraph = look.window.widened(_PARAGRAPH)
            if len(paragraph.text) >= _WIDER * len(look.window.text) and self._reader.takes_whole(paragraph.text):
                yield paragraph

    def _look_at(self, window: Window, is_second: bool = False) -> Look:
        return Look(window, len(self._question) + len(window.title) + window.end - window.start, is_second)


def _sureness(read: list[Look]) -> float:
    """The chance of the first look's answer, however its edges are drawn and wherever it is repeated."""
    answer = read[0].mentions[0].text
    agreeing = sum(
        look.prior * math.exp(mention.score)
        for look in read
        for mention in look.mentions
        if mention.text in answer or answer in mention.text
    )
    return agreeing / (1 + sum(look.prior * math.exp(look.reading.odds) for look in read if look.reading))


def _holds_elsewhere(window: Window, answer: Mention) -> bool:
    if answer.overlaps(Mention(window.passage, window.start, window.end)):
        return False
    if value := answer.span and answer.span.value:
        return any(span.value == value and window.start <= span.start < window.end for span in window.passage.spans)
    return spaced(" ".join(answer.words)) in spaced(window.text)
