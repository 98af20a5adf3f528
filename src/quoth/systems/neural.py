"""The default system: rank windows by their words, let the reader skim and read the best, and weigh what it finds."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from quoth.extract.cascade import Look, Patience, read_windows
from quoth.network import Network
from quoth.reader import MODEL, Reader, load_reader
from quoth.retrieve.ranking import Retrieved, rank, retrieve
from quoth.retrieve.windows import Window, WindowShape
from quoth.select.answers import present, spelled_out, weigh_forms
from quoth.select.forms import gather_forms
from quoth.systems.pipeline import Effort, Findings, Request

_WELL_COVERED = 0.65  # the share of the question that some sentence must hold for the first search to be enough


class Budget(NamedTuple):
    passages: int
    passages_when_unsure: int
    shape: WindowShape
    patience: Patience


_SHORT = WindowShape(shortest=120, longest=450, rival=0.2, context=0.1)
_LONG = WindowShape(shortest=350, longest=750, rival=0.1, context=0.05)
BUDGETS = {
    Effort.FAST: Budget(8, 8, _SHORT, Patience(0.13, 0.25, skims=5, reads=3, witnesses=0, keep=0.35)),
    Effort.NORMAL: Budget(12, 30, _SHORT, Patience(0.035, 0.09, skims=12, reads=6, witnesses=2, keep=0.5)),
    Effort.THOROUGH: Budget(30, 60, _LONG, Patience(0.004, 0.012, skims=24, reads=10, witnesses=6, keep=1)),
}
_MORE_KEPT = {"fr": 0.3}  # the reader saw less French, and loses more there by dropping tokens
_USUAL_PASSAGE, _MOST_STRETCH = 55, 2.5  # terms; and how much further a budget goes on shorter passages


@dataclass(frozen=True)
class Neural:
    """`reader` is a model's folder. The fitted networks that it lacks are taken from the shipped model."""

    reader: Path = MODEL

    def find(self, request: Request) -> Findings:
        retrieved = self.retrieve(request) if request.query.words else None
        if retrieved is None:
            return Findings([], False, None)
        windows = self.rank(request, retrieved)
        closest = windows[0]
        if request.question.unquotable:
            return Findings([], False, closest.evidence())
        answers = spelled_out(request.question, retrieved)
        if not answers:
            looks = self.read(request, windows)
            if forms := gather_forms(looks, request.question):
                answers = weigh_forms(
                    forms, request.question, request.query, self.network("confidence"), retrieved.copies
                )
            closest = max(looks, key=lambda look: look.weight).window
        request.note("select", (answer.summary() for answer in answers))
        is_sure = bool(answers) and answers[0].is_sure
        candidates = present(answers, request.question, request.fragment_bytes)
        return Findings(candidates, is_sure, closest.evidence() if retrieved.hits[0].score else None)

    def retrieve(self, request: Request) -> Retrieved | None:
        question, query, budget = request.question, request.query, _budget(request)
        request.note("query", ({"word": w.text, "passages": w.holders, "idf": w.idf} for w in query.words))
        # An acronym is spelled out in one passage of the many that use it.
        depth = BUDGETS[Effort.THOROUGH].passages_when_unsure if question.acronym else budget.passages
        retrieved = retrieve(question, query, request.view, depth)
        if retrieved and depth < budget.passages_when_unsure and retrieved.features["share"].max() < _WELL_COVERED:
            retrieved = retrieve(question, query, request.view, budget.passages_when_unsure)
        hits = retrieved.hits if retrieved else []
        request.note("retrieve", ({"doc": p.origin.doc, "start": p.start, "bm25": score} for p, score in hits))
        return retrieved

    def rank(self, request: Request, retrieved: Retrieved) -> list[Window]:
        budget = _budget(request)
        return rank(retrieved, self.network("ranker"), request.language, budget.shape, budget.patience.skims)

    def read(self, request: Request, windows: list[Window]) -> list[Look]:
        looks = read_windows(self.load_reader(), request.question.question, windows, _budget(request).patience)
        request.note("extract", (look.summary() for look in looks))
        return looks

    def load_reader(self) -> Reader:
        return load_reader(self.reader)

    def network(self, name: str) -> Network:
        own = self.reader / f"{name}.json"
        return Network.load(own if self.reader == MODEL or own.exists() else MODEL / own.name)


def _budget(request: Request) -> Budget:
    """The effort's budget, fitted to the collection's passages and to the question's language."""
    passages, when_unsure, shape, patience = BUDGETS[request.effort]
    statistics = request.query.statistics
    stretch = min(max(_USUAL_PASSAGE * statistics.passages / max(statistics.terms, 1), 1), _MOST_STRETCH)
    patience = patience._replace(
        skims=round(patience.skims * stretch**0.5),
        reads=round(patience.reads * stretch**0.5),
        keep=min(patience.keep + _MORE_KEPT.get(request.language.code, 0), 1),
    )
    return Budget(round(passages * stretch), round(when_unsure * stretch**0.5), shape, patience)
