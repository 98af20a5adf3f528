"""The default system: lexical windows, then the reader's skim-then-read cascade."""

import math
from dataclasses import dataclass
from pathlib import Path

from quoth.extract.boundaries import snap
from quoth.extract.mention import Mention
from quoth.reader import MODEL, load_reader
from quoth.reader.threads import on_all_cores
from quoth.retrieve.query import best_passages
from quoth.select.candidates import MAX_CANDIDATES, group_equal, to_candidate
from quoth.systems.pipeline import Findings, Request


@dataclass(frozen=True)
class Neural:
    reader: Path = MODEL

    def find(self, request: Request) -> Findings:
        weights = request.query.weights
        hits = best_passages(request.query, request.view, 16)
        total = sum(word.idf for word in request.query.words) or 1
        windows = []
        for passage, score in hits:
            for number, terms in enumerate(passage.sentence_terms):
                share = sum(weights[term] for term in weights.keys() & terms) / total
                start, end = passage.sentences[max(number - 1, 0)][0], passage.sentences[number][1]
                windows.append((share + score / hits[0].score, passage, start, end))
        windows = sorted(windows, key=lambda window: -window[0])[:6]
        if not windows:
            return Findings([], False, None)
        reader = load_reader(self.reader)
        prompt = reader.prompt(request.question.question)
        skims = on_all_cores(lambda w: reader.skim(prompt, w[1].origin.title, w[1].text[w[2] : w[3]]), windows)
        best = sorted(zip(windows, skims, strict=True), key=lambda pair: -pair[1].odds - pair[0][0])[:2]
        mentions = []
        for ((_, passage, at, _), _), reading in zip(
            best, on_all_cores(reader.read, [s for _, s in best]), strict=True
        ):
            for odds, first, last in reading.spans:
                start, end = snap(passage.text, at + first, at + last)
                if start < end:
                    mentions.append(Mention(passage, start, end, math.exp(odds)))
        whole = 1 + sum(mention.score for mention in mentions)
        groups = group_equal(sorted(mentions, key=lambda mention: -mention.score))[:MAX_CANDIDATES]
        candidates = [to_candidate(group, sum(m.score for m in group) / whole) for group in groups]
        closest = windows[0][1].evidence(*windows[0][2:])
        return Findings(candidates, bool(candidates) and candidates[0].confidence > 0.3, closest)
