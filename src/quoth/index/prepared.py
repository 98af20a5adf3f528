"""A document made ready for any index: cut, annotated, analysed and packed. This is indexing's heavy part."""

import hashlib
import os
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import orjson
import Stemmer

from quoth.compression import compress, decompress
from quoth.documents import Block, BlockKind, Document
from quoth.index.cutting import cut_passages
from quoth.index.filters import Facets, facets_of
from quoth.language import CODES
from quoth.passages import Origin, annotate_all
from quoth.results import SpanType

_PASSAGES_A_STEP = 1000
_PACKAGE = Path(__file__).parents[1]
_ANALYSER_MODULES = (
    *("passages.py", "index/cutting.py", "index/filters.py", "index/prepared.py"),
    *("language/languages.py", "language/sentences.py", "language/tokens.py"),
)
_ANALYSER_FOLDERS = ("annotators", "annotators/time", *(f"language/{code}/lexicon" for code in CODES))
_ANALYSER_TABLES = ("names", "numbers", "phrases", "quantities", "time", "words")


class PreparedPassage(NamedTuple):
    start: int
    packed: bytes
    terms: str  # separated by spaces, as are the QA-Tokens
    qa_tokens: str
    language: str


class Prepared(NamedTuple):
    origin: Origin
    source: str  # the file that it came from; empty if it was added directly
    digest: str
    facets: Facets
    structure: bytes  # all of the document that neither its origin nor its passages hold
    passages: list[PreparedPassage]


def prepare(documents: Sequence[tuple[Document, str]]) -> list[Prepared]:
    """Prepare (document, source) pairs.

    Each step runs over many passages before the next starts. That keeps its tables in the processor's
    cache, and takes a fifth less time than going passage by passage.
    """
    prepared: list[list[PreparedPassage]] = [[] for _ in documents]
    cut = ((own, p) for own, (document, _) in zip(prepared, documents, strict=True) for p in cut_passages(document))
    while group := list(islice(cut, _PASSAGES_A_STEP)):
        terms = [passage.term_line for _, passage in group]
        annotate_all([passage for _, passage in group])
        qa_tokens = [" ".join(passage.qa_tokens) for _, passage in group]
        for (own, passage), its_terms, its_tokens in zip(group, terms, qa_tokens, strict=True):
            own.append(PreparedPassage(passage.start, passage.pack(), its_terms, its_tokens, passage.language.code))
    return [_assemble(*pair, passages) for pair, passages in zip(documents, prepared, strict=True)]


def _assemble(document: Document, source: str, passages: list[PreparedPassage]) -> Prepared:
    unread_text = "" if passages else document.text
    return Prepared(
        Origin(document.id, document.title, document.date),
        source,
        digest(document, source),
        facets_of(document, source),
        compress(orjson.dumps([*_structure(document), unread_text])),
        passages,
    )


def restore(origin: Origin, structure: bytes, texts: list[str]) -> Document:
    """The document that was prepared, from its structure and its passages' texts."""
    meta, language, blocks, pages, unread_text = orjson.loads(decompress(structure))
    blocks = tuple(Block(start, end, BlockKind(kind), level) for start, end, kind, level in blocks)
    text = "".join(texts) or unread_text
    return Document(origin.doc, text, origin.title, origin.date, meta, language, blocks, tuple(pages))


def digest(document: Document, source: str) -> str:
    """Changes whenever indexing the document again would change anything."""
    about = orjson.dumps([source, document.title, document.date, *_structure(document)])
    state = hashlib.sha256(about)
    state.update(document.text.encode())
    return state.hexdigest()[:24]


@cache
def analyser_fingerprint() -> str:
    """Changes whenever the same text might give other passages, terms or annotations."""
    state = hashlib.sha256(f"{Stemmer.version()} {unicodedata.unidata_version} {' '.join(SpanType)}".encode())
    for path in analyser_files():
        state.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return state.hexdigest()[:16]


def analyser_files() -> list[Path]:
    """The code and data that passages, terms and annotations depend on."""
    files = [_PACKAGE / name for name in _ANALYSER_MODULES]
    files += [_PACKAGE / "language" / code / f"{table}.toml" for code in CODES for table in _ANALYSER_TABLES]
    for folder in _ANALYSER_FOLDERS:
        names = sorted(os.listdir(_PACKAGE / folder))  # noqa: PTH208 - globs would slow every start
        files += [_PACKAGE / folder / name for name in names if name.endswith((".py", ".txt"))]
    return files


def _structure(document: Document) -> list[object]:
    return [dict(document.meta), document.language, list(map(tuple, document.blocks)), document.pages]
