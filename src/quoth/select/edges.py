"""Move the edges of the reader's span to fit what the question asks for."""

from quoth.annotators import find_times
from quoth.extract.mention import Mention
from quoth.language.tokens import plain
from quoth.question import Analysis, Strategy
from quoth.results import SpanType


def fitted_edges(mention: Mention, question: Analysis) -> tuple[int, int]:
    return _with_hour(mention, question) or _bare_figure(mention, question) or (mention.start, mention.end)


def _bare_figure(mention: Mention, question: Analysis) -> tuple[int, int] | None:
    """The figure asked for, if all that follows it repeats the question: "300 m", not "300 m tall"."""
    if question.strategy is not Strategy.NUMERICAL:
        return None
    passage = mention.passage
    for span in passage.spans:
        if span.start == mention.start and span.end < mention.end and span.value:
            rest = passage.language.terms(passage.text[span.end : mention.end])
            if rest and set(rest).issubset(passage.language.terms(question.question)):
                return span.start, span.end
    return None


def _with_hour(mention: Mention, question: Analysis) -> tuple[int, int] | None:
    """The whole of "tomorrow at noon", if a time is asked for and the mention has only the day."""
    if question.answer_type is not SpanType.TIME:
        return None
    passage = mention.passage
    for span in passage.spans:
        if SpanType.TIME in span.types and span.start <= mention.start and mention.end <= span.end:
            own = find_times(plain(mention.text), passage.language)
            return None if any(SpanType.TIME in part.types for part in own) else (span.start, span.end)
    return None
