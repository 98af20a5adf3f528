"""The type and value of an answer, whose edges need not be an annotation's."""

from quoth.annotators import find_times, outermost, parse_number
from quoth.annotators.names import name_tagger
from quoth.annotators.time import date_parts
from quoth.extract.grammar import grammar_of
from quoth.extract.mention import Mention
from quoth.language.tokens import plain
from quoth.results import SpanType, Value
from quoth.spans import Span


def span_of(mention: Mention) -> Span | None:
    """The annotation that a mention is, holds or is part of. Only its types and value are the mention's."""
    if span := mention.span or _qualified(mention):
        return span
    around = [s for s in mention.passage.spans if s.value and s.start <= mention.start and mention.end <= s.end]
    if not around:
        return None
    whole = around[-1]  # the innermost
    return _number_of(whole, mention) if _is_quantity(whole.value) else _time_of(whole, mention)


def _qualified(mention: Mention) -> Span | None:
    """The annotation in "about $900 per month", "between 5 and 8 euros" or "Dr. Quill", but not in "before 1990"."""
    text, language = mention.passage.text, mention.passage.language
    for span in outermost([s for s in mention.passage.spans if mention.start <= s.start and s.end <= mention.end]):
        before, after = text[mention.start : span.start], text[span.end : mention.end]
        if span.value and grammar_of(language).qualifiers.issuperset(language.terms(f"{before} {after}")):
            return span
        if (
            SpanType.PERSON in span.types
            and not after
            and name_tagger(language).lists.titles.issuperset(before.split())
        ):
            return span
    return None


def _is_quantity(value: Value) -> bool:
    return isinstance(value, dict) and "unit" in value


def _number_of(quantity: Span, mention: Mention) -> Span | None:
    """The "12" of "12 km" is that length. The "3" of "3 million" is not the amount."""
    number, value = parse_number(plain(mention.text), mention.passage.language), quantity.value
    return quantity if number is not None and isinstance(value, dict) and value.get("number") == number else None


def _time_of(whole: Span, mention: Mention) -> Span | None:
    """The "tomorrow" or "noon" of "tomorrow at noon", or the "45" of "45 days"."""
    text, language = plain(mention.text), mention.passage.language
    if SpanType.DURATION in whole.types and (number := parse_number(text, language)) is not None:
        return Span(mention.start, mention.end, (SpanType.NUMBER,), {"number": number, "unit": None})
    part = next(iter(find_times(text, language)), None)
    if not part or language.terms(f"{text[: part.start]} {text[part.end :]}"):
        return None
    return part._replace(value=_completed(part.value, whole.value)) if SpanType.DATE in part.types else part


def _completed(part: Value, whole: Value) -> Value:
    """A relative or yearless date takes what it lacks from the date that it is part of."""
    if not (isinstance(whole, str) and (known := date_parts(whole))):
        return part
    if part is None:
        return whole.partition("T")[0]
    if isinstance(part, str) and part.startswith("--") and known[0] is not None:
        return f"{known[0]:04}{part[1:]}"
    return part
