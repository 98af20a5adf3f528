"""Spend the reader where it may change the answer.

Each window has a weight: its lexical chance, corrected by the skim once it is skimmed, and by the reading once
it is read. The windows that hold enough of the total weight advance a stage. A sure answer
takes nearly all the weight and so ends the search; a doubtful one leaves it spread, and the search goes deeper.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from quoth.extract.boundaries import snap
from quoth.extract.mention import Mention
from quoth.language.tokens import spaced
from quoth.reader import Reader, Reading, Skim
from quoth.reader.threads import LANES, submit
from quoth.retrieve.windows import Window

# The powers to which a window's lexical chance and the reader's odds enter its weight.
_LEXICAL, _SKIM, _READ = 0.75, 0.5, 0.65
_ELSEWHERE = 0.05  # the weight of the answer being in no window
_WITNESS_CHANCE = 0.004  # what a window needs to be read as a further source, unless there are few
_FEW = 8
_READ_COST = 1.8  # in skims
_USUAL_SIZE = 330


class Patience(NamedTuple):
    """A window is skimmed, or read, while it holds this share of the weight, up to a number of windows.

    The shares are for a window of the usual size. A shorter one costs less, and needs less.
    """

    skim_share: float
    read_share: float
    skims: int
    reads: int
    witnesses: int  # other windows to read because they seem to repeat the answer
    keep: float  # the share of a window's tokens that the reader's upper layers work on


@dataclass(eq=False)
class Look:
    """What the reader has made of a window so far."""

    window: Window
    size: int  # characters for the reader to take in
    skim: Skim | None = None
    reading: Reading | None = None

    @property
    def weight(self) -> float:
        evidence = 0.0
        if self.reading:
            evidence = _READ * self.reading.odds
        elif self.skim:
            evidence = _SKIM * self.skim.odds
        return float(self.window.chance**_LEXICAL * math.exp(evidence))

    def take(self, result: Skim | Reading) -> None:
        if isinstance(result, Skim):
            self.skim = result
        else:
            self.reading = result

    def mentions(self) -> Iterator[Mention]:
        """The reading's spans as whole words, best first, scored with their log-odds."""
        passage, offset = self.window.passage, self.window.start
        for odds, first, last in self.reading.spans if self.reading else ():
            start, end = snap(passage.text, offset + first, offset + last)
            if start < end:
                yield Mention(passage, start, end, odds)

    def summary(self) -> dict[str, object]:
        odds = {"skim": self.skim and self.skim.odds, "read": self.reading and self.reading.odds}
        return {"doc": self.window.passage.origin.doc, "chance": self.window.chance, **odds, "window": self.window.text}


def read_windows(reader: Reader, question: str, windows: Sequence[Window], patience: Patience) -> list[Look]:
    """The windows that were skimmed. At least one of them is read.

    A lane takes its next window as soon as it is free. Results are taken in the order in which their estimated
    costs say that they end, never as they really do, so that the outcome does not depend on timing.
    """
    prompt = reader.prompt(question)
    looks = [Look(window, len(question + window.title + window.text)) for window in windows]
    running: dict[Look, tuple[float, Future[Skim | Reading]]] = {}
    now = 0.0
    while True:
        while len(running) < LANES and (look := _next_look(looks, running, patience)):
            if look.skim:
                running[look] = now + _READ_COST * look.size, submit(reader.read, look.skim, patience.keep)
            else:
                running[look] = now + look.size, submit(reader.skim, prompt, look.window.title, look.window.text)
        if not running:
            return [look for look in looks if look.skim]
        look = min(running, key=lambda look: running[look][0])
        now, work = running.pop(look)
        look.take(work.result())


def _next_look(looks: list[Look], running: Collection[Look], patience: Patience) -> Look | None:
    """The window to advance by a stage, if any is worth it."""
    skims = sum(bool(look.skim or look in running) for look in looks)
    reads = sum(bool(look.reading or (look.skim and look in running)) for look in looks)
    total = sum(look.weight for look in looks) + _ELSEWHERE
    waiting = [look for look in looks if not look.reading and look not in running]

    def is_worth_it(look: Look) -> bool:
        share = look.weight / total * _USUAL_SIZE / look.size
        return share >= patience.read_share if look.skim else share >= patience.skim_share and skims < patience.skims

    if reads < patience.reads and (worthy := list(filter(is_worth_it, waiting))):
        return max(worthy, key=lambda look: look.weight / (_READ_COST if look.skim else 1))
    if not reads:
        return None if running else max(waiting, key=lambda look: (bool(look.skim), look.weight))
    return next((look for look in _witnesses(looks, patience.witnesses) if look in waiting), None)


def _witnesses(looks: list[Look], count: int) -> Iterator[Look]:
    """Other windows that hold the leading answer. They will hardly change it, but may be further sources."""
    leader = max(looks, key=lambda look: look.weight)
    if count and (answer := next(leader.mentions(), None)) and answer.score > 0:
        likely = (look for look in looks if look.window.chance >= _WITNESS_CHANCE or len(looks) <= _FEW)
        yield from islice((look for look in likely if _holds_elsewhere(look.window, answer)), count)


def _holds_elsewhere(window: Window, answer: Mention) -> bool:
    if answer.overlaps(Mention(window.passage, window.start, window.end)):
        return False
    if value := answer.span and answer.span.value:
        return any(span.value == value and window.start <= span.start < window.end for span in window.passage.spans)
    return spaced(" ".join(answer.words)) in spaced(window.text)
