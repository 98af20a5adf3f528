"""A document made ready for any index: cut, annotated, analysed and packed. This is indexing's heavy part."""

import hashlib
import os
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

import orjson
import Stemmer

from quoth.compression import compress, decompress
from quoth.documents import Block, BlockKind, Document
from quoth.index.cutting import cut_passages
from quoth.index.filters import Facets, facets_of
from quoth.language import CODES
from quoth.passages import Origin
from quoth.results import SpanType

_PACKAGE = Path(__file__).parents[1]
_ANALYSER_MODULES = ("passages.py", "index/cutting.py", "index/filters.py", "index/prepared.py")
_ANALYSER_FOLDERS = ("language", "annotators", "annotators/time", *(f"language/{code}/lexicon" for code in CODES))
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


def prepare(document: Document, source: str = "") -> Prepared:
    passages = [
        PreparedPassage(p.start, p.pack(), " ".join(p.terms), " ".join(p.qa_tokens), p.language.code)
        for p in cut_passages(document)
    ]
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
