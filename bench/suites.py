"""The four question-answering suites, and their indexes."""

from dataclasses import dataclass
from pathlib import Path

import quoth
from bench.data import rows

LANGUAGES = {"wiki-en": "en", "search-en": "en", "news-en": "en", "wiki-fr": "fr"}
REPORTED = 400  # the first questions of a suite are for reporting; only the rest may be tuned on


@dataclass(frozen=True)
class Suite:
    name: str
    folder: Path

    @property
    def language(self) -> str:
        return LANGUAGES[self.name]

    @property
    def documents(self) -> Path:
        return self.folder / "docs.jsonl.gz"

    def reported(self) -> list[dict]:
        return [question for question in rows(self.folder / "questions.jsonl")[:REPORTED] if question["docs"]]

    def tuning(self) -> list[dict]:
        return [question for question in rows(self.folder / "questions.jsonl")[REPORTED:] if question["docs"]]

    def collection(self, indexes: Path, reader: Path | None = None) -> quoth.Collection:
        """The suite's index under `indexes`, built on first use."""
        collection = quoth.Collection(indexes / self.name, reader=reader)
        collection.sync(self.documents)
        return collection


def suites(data: Path) -> list[Suite]:
    return [Suite(name, data / name) for name in LANGUAGES]
