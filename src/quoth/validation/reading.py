"""Find and read the few windows that bear on a question and on the answers proposed for it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from quoth.extract.boundaries import snap
from quoth.extract.mention import Mention
from quoth.language.cues import Stretch
from quoth.passages import Passage
from quoth.reader import SpanOdds, load_reader, usual_keep
from quoth.retrieve.query import Query, best_passages, build_query
from quoth.retrieve.windows import Window, is_heading
from quoth.systems.pipeline import Effort, Request
from quoth.validation.prose import Prose

_PASSAGES = 8  # retrieved by each query
_WINDOWS = {Effort.FAST: 1, Effort.NORMAL: 2, Effort.THOROUGH: 4}  # for each query, at most one to a passage
_WIDTH = 480  # characters. A whole paragraph takes half as long again, and is hardly more accurate
_READ_WHOLE = 200  # characters. So short a window drops no token: it would save little, and might lose a rival
_FAR_BEHIND = 4.0  # log-odds; so poor a window hardly ever holds a rival answer
_CONTEXT = 0.5  # what a word is worth in the title or in the sentence before
_PASSAGE_WEIGHT = 0.5  # of the passage's BM25, against the share of the query in the sentence


class Selection(NamedTuple):
    """A window to read, with its passage's parts."""

    prose: Prose
    window: Window


@dataclass(frozen=True)
class Read:
    """A window and the reader's opinion of it. Odds are plain, not logarithms; "no answer" has odds of 1."""

    prose: Prose
    window: Window
    spans: SpanOdds

    def odds_of(self, stretch: Stretch) -> float:
        """That the answer overlaps a stretch of the passage."""
        return math.exp(self.spans.touching(stretch[0] - self.window.start, stretch[1] - self.window.start))

    @cached_property
    def odds(self) -> float:
        return self.odds_of((self.window.start, self.window.end))

    @cached_property
    def best(self) -> Mention:
        """The reader's own answer, scored with the odds of the spans that overlap it."""
        passage, offset = self.prose.passage, self.window.start
        spans = [snap(passage.text, offset + start, offset + end) for _, start, end in self.spans.best().spans]
        start, end = next((span for span in spans if span[0] < span[1]), (offset, self.window.end))
        return Mention(passage, start, end, self.odds_of((start, end)))

    @property
    def best_stretch(self) -> Stretch:
        return self.best.start, self.best.end


def read_all(folder: Path, question: Prose, selections: list[Selection]) -> list[Read]:
    """Read the first window, and the others unless their skim is far behind."""
    reader = load_reader(folder)
    prompt = reader.prompt(question.text)
    skims = [reader.skim(prompt, window.title, window.text) for _, window in selections]
    reads: list[Read] = []
    for (prose, window), skim in zip(selections, skims, strict=True):
        if not reads or skim.odds >= max(other.odds for other in skims) - _FAR_BEHIND:
            keep = max(_READ_WHOLE / max(len(window.text), _READ_WHOLE), usual_keep(window.passage.language))
            reads.append(
                Read(prose, window, reader.weigh(skim if skim.offsets else reader.skim(prompt, "", "?"), keep))
            )
    return reads


def gather(request: Request, answers: Sequence[str]) -> tuple[list[Prose], list[Selection]]:
    """The passages that the question finds with each answer's help and alone, and the windows to read in them."""
    asked = " ".join(word.text for word in request.query.words)
    queries = [*(build_query(f"{asked} {answer}", request.view, request.language) for answer in answers), request.query]
    found: dict[tuple[str, int], Prose] = {}
    windows: list[Selection] = []
    count = _WINDOWS[request.effort]
    for query in queries:
        hits = [hit for hit in best_passages(query, request.view, _PASSAGES) if hit.passage.sentences]
        ranked = []
        for passage, score in hits:
            prose = found.setdefault(passage.place, Prose(passage))
            scores = _sentence_scores(passage, query, request.query)
            ranked.append((max(scores) + _PASSAGE_WEIGHT * score / hits[0].score, prose, scores))
        ranked.sort(key=lambda entry: -entry[0])
        for _, prose, scores in ranked[: count if query is request.query or len(answers) == 1 else (count + 1) // 2]:
            windows += _window(prose, scores, windows)
    return list(found.values()), windows


def _sentence_scores(passage: Passage, query: Query, question: Query) -> list[float]:
    """The question and the answer count alike, however many words each has."""
    asked = {word.terms for word in question.words}
    sides = [side for side in (question.words, [word for word in query.words if word.terms not in asked]) if side]
    scores, context = [], set(passage.heading_terms)
    for terms in map(set, passage.sentence_terms):
        score = 0.0
        for side in sides:
            weights = [(word.idf if word.holders else 0.0, word.terms) for word in side]
            found = sum(idf * (1 if forms & terms else _CONTEXT * bool(forms & context)) for idf, forms in weights)
            score += found / (sum(idf for idf, _ in weights) or 1)
        scores.append(score / len(sides))
        context = terms | set(passage.heading_terms)
    return scores


def _window(prose: Prose, scores: list[float], taken: list[Selection]) -> list[Selection]:
    """The best sentence and those around it, unless it is being read already."""
    claimed = {number for other, window in taken if other is prose for number in window.sentences}
    best = max(range(len(scores)), key=lambda n: (not is_heading(prose.passage, n), scores[n], n in claimed))
    sentence = Window(prose.passage, range(best, best + 1), scores[best])
    return [] if best in claimed else [Selection(prose, sentence.widened(_WIDTH))]
