"""The question-answering suites, and their indexes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import quoth
from bench.data import rows
from quoth.evaluate import Question, is_right, run_questions

LANGUAGES = {"wiki-en": "en", "search-en": "en", "news-en": "en", "wiki-fr": "fr"}
REPORTED = 400  # the first questions of a suite are for reporting; only the rest may be tuned on
_FOLDS = 12
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Suite:
    name: str
    documents: Path
    questions: Path

    @property
    def language(self) -> str:
        return LANGUAGES[self.name]

    def reported(self) -> list[dict]:
        return [question for question in rows(self.questions)[:REPORTED] if question["docs"]]

    def tuning(self) -> list[dict]:
        return [question for question in rows(self.questions)[REPORTED:] if question["docs"]]

    def is_right(self, question: dict, answer: str) -> bool:
        return is_right(question, answer, self.language)

    @staticmethod
    def run(collection: quoth.Collection, questions: list[dict], **options: object) -> list[dict]:
        """Ask one question at a time."""
        asked = [Question(question["id"], question["question"]) for question in questions]
        return list(run_questions(collection, asked, jobs=1, **options))

    def collection(self, indexes: Path, reader: Path | None = None) -> quoth.Collection:
        """The suite's index under `indexes`, built on first use."""
        collection = quoth.Collection(indexes / self.name, reader=reader)
        collection.sync(self.documents)
        return collection


class FileSuite(Suite):
    """Real files, and questions in users' own words. Some have no answer, and a pattern judges the others."""

    def reported(self) -> list[dict]:
        return rows(self.questions)

    def tuning(self) -> list[dict]:
        return []

    def is_right(self, question: dict, answer: str) -> bool:
        return any(re.search(pattern, answer, re.IGNORECASE) for pattern in question["patterns"])


@dataclass(frozen=True)
class SplitSuite(FileSuite):
    """One question in `every` is for reporting, from the `first` on."""

    first: int
    every: int

    def reported(self) -> list[dict]:
        return rows(self.questions)[self.first :: self.every]

    def tuning(self) -> list[dict]:
        return [question for number, question in enumerate(rows(self.questions)) if number % self.every != self.first]


def suites(data: Path) -> list[Suite]:
    return [Suite(name, data / name / "docs.jsonl.gz", data / name / "questions.jsonl") for name in LANGUAGES]


def guide_suites(guides: Path) -> list[Suite]:
    """`guides` holds `en/` and `fr/`, as bench/guides/fetch.sh fetches them."""
    return _in_each_language("guides", guides, first=0, every=3)


def office_suites() -> list[Suite]:
    """A small firm's papers. The firm, its papers and the questions are all model-written."""
    return _in_each_language("office", _HERE / "office", first=1, every=2)


def _in_each_language(name: str, documents: Path, first: int, every: int) -> list[Suite]:
    return [
        SplitSuite(f"{name}-{code}", documents / code, _HERE / name / f"questions-{code}.jsonl", first, every)
        for code in quoth.LANGUAGES
    ]


def manuals_suite(data: Path, manuals: Path) -> Suite:
    return FileSuite("manuals", manuals, data / "manuals-questions.jsonl")


def without_own_article(
    suite: Suite, questions: list[dict], reader: Path | None = None
) -> Iterator[tuple[quoth.Collection, dict]]:
    """Each question, with a collection that lacks the article that answers it, and a few others."""
    documents = {document["id"]: document for document in rows(suite.documents)}
    articles = sorted({doc for question in questions for doc in question["docs"]})
    with quoth.Collection(reader=reader) as collection:
        collection.add(documents.values())
        for fold in range(_FOLDS):
            own = [question for question in questions if articles.index(question["docs"][0]) % _FOLDS == fold]
            removed = {doc for question in own for doc in question["docs"]}
            collection.remove(*removed)
            yield from ((collection, question) for question in own)
            collection.add(documents[doc] for doc in removed)
