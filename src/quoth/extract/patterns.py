"""Answers that the wording around them gives away: definitions of the focus, reasons and names."""

import re
from collections.abc import Iterator

from quoth.extract.boundaries import snap
from quoth.extract.grammar import grammar_of
from quoth.extract.mention import Mention
from quoth.extract.spans import noun_phrases
from quoth.language.tokens import plain
from quoth.passages import Passage
from quoth.question.analysis import QuestionType
from quoth.results import SpanType
from quoth.retrieve.focus import find_focus
from quoth.retrieve.units import Region, positions_of

# The patterns' priorities, which are their mentions' scores.
_COPULA, _APPOSITION, _NAMING, _TITLE, _BARE_COPULA, _BRACKET = 1.0, 0.8, 0.7, 0.6, 0.5, 0.4
_PUNCTUATION = re.compile(r"[,;:.!?](?!\w)|[()\[\]—]| [-–]+ |$")
_MAX_WORDS = 14
_LOOK_BACK = 60  # characters


def definitions(passage: Passage, focus: str) -> list[Mention]:
    """What the passage says that the focus is. Scores, up to 1, are the patterns' priorities.

    Best first: `FOCUS is GN`; `FOCUS, GN,`; `GN called FOCUS`; `GN FOCUS`; `FOCUS (GN)`.
    """
    text, grammar = plain(passage.text), grammar_of(passage.language)
    following = (
        (grammar.copula_and_article, _COPULA),
        (grammar.copula, _BARE_COPULA),  # with no article, a verb may follow: "was born in Bath"
        (grammar.apposition, _APPOSITION),
        (grammar.bracket, _BRACKET),
    )
    mentions: list[Mention] = []
    for place in find_focus(passage, focus):
        start, end = passage.tokens[place[0]].start, passage.tokens[place[-1]].end
        for pattern, priority in following:
            if found := pattern.match(text, end):
                mentions += _phrase_from(passage, found.end(), priority)
                break
        mentions += _phrase_before(passage, text, start)
    return sorted(mentions, key=lambda mention: -mention.score)


def cued(region: Region, kind: QuestionType) -> list[Mention]:
    """The phrases that follow a cue to this type of question, as a reason follows "because"."""
    passage, start, end = region[:3]
    cue = grammar_of(passage.language).cues.get(kind)
    found = cue.finditer(plain(passage.text), start, end) if cue else ()
    is_clause = kind is QuestionType.POURQUOI
    return [mention for each in found for mention in _phrase_from(passage, each.end(), _COPULA, is_clause)]


def _phrase_from(passage: Passage, start: int, score: float, is_clause: bool = False) -> Iterator[Mention]:
    """The phrase that starts here. It runs to a punctuation mark or, unless it is a clause, to the next clause."""
    text, openers = passage.text, grammar_of(passage.language).clause_openers
    stop = _PUNCTUATION.search(text, start, max(passage.sentences[passage.sentence_at(start)][1], start))
    end = start
    for position in positions_of(passage, start, stop.start() if stop else start)[:_MAX_WORDS]:
        token = passage.tokens[position]
        if not is_clause and text[token.start : token.end] in openers:
            break
        if token.term:
            end = token.end
    start, end = snap(text, start, end)
    if start < end:
        yield Mention(passage, start, end, score)


def _phrase_before(passage: Passage, text: str, focus: int) -> Iterator[Mention]:
    """The phrase that introduces the focus. A bare one must have an article or name a role, or verbs would pass."""
    grammar = grammar_of(passage.language)
    earliest = max(passage.sentences[passage.sentence_at(focus)][0], focus - _LOOK_BACK)
    naming = grammar.naming.search(text, earliest, focus)
    end = naming.start() if naming else focus - 1
    for phrase in noun_phrases(passage, earliest, end):
        if phrase.end == end and text[end] in " ,":
            article = grammar.article.search(text, earliest, phrase.start)
            is_role = any(SpanType.ROLE in span.types and phrase.start < span.end <= end for span in passage.spans)
            if naming or article or is_role:
                start = article.start() if article else phrase.start
                yield Mention(passage, start, end, _NAMING if naming else _TITLE)
