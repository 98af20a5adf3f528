"""Run the reader's two graphs: a skim that guesses whether a text answers, and a reading that finds where.

Each call takes one text, unpadded. Activations are quantised per call, so this also keeps a
score independent of whatever else is read.
"""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quoth.errors import InputError
from quoth.language import Language
from quoth.parallel import map_ahead
from quoth.reader.pieces import Cutter
from quoth.reader.sessions import after_fork, open_session

MODEL = Path(__file__).parent / "model"
_FILES = ("skim.onnx", "tokenizer.json", "read.onnx")

_START, _SEPARATOR = 0, 2
_MAX_QUESTION, _MAX_TITLE, _MAX_TEXT, _MAX_ANSWER = 64, 20, 420, 64  # tokens; 512 in all is the model's limit
_SPANS_KEPT = 12
_NEGLIGIBLE = 7  # log-odds below a text's best span

_loading = threading.Lock()


@dataclass(frozen=True)
class Skim:
    """A guess at a text's log-odds of holding the answer, and the state that reading goes on from."""

    odds: float
    hidden: NDArray[np.float32]
    offsets: list[tuple[int, int]]  # of the text's tokens, which stand last but for a separator


class ScoredSpan(NamedTuple):
    odds: float
    start: int
    end: int


class Reading(NamedTuple):
    """Log-odds that the text holds the answer, and its best spans. "No answer" stands at zero."""

    odds: float
    spans: list[ScoredSpan]


class SpanOdds(NamedTuple):
    """The log-odds of every span of a text, in the order of `_spans_within`."""

    odds: NDArray[np.float32]
    offsets: list[tuple[int, int]]

    def best(self) -> Reading:
        odds, offsets = self
        first, last = _spans_within(len(offsets))
        likely = np.flatnonzero(odds > odds.max() - _NEGLIGIBLE)
        best = likely[np.argsort(-odds[likely], kind="stable")[:_SPANS_KEPT]]
        spans = [ScoredSpan(float(odds[n]), offsets[first[n]][0], offsets[last[n]][1]) for n in best]
        return Reading(_log_sum(odds), spans)

    def touching(self, start: int, end: int) -> float:
        """Log-odds that the answer overlaps `text[start:end]`."""
        inside = [n for n, (left, right) in enumerate(self.offsets) if left < end and start < right]
        if not inside:
            return _log_sum(self.odds[:0])
        first, last = _spans_within(len(self.offsets))
        return _log_sum(self.odds[(first <= inside[-1]) & (last >= inside[0])])


class Reader:
    _cutter: Cutter

    def __init__(self, folder: Path) -> None:
        if missing := [name for name in _FILES if not (folder / name).is_file()]:
            raise InputError(f"{folder} is not a reader's folder: it has no {missing[0]}")
        try:
            parts = map_ahead(_open, [folder / name for name in _FILES], threads=2, ahead=len(_FILES))
            self._lower, self._cutter, self._upper = parts
        except Exception as error:  # neither library has a base class for its errors
            raise InputError(f"{folder}: the reader cannot be loaded: {' '.join(str(error).split())}") from error
        self._drops_tokens = any(option.name == "keep" for option in self._upper.get_inputs())

    def prompt(self, question: str) -> list[int]:
        """A question's tokens. A long one keeps its start and its end, where the asking is done."""
        ids = self._cutter.ids(question)
        if len(ids) > _MAX_QUESTION:
            ids = ids[: _MAX_QUESTION // 4] + ids[-3 * _MAX_QUESTION // 4 :]
        return [_START, *ids, _SEPARATOR, _SEPARATOR]

    def takes_whole(self, text: str) -> bool:
        """Whether a text is short enough to be read to its end."""
        return len(self._cutter.ids(text)) <= _MAX_TEXT

    def skim(self, prompt: list[int], title: str, text: str) -> Skim:
        tokens = self._cutter.cut(text)
        heading = [*self._cutter.ids(title)[-_MAX_TITLE:], _SEPARATOR] if title else []
        ids = [*prompt, *heading, *tokens.ids[:_MAX_TEXT], _SEPARATOR]
        offsets = tokens.offsets[:_MAX_TEXT]
        hidden, scores = self._lower.run(None, {"ids": np.array([ids], np.int64)})
        return Skim(_log_sum(scores[0, -1 - len(offsets) : -1, 0]), hidden, offsets)

    def read(self, skim: Skim, keep: float | None = None) -> Reading:
        return self.weigh(skim, keep).best() if skim.offsets else Reading(skim.odds, [])

    def weigh(self, skim: Skim, keep: float | None = None) -> SpanOdds:
        """Read on, and return the odds of every span. The text must have a token.

        The upper layers drop the tokens that matter least. `keep` overrides how many they keep; 1 is all.
        """
        options = {"keep": np.array(keep, np.float32)} if keep and self._drops_tokens else {}
        (logits,) = self._upper.run(None, {"hidden": skim.hidden, **options})
        start, end = logits[0, -1 - len(skim.offsets) : -1].T
        first, last = _spans_within(len(skim.offsets))
        return SpanOdds(start[first] + end[last], skim.offsets)


def _open(path: Path) -> Any:
    return open_session(path) if path.suffix == ".onnx" else Cutter(path)


def usual_keep(language: Language) -> float:
    """The share of tokens to read on with, in a text of this language."""
    return float(language.table("reader")["keep"])


def load_reader(folder: Path = MODEL) -> Reader:
    """The reader in a folder, loaded once for the whole process."""
    with _loading:
        return _load(folder)


_load = cache(Reader)
after_fork(_load.cache_clear)  # so that the child loads a reader with threads of its own


def _spans_within(tokens: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first and last token of every span that is short enough."""
    first, last = _ALL_SPANS
    count = np.searchsorted(last, tokens)
    return first[:count], last[:count]


def _all_spans() -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    last, first = np.nonzero(np.tri(_MAX_TEXT, dtype=bool) & ~np.tri(_MAX_TEXT, k=-_MAX_ANSWER, dtype=bool))
    return first, last


_ALL_SPANS = _all_spans()


def _log_sum(odds: NDArray[np.float32]) -> float:
    if not odds.size:
        return -100.0
    top = odds.max()
    return float(top + np.log(np.exp(odds - top).sum()))
