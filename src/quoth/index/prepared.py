"""A document made ready for any index: cut, annotated, analysed and packed. This is indexing's heavy part."""

import gc
import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

import orjson

from quoth.compression import compress, decompress
from quoth.documents import Block, BlockKind, Document
from quoth.index.cutting import cut_passages
from quoth.index.facets import Facets, facets_of
from quoth.language.memo import memoised
from quoth.passages import Origin, annotate_all

_PASSAGES_A_STEP = 1000
# Stored terms spare a question the stemming of its passages, and cost a fifth of the text on disk. A small document
# goes without, since its id, source and digest already weigh as much.
_SMALL_DOCUMENT = 2000  # characters
_compress_structure = memoised(compress, 4096)  # one-line records of one length have the same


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


@contextmanager
def _without_sweeps() -> Iterator[None]:
    """Preparing makes millions of objects and no cycles, so the collector would only waste time on them."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_sweeps()
def prepare(documents: Sequence[tuple[Document, str]]) -> list[Prepared]:
    """Prepare (document, source) pairs.

    Each step runs over many passages before the next starts. That keeps its tables in the processor's
    cache, and takes a fifth less time than going passage by passage.
    """
    prepared: list[list[PreparedPassage]] = [[] for _ in documents]
    cut = ((number, passage) for number, (document, _) in enumerate(documents) for passage in cut_passages(document))
    while group := list(islice(cut, _PASSAGES_A_STEP)):
        term_lines = [passage.term_line for _, passage in group]
        annotate_all([passage for _, passage in group])
        for (number, passage), terms in zip(group, term_lines, strict=True):
            packed = passage.pack(with_terms=len(documents[number][0].text) > _SMALL_DOCUMENT)
            qa_tokens = " ".join(passage.qa_tokens)
            prepared[number].append(PreparedPassage(passage.start, packed, terms, qa_tokens, passage.language.code))
    return [_assemble(*pair, passages) for pair, passages in zip(documents, prepared, strict=True)]


def _assemble(document: Document, source: str, passages: list[PreparedPassage]) -> Prepared:
    unread_text = "" if passages else document.text
    return Prepared(
        Origin(document.id, document.title, document.date),
        source,
        digest(document, source),
        facets_of(document, source),
        _compress_structure(orjson.dumps([*_structure(document), unread_text])),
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
    return state.hexdigest()[:16]


def _structure(document: Document) -> list[object]:
    return [dict(document.meta), document.language, list(map(tuple, document.blocks)), document.pages]
