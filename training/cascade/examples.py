"""Run the default system's own stages over the cases, and label the rows that its networks would see."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from quoth.network import Floats, to_matrix
from quoth.reader import Reader
from quoth.retrieve.ranking import Retrieved
from quoth.select.features import form_features
from quoth.select.forms import gather_forms
from quoth.systems.neural import Neural
from quoth.systems.pipeline import Findings, Request
from training.cascade.cases import Case, answer_pattern


@dataclass(frozen=True)
class Example:
    suite: str
    situation: str
    article: str
    is_answerable: bool
    features: list[str]
    rows: Floats
    right: Floats

    def column(self, name: str) -> Floats:
        return self.rows[:, self.features.index(name)]


@dataclass(frozen=True)
class _Spy(Neural):
    """Stops after retrieval, or after reading if it has a reader, and keeps what it saw."""

    recorded: Reader | None = None
    seen: list = field(default_factory=list)

    def find(self, request: Request) -> Findings:
        retrieved = self.retrieve(request)
        if retrieved and not self.recorded:
            self.seen.append(retrieved)
        elif retrieved and (forms := gather_forms(self.read(request, self.rank(request, retrieved)), request.question)):
            texts = [form.best.mention.text for form in forms]
            self.seen.append((texts, form_features(forms, request.question)))
        return Findings([], False, None)

    def load_reader(self) -> Reader:
        return self.recorded


def sentence_examples(cases: Iterable[Case]) -> list[Example]:
    """A sentence is right if it is in a gold document and holds the answer."""
    examples = []
    for case in cases:
        for retrieved in _watch(case, _Spy()) if case.is_answerable else ():
            labels = _sentence_labels(retrieved, case.question)
            examples.append(_example(case, retrieved.features, labels))
    return examples


def form_examples(cases: Iterable[Case], model: Path, reader: Reader) -> list[Example]:
    examples = []
    for case in cases:
        for texts, features in _watch(case, _Spy(model, reader)):
            right = np.array([case.suite.is_right(case.question, text) for text in texts], float)
            examples.append(_example(case, features, right))
    return examples


def _watch(case: Case, spy: _Spy) -> list:
    case.corpus.ask(case.question["question"], system=spy, effort=case.effort)
    return spy.seen


def _sentence_labels(retrieved: Retrieved, question: dict) -> Floats:
    pattern = answer_pattern(question)
    labels = [
        Path(passage.origin.doc).name in question["docs"] and bool(pattern.search(passage.text[start:end]))
        for passage, _ in retrieved.hits
        for start, end in passage.sentences
    ]
    return np.array(labels, float)


def _example(case: Case, columns: dict[str, Floats], right: Floats) -> Example:
    rows = to_matrix(columns, list(columns))
    return Example(case.suite.name, case.situation, case.article, case.is_answerable, list(columns), rows, right)
