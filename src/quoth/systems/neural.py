"""The default system: rank windows by their words, let the reader skim and read the best, and weigh what it finds."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from quoth.extract.cascade import Look, Patience, read_windows
from quoth.network import Network, chance
from quoth.reader import MODEL, Reader, load_reader
from quoth.retrieve.ranking import Ranking, Retrieved, rank, retrieve
from quoth.retrieve.windows import WindowShape
from quoth.select.answers import Answer, merge_forms, present, spelled_out
from quoth.select.features import form_features
from quoth.select.forms import gather_forms
from quoth.systems.pipeline import Effort, Findings, Request

SUPPORT_NEEDED = 0.5
_WELL_COVERED = 0.75  # the share of the question that some sentence must hold for the first search to be enough


class Budget(NamedTuple):
    passages: int
    passages_when_unsure: int
    shape: WindowShape
    patience: Patience


_SHORT = WindowShape(shortest=120, longest=450, rival=0.2, context=0.1)
_LONG = WindowShape(shortest=350, longest=750, rival=0.1, context=0.05)
BUDGETS = {
    Effort.FAST: Budget(7, 7, _SHORT, Patience(0.12, 0.22, skims=4, reads=3, keep=0.35)),
    Effort.NORMAL: Budget(10, 30, _SHORT, Patience(0.025, 0.07, skims=12, reads=6)),
    Effort.THOROUGH: Budget(30, 60, _LONG, Patience(0.004, 0.012, skims=24, reads=10, keep=1)),
}


@dataclass(frozen=True)
class Neural:
    """`reader` is a model's folder. The fitted networks that it lacks are taken from the shipped model."""

    reader: Path = MODEL

    def find(self, request: Request) -> Findings:
        retrieved = self.retrieve(request)
        if retrieved is None:
            return Findings([], False, None)
        ranking = self.rank(request, retrieved)
        closest = ranking.windows[0]
        if request.question.unquotable:
            return Findings([], False, closest.evidence())
        answers = spelled_out(request.question, retrieved)
        if not answers:
            looks = self.read(request, ranking)
            answers = self.select(request, ranking, looks)
            closest = max(looks, key=lambda look: look.weight).window
        request.note("select", (answer.summary() for answer in answers))
        is_sure = bool(answers) and answers[0].support >= SUPPORT_NEEDED
        return Findings(present(answers, request.question, request.fragment_bytes), is_sure, closest.evidence())

    def retrieve(self, request: Request) -> Retrieved | None:
        question, query, budget = request.question, request.query, BUDGETS[request.effort]
        request.note("query", ({"word": w.text, "passages": w.holders, "idf": w.idf} for w in query.words))
        # An acronym is spelled out in one passage of the many that use it.
        depth = BUDGETS[Effort.THOROUGH].passages_when_unsure if question.acronym else budget.passages
        retrieved = retrieve(question, query, request.view, depth)
        if retrieved and depth < budget.passages_when_unsure and retrieved.features["share"].max() < _WELL_COVERED:
            retrieved = retrieve(question, query, request.view, budget.passages_when_unsure)
        hits = retrieved.hits if retrieved else []
        request.note("retrieve", ({"doc": p.origin.doc, "start": p.start, "bm25": score} for p, score in hits))
        return retrieved

    def rank(self, request: Request, retrieved: Retrieved) -> Ranking:
        budget = BUDGETS[request.effort]
        return rank(retrieved, self.network("ranker"), request.language, budget.shape, budget.patience.skims)

    def read(self, request: Request, ranking: Ranking) -> list[Look]:
        patience = BUDGETS[request.effort].patience
        looks = read_windows(self.load_reader(), request.question.question, ranking.windows, patience)
        request.note("extract", (look.summary() for look in looks))
        return looks

    def select(self, request: Request, ranking: Ranking, looks: list[Look]) -> list[Answer]:
        forms = gather_forms(looks)
        if not forms:
            return []
        features = form_features(forms, looks, ranking, request.question)
        confidence, support = (chance(self.network(name).odds(features)) for name in ("confidence", "support"))
        return merge_forms(forms, confidence, support, ranking.copies, request.language)

    def load_reader(self) -> Reader:
        return load_reader(self.reader)

    def network(self, name: str) -> Network:
        own = self.reader / f"{name}.json"
        return Network.load(own if self.reader == MODEL or own.exists() else MODEL / own.name)
