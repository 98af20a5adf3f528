"""Find and read the few windows that bear on a question and on the answers proposed for it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from quoth.extract.boundaries import snap
from quoth.extract.mention import Mention
from quoth.language.cues import Stretch
from quoth.passages import Passage
from quoth.reader import Reader, SpanOdds
from quoth.retrieve.query import Query, best_passages, build_query
from quoth.systems.pipeline import Effort, Request
from quoth.validation.prose import Prose

_PASSAGES = 8  # retrieved by each query
_WINDOWS = {Effort.FAST: 1, Effort.NORMAL: 2, Effort.THOROUGH: 4}  # for each query, at most one to a passage
_WINDOW = 370  # characters, unless one sentence is longer
_CONTEXT = 0.5  # what a word is worth in the title or in the sentence before
_PASSAGE_WEIGHT = 0.5  # of the passage's BM25, against the share of the query in the sentence


class Window(NamedTuple):
    prose: Prose
    start: int
    end: int

    @property
    def heading(self) -> str:
        passage = self.prose.passage
        return " > ".join(dict.fromkeys(filter(None, [passage.origin.title, *passage.section])))

    def holds(self, stretch: Stretch) -> bool:
        return self.start <= stretch[0] < self.end


@dataclass(frozen=True)
class Read:
    """A window and the reader's opinion of it. Odds are plain, not logarithms; "no answer" has odds of 1."""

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
        passage, offset = self.window.prose.passage, self.window.start
        spans = [snap(passage.text, offset + start, offset + end) for _, start, end in self.spans.best().spans]
        start, end = next((span for span in spans if span[0] < span[1]), (offset, self.window.end))
        return Mention(passage, start, end, self.odds_of((start, end)))


def read(reader: Reader, prompt: list[int], window: Window) -> Read:
    text = window.prose.passage.text[window.start : window.end]
    skim = reader.skim(prompt, window.heading, text)
    return Read(window, reader.weigh(skim if skim.offsets else reader.skim(prompt, "", "?")))


def gather(request: Request, answers: Sequence[str]) -> tuple[list[Prose], list[Window]]:
    """The passages that the question finds with each answer's help and alone, and the windows to read in them."""
    asked = " ".join(word.text for word in request.query.words)
    queries = [*(build_query(f"{asked} {answer}", request.view, request.language) for answer in answers), request.query]
    found: dict[tuple[str, int], Prose] = {}
    windows: list[Window] = []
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
            windows += _grow(prose, scores, [window for window in windows if window.prose is prose])
    if len(windows) == 1:  # a second core reads the rest of the passage in the same time
        prose = windows[0].prose
        scores = _sentence_scores(prose.passage, queries[0], request.query)
        unread = [not windows[0].holds(sentence) for sentence in prose.passage.sentences]
        windows += _grow(prose, [score * is_unread for score, is_unread in zip(scores, unread, strict=True)], windows)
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


def _grow(prose: Prose, scores: list[float], taken: list[Window]) -> list[Window]:
    """A window around the best sentence, unless it is being read already."""
    sentences = prose.passage.sentences
    free = {n for n, sentence in enumerate(sentences) if not any(window.holds(sentence) for window in taken)}
    first = last = max(range(len(scores)), key=lambda n: (scores[n], n not in free))
    if first not in free:
        return []
    while fitting := [
        n
        for n in (first - 1, last + 1)
        if n in free and sentences[max(n, last)][1] - sentences[min(n, first)][0] <= _WINDOW
    ]:
        chosen = max(fitting, key=scores.__getitem__)
        first, last = min(first, chosen), max(last, chosen)
    return [Window(prose, sentences[first][0], sentences[last][1])]
