"""Cut a text into the parts that can be compared: values, names and words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from quoth.annotators import outermost
from quoth.annotators.name_lists import NameLists
from quoth.language import Language
from quoth.language.cues import Stretch, listed_stems, overlap
from quoth.language.tokens import WORD
from quoth.passages import Passage
from quoth.results import SpanType, Value
from quoth.validation.values import Amount, Meaning, When, meanings

PLACES = frozenset({SpanType.PLACE, SpanType.COUNTRY, SpanType.STATE, SpanType.CITY})
NAMES = PLACES | {SpanType.PERSON, SpanType.ORG, SpanType.NAME}
name_lists = cache(NameLists)
# An option, a version, or a path, an address or an identifier: one wrong character makes it another.
_LITERAL = re.compile(
    r"(?<![\w/.@+-])(?:--[a-z][\w-]*|-[A-Za-z]{1,2}|v?\d+(?:\.\d+){2,}"
    r"|[\w.+-]+@[\w.-]+|/[\w.-]+/[\w./-]*|(?=\w*_\w)\w+|\.[A-Za-z]\w+|[A-Za-z][\w-]+\.[a-z]{2,4})(?<!\.)(?![\w-])"
)


@dataclass(frozen=True, eq=False)
class Part:
    """A value (a range has two meanings), a name, a literal such as a path, or one word that is none of these."""

    start: int
    end: int
    text: str
    type: SpanType | None = None
    value: Value = None
    meanings: tuple[Meaning, ...] = ()
    is_literal: bool = False

    @property
    def stretch(self) -> Stretch:
        return self.start, self.end

    @property
    def is_name(self) -> bool:
        return self.type in NAMES

    @property
    def is_fact(self) -> bool:
        return self.is_name or self.is_literal or bool(self.meanings)

    @property
    def is_negative(self) -> bool:
        return any(isinstance(meaning, Amount) and meaning.number < 0 for meaning in self.meanings)

    @property
    def kind(self) -> str:
        """Parts of one kind can be answers to the same question."""
        if self.meanings:
            meaning = self.meanings[0]
            return "date" if isinstance(meaning, When) else f"amount of {meaning.unit}"
        return "name" if self.is_name else "literal" if self.is_literal else "word"

    def is_like(self, other: "Part") -> bool:
        """Of one kind, or a bare number that borrows the other's unit, as in "330 or 169 metres"."""
        is_bare = SpanType.NUMBER in (self.type, other.type) and bool(self.meanings and other.meanings)
        return is_bare or self.kind == other.kind


def distinct(parts: Iterable[Part]) -> list[Part]:
    """The first of each wording. Checks compare parts in pairs, and a repeated one would only repeat the work."""
    firsts: dict[str, Part] = {}
    return [part for part in parts if firsts.setdefault(part.text, part) is part]


def cut_parts(passage: Passage, text: str) -> list[Part]:
    """`text` is the passage's, with plain spaces and quotation marks."""
    spans = outermost([span for span in passage.spans if span.value or span.types[0] in NAMES])
    tagged = [
        Part(start, end, text[start:end], types[0], value, tuple(meanings(value))) for start, end, types, value in spans
    ]
    facts = [part for fact in tagged if fact.is_fact for part in _untangled(fact, text, passage.language)]
    literals = [Part(*found.span(), found[0], is_literal=True) for found in _LITERAL.finditer(text)]
    literals = [one for one in literals if not any(fact.meanings and _holds(fact, one) for fact in facts)]
    facts = literals + [fact for fact in facts if not any(overlap(fact.stretch, one.stretch) for one in literals)]
    taken = {offset for fact in facts for offset in range(fact.start, fact.end)}
    words = [
        Part(start, end, text[start:end], SpanType.NAME if _is_stray_name(start, end, text, passage) else None)
        for start, end, term in passage.tokens
        if term and start not in taken
    ]
    return sorted(facts + words, key=lambda part: part.start)


def _holds(outer: Part, inner: Part) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _untangled(fact: Part, text: str, language: Language) -> list[Part]:
    """The two people of "Is Ann Lee Tom Ford's boss?", whom only a question sets side by side."""
    words = list(WORD.finditer(text, *fact.stretch))
    is_owner = fact.type == SpanType.PERSON and text.startswith("'s", fact.end)
    if not (is_owner and len(words) == 4 and name_lists(language).is_given_name(words[2][0])):
        return [fact]
    halves = (fact.start, words[1].end()), (words[2].start(), fact.end)
    return [Part(start, end, text[start:end], fact.type) for start, end in halves]


def _is_stray_name(start: int, end: int, text: str, passage: Passage) -> bool:
    """A weekday, or a capitalised word that the tagger passed over if its place does not explain the capital."""
    word, language = text[start:end], passage.language
    if language.term(word) in listed_stems(language, "weekdays"):
        return True
    if len(word) < 3 or not word.istitle() or any(span.start <= start < span.end for span in passage.spans):
        return False
    if language.stem(word) in listed_stems(language, "name_extras"):
        return False
    opens_sentence = start == passage.sentences[passage.sentence_at(start)][0]
    is_inner = text[max(start - 2, 0) : start].rstrip(' "“«').islower() and not opens_sentence
    return is_inner or not name_lists(language).needs_no_capital(word)
