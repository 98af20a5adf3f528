"""One-call functions, for texts that are already in hand."""

import os
from collections.abc import Sequence
from typing import Any

from quoth.annotators import find_acronyms, find_spans, outermost
from quoth.annotators.time import temporal_xml
from quoth.corpus import StrPath, TextCorpus, Texts
from quoth.documents import Document
from quoth.formats import document_from_record, read_bytes
from quoth.formats.limits import MAX_UNPACKED_BYTES, too_large
from quoth.language import CODES, Language, detect_language, get_language
from quoth.question import Analysis, analyze_question
from quoth.question.checks import check_question
from quoth.results import Annotation, Choice, Result, Validation
from quoth.systems import SYSTEM_NAMES

# The systems that can do each job.
SYSTEMS_FOR = {"ask": SYSTEM_NAMES, "validate": ("quoth", "prodicos"), "choose": ("quoth", "multitext")}
_DOCUMENT_OVERHEAD = 500  # bytes that even an empty document takes in memory


def ask(question: str, texts: Texts, *, reader: StrPath | None = None, **options: Any) -> Result:
    """Answer from a list of texts. The options are those of `Collection.ask`."""
    return TextCorpus(texts, reader).ask(question, **options)


def validate(question: str, answer: str, texts: Texts, *, reader: StrPath | None = None, **options: Any) -> Validation:
    """Check an answer against a list of texts. The options are those of `Collection.validate`."""
    return TextCorpus(texts, reader).validate(question, answer, **options)


def choose(question: str, options: Sequence[str], texts: Texts, *, reader: StrPath | None = None, **how: Any) -> Choice:
    """Pick the option that a list of texts gives. The other keywords are those of `Collection.choose`."""
    return TextCorpus(texts, reader).choose(question, options, **how)


def annotate(text: str, date: str | None = None, *, language: str | None = None) -> list[Annotation]:
    """The dates, quantities and names in a text. Relative and yearless dates resolve against `date`."""
    document = document_from_record({"id": "text", "text": text, "date": date})
    spans = find_spans(document.text, _language_of(text, language), document.date)
    return [Annotation(span.start, span.end, span.types[0], span.value) for span in outermost(spans)]


def annotate_xml(text: str, date: str | None = None, *, language: str | None = None) -> str:
    """The text as XML, with its dates and times marked as Prodicos marks them."""
    document = document_from_record({"id": "text", "text": text, "date": date})
    return temporal_xml(document.text, _language_of(text, language), document.date)


def acronyms(text: str, *, language: str | None = None) -> dict[str, str]:
    """The acronyms that a text defines, each with its first expansion."""
    document = document_from_record({"id": "text", "text": text})
    expansions: dict[str, str] = {}
    for found in find_acronyms(document.text, _language_of(text, language)):
        expansions.setdefault(text[found.short_start : found.short_end], text[found.long_start : found.long_end])
    return expansions


def analyze(question: str, *, language: str | None = None) -> Analysis:
    """A question's type, answer type, focus, entities, dates, strategy and queries."""
    check_question(question)
    return analyze_question(question, _language_of(question, language))


def read_documents(name: StrPath, data: bytes) -> list[Document]:
    """The documents in a file's bytes, ready for `Collection.add`. `name` gives the format and the id."""
    documents, size = [], 0
    for document in read_bytes(os.fspath(name), data):
        size += len(document.text) + _DOCUMENT_OVERHEAD
        if size > MAX_UNPACKED_BYTES:  # a small gzipped collection may hold far more than memory does
            raise too_large(f"{name}, once unpacked,", MAX_UNPACKED_BYTES)
        documents.append(document)
    return documents


def warm_up(reader: StrPath | None = None) -> None:
    """Load the model and the language data now, so that the first question is as quick as the others."""
    for code in CODES:
        ask("Quoth?", ["Quoth 2031."], reader=reader, language=code)


def _language_of(text: str, code: str | None) -> Language:
    return detect_language(text) if code is None else get_language(code)
