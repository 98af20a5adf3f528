"""Reasons not to give an answer however sure the reader is: it is known to read past these."""

import re

from quoth.extract.mention import Mention
from quoth.language.cues import OPEN_SIDE, blank, cue
from quoth.language.tokens import WORD, fold, plain, spaced
from quoth.question import Analysis
from quoth.results import SpanType
from quoth.retrieve.query import Query

_CLAUSE_MARK = re.compile(r"[,;:(—]")
_NEGATION_REACH = 2  # words
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")


def is_doubtful(answer: Mention, question: Analysis, query: Query) -> bool:
    is_off_topic = query.weights.keys().isdisjoint(answer.passage.terms)
    return (
        is_off_topic
        or _is_about_a_namesake(answer, question)
        or _is_about_another_year(answer, question, query)
        or _is_denied(answer, question, query)
    )


def are_namesakes(one: str, other: str) -> bool:
    """Whether two names differ by just one word. A short form, such as "Tim" for "Timothy", is the same word."""
    some, others = WORD.findall(fold(one)), WORD.findall(fold(other))
    if len(some) != len(others) or set(some).isdisjoint(others):
        return False
    return sum(not (a.startswith(b) or b.startswith(a)) for a, b in zip(some, others, strict=True)) == 1


def _is_about_a_namesake(answer: Mention, question: Analysis) -> bool:
    """The passage never names the question's "Osprey Air", but does name "Kestrel Air"."""
    passage, asked = answer.passage, spaced(question.question)
    absent = [name for name in question.entities if not set(passage.language.terms(name)).issubset(passage.terms)]
    spans = [span for span in passage.spans if absent and SpanType.NAME in span.types]
    named = [passage.text[start:end] for start, end, *_ in spans if end <= answer.start or answer.end <= start]
    return any(are_namesakes(name, other) and spaced(other) not in asked for name in absent for other in named)


def _is_about_another_year(answer: Mention, question: Analysis, query: Query) -> bool:
    """The question names one year, the passage never does, and the answer's sentence or heading names another."""
    asked, passage = _YEAR.findall(question.question), answer.passage
    if len(asked) != 1 or not question.dates or asked[0] in passage.terms or asked[0] in (passage.origin.date or ""):
        return False
    start, end = passage.sentences[passage.sentence_at(answer.start)]
    around = plain(f"{passage.text[start : answer.start]} {passage.text[answer.end : end]}")
    stated = _YEAR.findall(around) or _YEAR.findall(" ".join(passage.heading_terms))
    texts = (query.language, plain(question.question)), (passage.language, around)
    # "Since 2019" covers other years too.
    is_open = any(cue(language, end).search(text) for language, text in texts for end in OPEN_SIDE)
    return bool(stated) and not is_open and not min(stated) < asked[0] < max(stated)


def _is_denied(answer: Mention, question: Analysis, query: Query) -> bool:
    """The answer's own clause negates a word of the question: "Ann did not sign", for "Who signed?"."""
    passage, language = answer.passage, answer.passage.language
    start, end = passage.sentences[passage.sentence_at(answer.start)]
    negation, sentence = cue(language, "negation"), plain(passage.text[start:end])
    if not negation.search(sentence) or cue(query.language, "negation").search(plain(question.question)):
        return False
    first, last, asked = answer.start - start, answer.end - start, query.weights.keys()
    for found in negation.finditer(blank(sentence, cue(language, "false_negation"))):
        if found.end() <= first or last <= found.start():
            between = sentence[found.end() : first] + sentence[last : found.start()]
            governed = WORD.findall(sentence, found.end())[:_NEGATION_REACH]
            is_apart = _CLAUSE_MARK.search(between) or cue(language, "clause").search(between)
            if not is_apart and not asked.isdisjoint(map(language.term, governed)):
                return True
    return False
