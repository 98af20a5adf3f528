"""The default system: rank windows by their words, let the reader skim and read the best, and weigh what it finds."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from quoth.extract.cascade import Look, Patience, read_windows
from quoth.network import Network, chance
from quoth.reader import MODEL, load_reader
from quoth.retrieve.ranking import Ranking, rank, retrieve
from quoth.retrieve.windows import WindowShape
from quoth.select.candidates import MAX_CANDIDATES, to_candidate
from quoth.select.features import form_features
from quoth.select.forms import gather_forms
from quoth.select.selector import Answer, merge_forms
from quoth.systems.pipeline import Effort, Findings, Request

SUPPORT_NEEDED = 0.5


class Budget(NamedTuple):
    passages: int
    shape: WindowShape
    patience: Patience


BUDGETS = {
    Effort.FAST: Budget(8, WindowShape(80, 350, 0.3, 0.15), Patience(0.12, 0.25, skims=4, reads=2)),
    Effort.NORMAL: Budget(12, WindowShape(120, 450, 0.2, 0.1), Patience(0.03, 0.08, skims=10, reads=5)),
    Effort.THOROUGH: Budget(30, WindowShape(400, 800, 0.1, 0.05), Patience(0.002, 0.01, skims=20, reads=10)),
}


@dataclass(frozen=True)
class Neural:
    """`reader` is a model's folder. The fitted networks that it lacks are taken from the shipped model."""

    reader: Path = MODEL

    def find(self, request: Request) -> Findings:
        ranking = self.rank(request)
        if ranking is None:
            return Findings([], False, None)
        if request.question.unquotable:
            return Findings([], False, ranking.windows[0].evidence())
        looks = self.read(request, ranking)
        answers = self.select(request, ranking, looks)[:MAX_CANDIDATES]
        candidates = [to_candidate(answer.mentions, answer.confidence) for answer in answers]
        closest = max(looks, key=lambda look: look.weight).window.evidence()
        return Findings(candidates, bool(answers) and answers[0].support >= SUPPORT_NEEDED, closest)

    def rank(self, request: Request) -> Ranking | None:
        budget = BUDGETS[request.effort]
        retrieved = retrieve(request.question, request.query, request.view, budget.passages)
        if retrieved is None:
            return None
        request.note(
            "query", ({"word": word.text, "passages": word.holders, "idf": word.idf} for word in request.query.words)
        )
        request.note(
            "retrieve", ({"doc": p.origin.doc, "start": p.start, "bm25": score} for p, score in retrieved.hits)
        )
        return rank(retrieved, self._network("ranker"), budget.shape, budget.patience.skims)

    def read(self, request: Request, ranking: Ranking) -> list[Look]:
        patience = BUDGETS[request.effort].patience
        looks = read_windows(load_reader(self.reader), request.question.question, ranking.windows, patience)
        request.note("extract", (look.summary() for look in looks))
        return looks

    def select(self, request: Request, ranking: Ranking, looks: list[Look]) -> list[Answer]:
        forms = gather_forms(looks)
        if not forms:
            return []
        features = form_features(forms, looks, ranking, request.question)
        confidence, support = (chance(self._network(name).odds(features)) for name in ("confidence", "support"))
        answers = merge_forms(forms, np.minimum(confidence, support), support, ranking.copies)
        request.note("select", (answer.summary() for answer in answers))
        return answers

    def _network(self, name: str) -> Network:
        own = self.reader / f"{name}.json"
        return Network.load(own if self.reader == MODEL or own.exists() else MODEL / own.name)
