"""Haystack components: an extractive reader, and a validator for a generator's answers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import quoth

try:
    from haystack import Document, ExtractedAnswer, GeneratedAnswer, component
except ModuleNotFoundError as error:
    raise quoth.MissingExtraError("haystack") from error


class _Component:
    """Haystack serialises a component from the attributes that are named as its init parameters."""

    def __init__(self, system: str, effort: str, language: str | None, reader: str | None) -> None:
        self.system, self.effort, self.language, self.reader = system, str(effort), language, reader and str(reader)
        self._is_warm = False

    def warm_up(self) -> None:
        """Haystack calls this before every run."""
        if self.system == "quoth" and not self._is_warm:
            quoth.warm_up(self.reader)
            self._is_warm = True

    def _options(self) -> dict[str, Any]:
        return {"system": self.system, "effort": self.effort, "language": self.language, "reader": self.reader}


@component
class QuothReader(_Component):
    """Takes the place of Haystack's extractive reader. A score is the chance that the answer is right.

    It returns up to `top_k` answers, never more than five, that score at least `score_threshold`. With
    `no_answer`, one more has no text: it comes first exactly when Quoth would not answer.
    """

    def __init__(
        self,
        *,
        top_k: int = 20,
        score_threshold: float | None = None,
        no_answer: bool = True,
        system: str = "quoth",
        effort: str = "normal",
        language: str | None = None,
        reader: str | None = None,
    ) -> None:
        _Component.__init__(self, system, effort, language, reader)  # @component rebuilds the class, breaking super()
        self.top_k, self.score_threshold, self.no_answer = _positive(top_k), score_threshold, no_answer
        quoth.ask("?", [], **self._options())  # refuse a wrong option now, not in the middle of a run

    @component.output_types(answers=list[ExtractedAnswer])
    def run(
        self,
        query: str,
        documents: list[Document],
        top_k: int | None = None,
        score_threshold: float | None = None,
        no_answer: bool | None = None,
    ) -> dict[str, list[ExtractedAnswer]]:
        top_k = self.top_k if top_k is None else _positive(top_k)
        threshold = self.score_threshold if score_threshold is None else score_threshold
        if not documents:
            return {"answers": []}
        result = quoth.ask(query, _records(documents), **self._options())
        answers = [_extracted(query, candidate, documents) for candidate in result.candidates[:top_k]]
        if self.no_answer if no_answer is None else no_answer:
            answers.insert(1 if result.answer else 0, _no_answer(query, result))
            answers.sort(key=lambda answer: -answer.score)
        return {"answers": [answer for answer in answers if answer.score >= (threshold or 0)]}


@component
class QuothValidator(_Component):
    """Checks each of a generator's answers against its documents, and adds `meta["validation"]`.

    `answers` holds them all. `supported` and `rejected` part them, for a pipeline that branches.
    """

    def __init__(
        self, *, system: str = "quoth", effort: str = "normal", language: str | None = None, reader: str | None = None
    ) -> None:
        _Component.__init__(self, system, effort, language, reader)
        quoth.validate("?", "?", [], **self._options())  # in a run, a wrong option would pass for a bad reply

    @component.output_types(
        answers=list[GeneratedAnswer], supported=list[GeneratedAnswer], rejected=list[GeneratedAnswer]
    )
    def run(
        self, answers: list[GeneratedAnswer], documents: list[Document] | None = None
    ) -> dict[str, list[GeneratedAnswer]]:
        """`documents`, if given, are used in place of each answer's own."""
        outputs: dict[str, list[GeneratedAnswer]] = {"answers": [], "supported": [], "rejected": []}
        for answer in answers:
            sources = answer.documents if documents is None else documents
            validation = self._validate(answer, sources)
            checked = replace(answer, meta={**answer.meta, "validation": _plain(validation.to_dict(), sources)})
            outputs["answers"].append(checked)
            outputs["supported" if validation.verdict == quoth.Verdict.SUPPORTED else "rejected"].append(checked)
        return outputs

    def _validate(self, answer: GeneratedAnswer, documents: Sequence[Document]) -> quoth.Validation:
        try:
            return quoth.validate(answer.query, answer.data, _records(documents), **self._options())
        except quoth.InputError as error:  # a generator's empty or endless reply must not stop the pipeline
            return quoth.Validation(quoth.Verdict.UNSUPPORTED, 0.0, str(error), [], None)


def _positive(top_k: int) -> int:
    if top_k < 1:
        raise quoth.InputError(f"top_k must be at least 1, not {top_k}")
    return top_k


def _records(documents: Sequence[Document]) -> list[dict[str, str]]:
    """Numbered by position, because Haystack's own ids may repeat."""
    return [
        {"id": str(position), "text": document.content, "title": str(document.meta.get("title") or "")}
        for position, document in enumerate(documents)
        if document.content
    ]


def _extracted(query: str, candidate: quoth.Candidate, documents: Sequence[Document]) -> ExtractedAnswer:
    evidence = candidate.evidence[0]
    document = documents[int(evidence.doc)]
    meta = {name: value for name, value in candidate.to_dict().items() if name not in ("text", "confidence")}
    if page := _page(document, evidence.page):
        meta["answer_page_number"] = page
    return ExtractedAnswer(
        query=query,
        score=candidate.confidence,
        data=candidate.text,
        document=document,
        context=evidence.quote,
        document_offset=ExtractedAnswer.Span(evidence.start, evidence.end),
        context_offset=ExtractedAnswer.Span(evidence.start - evidence.quote_start, evidence.end - evidence.quote_start),
        meta=_plain(meta, documents),
    )


def _no_answer(query: str, result: quoth.Result) -> ExtractedAnswer:
    """It scores the chance that the best candidate is wrong, held to the side of it that Quoth's decision gives."""
    best = result.candidates[0].confidence if result.candidates else 0.0
    score = min(1 - best, best) if result.answer else max(1 - best, best)
    return ExtractedAnswer(query=query, score=score, meta={"reason": result.reason and result.reason.value})


def _page(document: Document, page: int | None) -> int | None:
    """A splitter notes the page on which each piece starts, and form feeds part the pages within it."""
    first = document.meta.get("page_number")
    return first + (page or 1) - 1 if isinstance(first, int) else page


def _plain(data: Any, documents: Sequence[Document]) -> Any:
    """A result's fields in the basic types that Haystack serialises, citing its documents' own ids and pages."""
    match data:
        case {"doc": position, "page": page}:
            document = documents[int(position)]
            return {**data, "doc": document.id, "page": _page(document, page)}
        case dict():
            return {name: _plain(value, documents) for name, value in data.items()}
        case list():
            return [_plain(value, documents) for value in data]
    return str(data) if isinstance(data, str) else data
