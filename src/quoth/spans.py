"""What the annotators find, and passages carry."""

from typing import NamedTuple

from quoth.results import SpanType, Value


class Span(NamedTuple):
    """An annotated stretch of text with all its types, the most specific first."""

    start: int
    end: int
    types: tuple[SpanType, ...]
    value: Value = None
