"""Roles ("doctor", "prime minister") and methods ("by rubbing two sticks")."""

import re
from functools import cache

from quoth.annotators.words import CAPITAL, Vocabulary, lexicon, new_span, word_before
from quoth.language import Language
from quoth.language.tokens import fold
from quoth.results import SpanType
from quoth.spans import Span

_MAX_METHOD_WORDS = 8
_ROLE = (SpanType.ROLE,)


@cache
def role_words(language: Language) -> frozenset[str]:
    roles = language.table("phrases")["roles"]
    own = roles["words"].split()
    listed = frozenset([*lexicon(language, "roles"), *own, *(f"{word}s" for word in own)])
    return listed.difference(roles["not_words"].split())


class PhraseTagger:
    def __init__(self, language: Language) -> None:
        roles, methods = (language.table("phrases")[name] for name in ("roles", "methods"))
        self._roles = Vocabulary(role_words(language))
        self._modifiers = frozenset(roles["modifiers"].split())
        self._role_tail = re.compile(roles["tail"])
        self._method = re.compile(methods["opening"])
        self._not_means = frozenset(methods["not_verbs"].split())
        stops = "|".join(methods["ends_before"].split())
        self._complement = re.compile(
            rf"(?:[ '-](?!(?:{stops})\b|{CAPITAL})\w+(?:[.,][0-9]+)*){{0,{_MAX_METHOD_WORDS}}}"
        )
        self._stop_words = language.stop_words

    def roles(self, text: str) -> list[Span]:
        spans: list[Span] = []
        for start, end in self._roles.find(text):
            before = word_before(text, start)
            if before.lower() in self._modifiers:
                start = text.rindex(before, 0, start)
            if tail := self._role_tail.match(text, end):
                end = tail.end()
            if spans and start < spans[-1].end:
                previous = spans.pop()
                start, end = previous.start, max(end, previous.end)
            spans.append(new_span((start, end, _ROLE, None)))
        return spans

    def methods(self, text: str) -> list[Span]:
        """Each from its preposition to the end of its clause."""
        spans: list[Span] = []
        for opening in self._method.finditer(text):
            start = opening.start() - 1  # the pattern starts at the second letter, whatever the first's case
            if opening["verb"] in self._not_means or (spans and start < spans[-1].end):
                continue
            complement = self._complement.match(text, opening.end())
            words = re.split(r"(?=[ '])", complement[0] if complement else "")
            while words and fold(words[-1][1:]) in self._stop_words:
                words.pop()
            spans.append(Span(start, opening.end() + len("".join(words)), (SpanType.METHOD,)))
        return spans


phrase_tagger = cache(PhraseTagger)
