"""Learn AnSel's weights from questions whose answers are known."""

from collections.abc import Iterable, Sequence

from quoth.corpus import Corpus
from quoth.errors import InputError
from quoth.evaluate.judging import is_right
from quoth.evaluate.records import Row
from quoth.select.ansel import Features
from quoth.select.logistic import Options, fit_choices
from quoth.systems.predictive import Predictive


def train_ansel(corpus: Corpus, key: Sequence[Row], language: str | None = None) -> dict[str, float]:
    """Weights for `Predictive(weights=...)`, by logistic regression over each question's spans.

    Each of the key's records has a "question", and "answers" or "patterns".
    """
    return fit_ansel(labelled_spans(corpus, key, language))


def labelled_spans(corpus: Corpus, key: Sequence[Row], language: str | None = None) -> Iterable[Options]:
    """For each question, the features of the spans that AnSel would rank, and whether each is right."""
    for record in key:
        if not isinstance(record.get("question"), str):
            raise InputError(f'the key\'s record {record.get("id")!r} has no "question"')
        result = corpus.ask(record["question"], system=Predictive(), language=language, explain=True)
        spans = [row for step in result.steps if step.stage == "extract" for row in step.rows]
        yield [
            ([span[name] for name in Features._fields], is_right(record, span["text"], result.language))
            for span in spans
        ]


def fit_ansel(questions: Iterable[Options]) -> dict[str, float]:
    telling = [spans for spans in questions if {right for _, right in spans} == {True, False}]
    if not telling:
        raise InputError("nothing to learn from: no question found both a right span and a wrong one")
    return {name: round(weight, 4) for name, weight in zip(Features._fields, fit_choices(telling), strict=True)}
