"""A look: what the reader has made of one window so far."""

import math
from dataclasses import dataclass, field

from quoth.extract.boundaries import snap
from quoth.extract.mention import Mention
from quoth.passages import Passage
from quoth.reader import Reading, Skim
from quoth.retrieve.windows import Window

_LEXICAL = 0.55  # the power to which a window's lexical chance multiplies the reader's odds
_CAUTION = 0.7  # the power that flattens the odds by which windows are chosen, so that close rivals get a look
_SKIM_TRUST = 0.5  # what a skim's log-odds count for, against a reading's


@dataclass(eq=False)
class Look:
    window: Window
    size: int  # characters for the reader to take in, the question's included
    is_second: bool = False  # at a window that was read already, now with its paragraph
    skim: Skim | None = None
    reading: Reading | None = None
    mentions: list[Mention] = field(default_factory=list)  # whole words, best first, scored with their log-odds

    @property
    def prior(self) -> float:
        """What the reader's odds here are multiplied by."""
        return float(self.window.chance**_LEXICAL)

    @property
    def weight(self) -> float:
        """How much the window deserves attention, going by the deepest stage that it has passed."""
        odds = self.reading.odds if self.reading else _SKIM_TRUST * self.skim.odds if self.skim else 0
        return float((self.window.chance * math.exp(odds)) ** _CAUTION)

    def take(self, reading: Reading) -> None:
        self.reading, passage, offset = reading, self.window.passage, self.window.start
        for odds, first, last in reading.spans:
            start, end = snap(passage.text, *_within_sentences(passage, offset + first, offset + last))
            if start < end:
                self.mentions.append(Mention(passage, start, end, odds))

    def summary(self) -> dict[str, object]:
        odds = {"skim": self.skim and self.skim.odds, "read": self.reading and self.reading.odds}
        return {"doc": self.window.passage.origin.doc, "chance": self.window.chance, **odds, "window": self.window.text}


def _within_sentences(passage: Passage, start: int, end: int) -> tuple[int, int]:
    """What lies between sentences is markup, such as a list's number or a code fence, and no edge of an answer."""
    touched = [(first, last) for first, last in passage.sentences if first < end and start < last]
    return (max(start, touched[0][0]), min(end, touched[-1][1])) if touched else (start, start)
