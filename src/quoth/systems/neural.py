"""The default system: rank windows by their words, let the reader skim and read the best, and weigh what it finds."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from quoth.extract.cascade import read_windows
from quoth.extract.looks import Look
from quoth.network import Network
from quoth.passages import Passage
from quoth.reader import MODEL, Reader, load_reader
from quoth.retrieve.ranking import Retrieved, rank, retrieve
from quoth.retrieve.windows import Window
from quoth.select.answers import Answer, present, spelled_out, weigh_forms
from quoth.select.forms import gather_forms
from quoth.systems.budgets import budget_of
from quoth.systems.pipeline import Findings, Request

_WELL_COVERED = 0.65  # the share of the question that some sentence must hold for the first search to be enough
_SYNONYM = 0.5  # what a near synonym counts for in the second search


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
            answers = self.weigh(request, looks, retrieved.copies)
            closest = max(looks, key=lambda look: look.weight).window
        request.note("select", (answer.summary() for answer in answers))
        is_sure = bool(answers) and answers[0].is_sure
        candidates = present(answers, request.question, request.fragment_bytes)
        return Findings(candidates, is_sure, closest.evidence() if retrieved.hits[0].score else None)

    def retrieve(self, request: Request) -> Retrieved | None:
        question, query, budget = request.question, request.query, budget_of(request)
        request.note("query", ({"word": w.text, "passages": w.holders, "idf": w.idf} for w in query.words))
        retrieved = retrieve(question, query, request.view, budget.passages)
        is_covered = retrieved and retrieved.features["share"].max() >= _WELL_COVERED
        lacks_word = any(not word.holders and word.related for word in query.words)
        if (lacks_word or not is_covered) and budget.passages_when_unsure > budget.passages:
            wider = replace(query, related_weight=_SYNONYM)
            retrieved = retrieve(question, wider, request.view, budget.passages_when_unsure)
        hits = retrieved.hits if retrieved else []
        request.note("retrieve", ({"doc": p.origin.doc, "start": p.start, "bm25": score} for p, score in hits))
        return retrieved

    def rank(self, request: Request, retrieved: Retrieved) -> list[Window]:
        budget = budget_of(request)
        return rank(retrieved, _network(self.reader, "ranker"), request.language, budget.patience.skim.most)

    def read(self, request: Request, windows: list[Window]) -> list[Look]:
        looks = read_windows(self.load_reader(), request.question.question, windows, budget_of(request).patience)
        request.note("extract", (look.summary() for look in looks))
        return looks

    def weigh(self, request: Request, looks: list[Look], copies: dict[Passage, list[Passage]]) -> list[Answer]:
        forms, confidence = gather_forms(looks, request.question), _network(self.reader, "confidence")
        return weigh_forms(forms, request.question, request.query, confidence, copies) if forms else []

    def load_reader(self) -> Reader:
        return load_reader(self.reader)


@cache
def _network(reader: Path, name: str) -> Network:
    own = reader / f"{name}.json"
    return Network.load(own if own.exists() else MODEL / own.name)
