"""What tantivy is told about a passage. It knows passages by key only."""

from collections.abc import Iterator
from functools import lru_cache

import tantivy

from quoth.index.embedded.store import first_key
from quoth.index.prepared import Prepared
from quoth.results import SpanType

# tantivy's version with its index format (the type stubs do not export it), and the version of our schema.
ENGINE = f"{vars(tantivy)['__version__']}, schema 2"
EVERY = "*"  # a label on every passage
_BIT_OF_TOKEN = {kind.token: 1 << number for number, kind in enumerate(SpanType)}
_EXACT_LENGTHS = 24


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_unsigned_field("key", fast=True)
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    # QA-Tokens, metadata labels and the document's number: searched like words, but not part of the length.
    builder.add_text_field("labels", tokenizer_name="whitespace", index_option="basic")
    builder.add_unsigned_field("qa_bits", fast=True)
    builder.add_text_field("paths", tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("day", fast=True)
    return builder.build()


SCHEMA = _schema()


def entries(number: int, document: Prepared) -> Iterator[tantivy.Document]:
    labels = " ".join([EVERY, f"#{number}", *document.facets.labels])
    for passage in document.passages:
        entry = tantivy.Document()
        entry.add_unsigned("key", first_key(number) + passage.start)
        entry.add_text("terms", passage.terms)
        entry.add_text("labels", f"{labels} {passage.qa_tokens}")
        entry.add_unsigned("qa_bits", qa_bits(passage.qa_tokens))
        for path in document.facets.paths:
            entry.add_text("paths", path)
        if document.facets.day:
            entry.add_unsigned("day", document.facets.day)
        yield entry


@lru_cache(4096)
def qa_bits(tokens: str) -> int:
    """Of QA-Tokens with a space between them."""
    return sum({_BIT_OF_TOKEN.get(token, 0) for token in tokens.split()})


def stored_length(terms: int) -> int:
    """A passage's length as tantivy keeps it in a byte: past 24, to four significant bits."""
    excess = max(terms - _EXACT_LENGTHS, 0)
    return terms - excess % (1 << max(excess.bit_length() - 4, 0))
