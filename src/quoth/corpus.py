"""What can be asked of any body of documents, whether it is indexed or just a list of texts."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from quoth.cores import usable_cores
from quoth.documents import Document
from quoth.errors import InputError, check_number, choice_of, errors_at
from quoth.formats import document_from_record
from quoth.index.filters import Filter, Where, parse_filter
from quoth.index.protocol import View
from quoth.index.texts import TextsView
from quoth.parallel import map_ahead
from quoth.results import Choice, Result, Validation
from quoth.systems import get_system
from quoth.systems.pipeline import Effort, System, answer, make_request

StrPath: TypeAlias = str | os.PathLike[str]
Texts: TypeAlias = Iterable[str | Mapping[str, Any] | Document]


class Corpus(ABC):
    def __init__(self, reader: StrPath | None) -> None:
        self._reader = None if reader is None else Path(reader).absolute()

    @abstractmethod
    def _view(self, where: Filter) -> AbstractContextManager[View]: ...

    def ask(
        self,
        question: str,
        *,
        where: Where | None = None,
        system: str | System = "quoth",
        effort: str = Effort.NORMAL,
        language: str | None = None,
        fragment_bytes: int | None = None,
        explain: bool = False,
    ) -> Result:
        """Quote the answer, or say why there is none.

        `where` narrows the documents, `fragment_bytes` makes the candidates TREC-style fragments of that
        size, and `explain` fills the result's `steps`.
        """
        chosen, budget = get_system(system, self._reader), choice_of(Effort, effort)
        with self._view(parse_filter(where)) as view:
            request = make_request(question, view, budget, language, fragment_bytes, explain, loosely=True)
            result = answer(chosen, request)
        return result if request.query.text == question else replace(result, question=question, read_as=result.question)

    def ask_many(self, questions: Iterable[str], *, jobs: int | None = None, **options: Any) -> Iterator[Result]:
        """`ask` each question, on all cores or `jobs` at a time, yielding the results in order as they come."""
        if jobs is not None:
            check_number("jobs", jobs, 1)
        return self._ask_each([questions] if isinstance(questions, str) else questions, jobs, options)

    def _ask_each(self, questions: Iterable[str], jobs: int | None, options: dict[str, Any]) -> Iterator[Result]:
        jobs = jobs or usable_cores() + 1
        return map_ahead(partial(self.ask, **options), questions, jobs, ahead=4 * jobs)

    def validate(
        self,
        question: str,
        answer: str,
        *,
        where: Where | None = None,
        system: str | System = "quoth",
        effort: str = Effort.NORMAL,
        language: str | None = None,
        every_strategy: bool = False,
    ) -> Validation:
        """Say whether the documents support someone's answer, and quote their own if they do not.

        With `every_strategy`, the prodicos system accepts the best answer of any of its strategies.
        """
        from quoth.validation import validate

        chosen, budget = get_system(system, self._reader), choice_of(Effort, effort)
        with self._view(parse_filter(where)) as view:
            return validate(chosen, make_request(question, view, budget, language), answer, every_strategy)

    def choose(
        self,
        question: str,
        options: Sequence[str],
        *,
        where: Where | None = None,
        system: str | System = "quoth",
        effort: str = Effort.NORMAL,
        language: str | None = None,
    ) -> Choice:
        """Pick the option that the documents give, or none if they do not say."""
        from quoth.choice import choose

        chosen, budget = get_system(system, self._reader), choice_of(Effort, effort)
        with self._view(parse_filter(where)) as view:
            return choose(chosen, make_request(question, view, budget, language), options)


class TextCorpus(Corpus):
    """Texts held in memory with no index. One with no id gets its position in the list: "0", "1"..."""

    def __init__(self, texts: Texts, reader: StrPath | None = None) -> None:
        super().__init__(reader)
        if isinstance(texts, str | Mapping | Document):
            texts = [texts]
        if not isinstance(texts, Iterable):
            raise InputError(f"texts must be a list of strings, not {type(texts).__name__}")
        records = ({"text": text} if isinstance(text, str) else text for text in texts)
        numbered = ({"id": str(n), **one} if isinstance(one, Mapping) else one for n, one in enumerate(records))
        self._texts = TextsView(documents_from(numbered))

    def _view(self, where: Filter) -> AbstractContextManager[View]:
        if where != Filter():
            raise InputError("where needs a Collection: a list of texts cannot be filtered")
        return nullcontext(self._texts)


def documents_from(records: Iterable[Mapping[str, Any] | Document]) -> list[Document]:
    """Check a whole batch before any of it is used."""
    documents: dict[str, Document] = {}
    for number, record in enumerate(records, 1):
        with errors_at(f"document {number}"):
            document = _checked(record)
            if documents.setdefault(document.id, document) is not document:
                raise InputError(f"the id {document.id!r} is repeated")
    return list(documents.values())


def _checked(record: Mapping[str, Any] | Document) -> Document:
    if isinstance(record, Document):
        checked = document_from_record(vars(record))
        edges = [0, *(edge for block in record.blocks for edge in (block.start, block.end)), len(record.text)]
        if edges != sorted(edges):
            raise InputError("its blocks must be in order, and lie within its text")
        return replace(checked, blocks=record.blocks, pages=record.pages) if record.blocks else checked
    return document_from_record(record)
