"""A mention: one place where a document may state the answer."""

import re
from dataclasses import dataclass
from functools import cached_property

from quoth.language.tokens import WORD, fold
from quoth.passages import Passage
from quoth.results import Evidence
from quoth.spans import Span

_SIGNS = re.compile(r"[+#]+|(?<!\w)[-−](?=\d)")  # they tell C++ from C, and -5 from 5


@dataclass(frozen=True)
class Mention:
    """`start` and `end` count from the start of the passage. `score` is in its system's own units."""

    passage: Passage
    start: int
    end: int
    score: float = 0.0

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Its words, folded, less any stop words at either end."""
        language, words = self.passage.language, WORD.findall(self.text)
        content = [number for number, word in enumerate(words) if language.term(word)] or [0, len(words)]
        return tuple(map(fold, words[content[0] : content[-1] + 1]))

    @cached_property
    def span(self) -> Span | None:
        """The annotation that it amounts to: it may have more words around it, but only stop words."""
        text, terms = self.passage.text, self.passage.language.terms
        for span in self.passage.spans:
            if self.start <= span.start and span.end <= self.end:
                is_whole = not terms(f"{text[self.start : span.start]} {text[span.end : self.end]}")
                return span if is_whole else None
        return None

    @cached_property
    def key(self) -> str:
        """Equal for mentions of one answer: those with the same value, or else the same words."""
        if self.span and self.span.value is not None:
            return repr(self.span.value)
        return " ".join([*self.words, *_SIGNS.findall(self.text)]) or self.text

    def overlaps(self, other: "Mention") -> bool:
        return self.passage.place == other.passage.place and self.start < other.end and other.start < self.end

    def evidence(self) -> Evidence:
        return self.passage.evidence(self.start, self.end)
