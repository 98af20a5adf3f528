"""Spend the reader where it may change the answer.

Each window has a weight: its lexical chance, corrected by the skim once it is skimmed, and by the reading once
it is read. Round by round, the windows that hold enough of the total weight advance a stage. A sure answer
takes nearly all the weight and so ends the search; a doubtful one leaves it spread, and the search goes deeper.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from quoth.extract.boundaries import snap
from quoth.extract.mention import Mention
from quoth.language.tokens import spaced
from quoth.reader import Reader, Reading, Skim
from quoth.reader.threads import on_all_cores
from quoth.retrieve.windows import Window

# The powers to which a window's lexical chance and the reader's odds enter its weight.
_LEXICAL, _SKIM, _READ = 0.75, 0.5, 0.65
_ELSEWHERE = 0.05  # the weight of the answer being in no window
_WITNESS_CHANCE = 0.004


class Patience(NamedTuple):
    """A window is skimmed, or read, while it holds this share of the weight, up to a number of windows."""

    skim_share: float
    read_share: float
    skims: int
    reads: int
    witnesses: int = 0  # further windows to read because they seem to repeat the answer
    keep: float | None = None  # of a window's tokens in the reader's upper layers, if not its default


@dataclass(eq=False)
class Look:
    """What the reader has made of a window so far."""

    window: Window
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
    """The windows that were skimmed. At least one of them is read."""
    advance = partial(_advance, reader, reader.prompt(question), patience.keep)
    looks = [Look(window) for window in windows]
    while chosen := _next_round(looks, patience):
        on_all_cores(advance, sorted(chosen, key=lambda look: look.window.start - look.window.end))
    witnesses = _witnesses(looks)[: patience.witnesses]
    on_all_cores(advance, [look for look in witnesses if not look.skim])
    on_all_cores(advance, witnesses)
    return [look for look in looks if look.skim]


def _next_round(looks: list[Look], patience: Patience) -> list[Look]:
    weights = {look: look.weight for look in looks}
    total = sum(weights.values()) + _ELSEWHERE
    ranked = sorted(looks, key=weights.__getitem__, reverse=True)
    unseen = [look for look in ranked if not look.skim]
    unread = [look for look in ranked if look.skim and not look.reading]
    skimmed = len(looks) - len(unseen)
    read = skimmed - len(unread)
    to_skim = [look for look in unseen if weights[look] >= patience.skim_share * total][: patience.skims - skimmed]
    to_read = [look for look in unread if weights[look] >= patience.read_share * total][: patience.reads - read]
    if read == patience.reads:
        return []
    # Skims come first, being cheaper, unless a skimmed window already outweighs them all.
    if to_skim and not (to_read and weights[to_read[0]] > 3 * sum(weights[look] for look in to_skim)):
        return to_skim[:2]
    if to_read or read:
        return to_read[:2]
    return (unread or unseen)[:1]


def _witnesses(looks: list[Look]) -> list[Look]:
    """The unread windows that hold the leading answer too. They cannot change it, but may be further sources."""
    leader = max((look for look in looks if look.reading), key=lambda look: look.weight)
    answer = next(leader.mentions(), None)
    if answer is None or answer.score < 0:
        return []
    likely = [look for look in looks if not look.reading and look.window.chance >= _WITNESS_CHANCE]
    return [look for look in likely if _holds_elsewhere(look.window, answer)]


def _holds_elsewhere(window: Window, answer: Mention) -> bool:
    if answer.overlaps(Mention(window.passage, window.start, window.end)):
        return False
    if value := answer.span and answer.span.value:
        return any(span.value == value and window.start <= span.start < window.end for span in window.passage.spans)
    return spaced(" ".join(answer.words)) in spaced(window.text)


def _advance(reader: Reader, prompt: list[int], keep: float | None, look: Look) -> None:
    if look.skim is None:
        look.skim = reader.skim(prompt, look.window.title, look.window.text)
    else:
        look.reading = reader.read(look.skim, keep)
