"""A passage: the unit that is stored, searched and quoted. It carries all that an answer needs."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from operator import itemgetter
from typing import Generic, NamedTuple, Self, TypeVar

import orjson

from quoth.annotators import find_spans, find_spans_in_all
from quoth.compression import compress, decompress
from quoth.documents import BlockKind
from quoth.language import Language, get_language
from quoth.language.tokens import Token
from quoth.results import Evidence, SpanType
from quoth.spans import Span


class Origin(NamedTuple):
    """The document that a passage comes from."""

    doc: str
    title: str = ""
    date: str | None = None


_MAX_TITLE = 300  # characters that count as terms, since every passage repeats them
_TYPE_OF_CODE = {chr(ord("a") + number): kind for number, kind in enumerate(SpanType)}
_CODE_OF_TYPE = {kind: code for code, kind in _TYPE_OF_CODE.items()}
_KINDS = {kind.value: kind for kind in BlockKind}
_START, _TYPES = itemgetter(0), itemgetter(2)


@cache
def _types(codes: str) -> tuple[SpanType, ...]:
    return tuple(_TYPE_OF_CODE[code] for code in codes)


@cache
def _codes(types: tuple[SpanType, ...]) -> str:
    return "".join(_CODE_OF_TYPE[kind] for kind in types)


@lru_cache(4096)
def _qa_tokens(codes: frozenset[str]) -> list[str]:
    return sorted({_TYPE_OF_CODE[code].token for code in codes})


def _pack_spans(spans: list[Span]) -> bytes:
    """Spans as a passage keeps them. Gaps and lengths are small numbers, which compress well."""
    rows, previous = [], 0
    for start, end, types, value in spans:
        row = (start - previous, end - start, _codes(types))
        rows.append(row if value is None else (*row, value))
        previous = start
    return orjson.dumps(rows)


Derived = TypeVar("Derived")


class _derived(Generic[Derived]):
    """`functools.cached_property` without its lock, which before Python 3.12 all instances share."""

    def __init__(self, derive: Callable[["Passage"], Derived]) -> None:
        self._derive, self.__doc__ = derive, derive.__doc__

    def __get__(self, passage: "Passage", _owner: type) -> Derived:
        value = passage.__dict__[self._derive.__name__] = self._derive(passage)
        return value


@dataclass(frozen=True, eq=False)
class Passage:
    """A paragraph or so. A document's passages, end to end, are its text.

    `start` counts from the start of the document; every other offset, from the start of the passage.
    `section` holds the headings above it, outermost first, then the lead-in of a list that it continues.
    `pages` pairs an offset with the number of the page that starts there.
    """

    origin: Origin
    start: int
    text: str
    language: Language
    kind: BlockKind
    section: list[str]
    sentences: list[tuple[int, int]]
    pages: list[tuple[int, int]]
    packed_spans: bytes | None = field(default=None, repr=False)

    @property
    def place(self) -> tuple[str, int]:
        """Identifies the passage, and breaks ties the same way in every index."""
        return self.origin.doc, self.start

    @_derived
    def spans(self) -> list[Span]:
        """The annotations, in order of their start: as stored, or else made now."""
        if self.packed_spans is None:
            return find_spans(self.text, self.language, self.origin.date)
        spans, start = [], 0
        for row in orjson.loads(self.packed_spans):
            start += row[0]
            spans.append(tuple.__new__(Span, (start, start + row[1], _types(row[2]), row[3] if len(row) > 3 else None)))
        return spans

    @_derived
    def tokens(self) -> list[Token]:
        """Every word with its place, stop words included."""
        return self.language.tokens(self.text)

    @_derived
    def sentence_terms(self) -> list[list[str]]:
        return [line.split() for line in self._sentence_lines]

    @_derived
    def heading_terms(self) -> list[str]:
        return self.language.terms(self._heading)

    @_derived
    def terms(self) -> list[str]:
        """What the passage is found by: its headings' terms, then its own."""
        terms = self.heading_terms.copy()
        for sentence in self.sentence_terms:
            terms += sentence
        return terms

    @property
    def term_line(self) -> str:
        """`terms` with a space between them."""
        return " ".join(filter(None, [self.language.term_line(self._heading), *self._sentence_lines]))

    @_derived
    def _sentence_lines(self) -> list[str]:
        """Each sentence's terms, with a space between them: as stored, or else made now."""
        return [self.language.term_line(self.text[start:end]) for start, end in self.sentences]

    @property
    def _heading(self) -> str:
        return " ".join([self.origin.title[:_MAX_TITLE], *self.section])

    @property
    def qa_tokens(self) -> list[str]:
        """The QA-Tokens that it is found by, each once."""
        return _qa_tokens(frozenset("".join(map(_codes, map(_TYPES, self.spans))))).copy()

    def sentence_at(self, offset: int) -> int:
        return max(bisect_right(self.sentences, offset, key=_START) - 1, 0)

    def evidence(self, start: int, end: int) -> Evidence:
        """Cite `text[start:end]`, quoting the whole sentences that it touches."""
        quote_start = min(self.sentences[self.sentence_at(start)][0], start)
        quote_end = max(self.sentences[self.sentence_at(end - 1)][1], end)
        return Evidence(
            doc=self.origin.doc,
            title=self.origin.title,
            page=next((page for offset, page in reversed(self.pages) if offset <= start), None),
            start=self.start + start,
            end=self.start + end,
            quote=self.text[quote_start:quote_end],
            quote_start=self.start + quote_start,
            section=" > ".join(self.section),
        )

    def pack(self, with_terms: bool) -> bytes:
        """Two lines of derived data, then the text, compressed."""
        terms = self._sentence_lines if with_terms else []
        layout = orjson.dumps([self.language.code, self.kind, self.section, self.sentences, self.pages, *terms])
        return compress(b"\n".join([layout, _pack_spans(self.spans), self.text.encode()]))

    @classmethod
    def unpack(cls, origin: Origin, start: int, packed: bytes) -> Self:
        layout, spans, text = _parts(packed)
        code, kind, section, sentences, pages, *terms = orjson.loads(layout)
        sentences, pages = list(map(tuple, sentences)), list(map(tuple, pages))
        language = get_language(code)
        passage = cls(origin, start, text.decode(), language, _KINDS[kind], section, sentences, pages, spans)
        if terms:
            passage.__dict__["_sentence_lines"] = terms
        return passage


def annotate_all(passages: Sequence[Passage]) -> None:
    """Make the `spans` of many passages at once, which is faster than one by one."""
    texts, languages = [passage.text for passage in passages], [passage.language for passage in passages]
    found = find_spans_in_all(texts, languages, [passage.origin.date for passage in passages])
    for passage, spans in zip(passages, found, strict=True):
        passage.__dict__["spans"] = spans


def unpack_text(packed: bytes) -> str:
    """A packed passage's text, which can be read whichever analyser derived the rest."""
    return _parts(packed)[2].decode()


def _parts(packed: bytes) -> list[bytes]:
    return decompress(packed).split(b"\n", 2)
