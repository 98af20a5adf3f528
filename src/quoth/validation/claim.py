"""What an answer claims: the parts that it adds to the question, and its core, which answers it."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from quoth.index.protocol import View
from quoth.language import detect_language
from quoth.language.cues import cue
from quoth.language.tokens import WORD, fold
from quoth.retrieve.windows import Window
from quoth.validation.markup import CODE, undressed
from quoth.validation.matching import find
from quoth.validation.parts import Part
from quoth.validation.prose import Prose
from quoth.validation.reading import Read, Selection

_READ_LENGTH = 400  # characters of a long answer in which its point is looked for
_SHORT_PHRASE = 3  # words
_CORE_SHARE = 0.35  # of the likeliest part's odds


@dataclass(frozen=True)
class Claim:
    question: Prose
    answer: Prose
    code: tuple[str, ...] = ()  # what the answer sets in backticks

    @classmethod
    def of(cls, question: Prose, answer: str, view: View) -> Self:
        language = detect_language(answer, question.language.code, lead=1)
        return cls(
            question, Prose.of(undressed(answer, question, language, view), language), tuple(CODE.findall(answer))
        )

    @cached_property
    def added(self) -> list[Part]:
        """The parts that the question does not already hold, or that pick one of its alternatives."""
        answer = self.answer
        said = [part for part in answer.parts if not answer.negations_in(part.stretch)]
        added = [part for part in said if self._is_new(part)]
        if not added and len(said) == 1 and said[0].is_name and fold(said[0].text) not in fold(self.question.text):
            return said  # a name made of the question's words, or their acronym
        meant = [part for part in added if part.meanings or not answer.is_listed(part, "filler")]
        return meant or (added if len(said) == 1 else [])

    @cached_property
    def affirmed(self) -> list[Part]:
        """The added parts, less those that are only set aside: "Austen, not Dickens"."""
        plain_parts = [part for part in self.added if not self.is_denied(part)]
        return plain_parts if any(part.is_fact for part in plain_parts) else self.added

    @property
    def refuses(self) -> bool:
        """Whether it opens with a refusal, or holds one and no name or value."""
        found = cue(self.answer.language, "refusal").search(self.answer.text)
        if found is None or cue(self.question.language, "refusal").search(self.question.text):
            return False
        _, end = self.answer.clause(found.start())
        return not any(part.is_fact and not found.start() <= part.start < end for part in self.added)

    @property
    def is_bare(self) -> bool:
        """Whether it is only a yes or a no."""
        text = self.answer.text.strip(" .!")
        return any(cue(self.answer.language, name).fullmatch(text) for name in ("yes", "no"))

    @property
    def selection(self) -> Selection | None:
        """What the reader must read to tell the core from the rest, if there is any doubt."""
        parts = self.affirmed
        is_phrase = len(self.answer.parts) <= _SHORT_PHRASE and not any(part.is_fact for part in parts)
        if len(parts) < 2 or is_phrase:
            return None
        passage = self.answer.passage
        first = passage.sentence_at(parts[0].start)
        fitting = bisect_right(passage.sentences, passage.sentences[first][0] + _READ_LENGTH, key=lambda s: s[1])
        return Selection(self.answer, Window(passage, range(first, max(fitting, first + 1)), 1.0))

    def core(self, reading: Read) -> list[Part]:
        """The parts that answer the question: "Jane Austen" in "Jane Austen wrote it in 1815"."""
        odds = [reading.odds_of(part.stretch) for part in self.affirmed]
        return [part for part, own in zip(self.affirmed, odds, strict=True) if own >= _CORE_SHARE * max(odds)]

    def picks_an_offer(self, parts: list[Part]) -> bool:
        """Whether the parts are one side of the question's own "or"."""
        return bool(self._offers) and any(find(part, self.answer, self.question) for part in parts)

    def is_denied(self, part: Part) -> bool:
        """Whether a negation governs the part: one in its clause, or a bare "No" after it."""
        answer = self.answer
        clause = answer.clause(part.start)
        following = answer.clause(clause[1]) if clause[1] < len(answer.text) else clause
        is_retracted = answer.negations_in(following) and all(
            answer.negations_in(other.stretch) for other in answer.within(following)
        )
        return bool(is_retracted) or any(
            start < part.start or not self._sets_aside(end) for start, end in answer.negations_in(clause)
        )

    def _sets_aside(self, offset: int) -> bool:
        """Whether the negation that ends here is about the name or value after it alone: "Austen and not Dickens"."""
        rest = self.answer.within((offset, self.answer.clause(offset - 1)[1]))
        return bool(rest) and rest[0].is_fact and rest[0] in self.added

    def _is_new(self, part: Part) -> bool:
        places = find(part, self.answer, self.question)
        given = [WORD.findall(self.question.text, *place) for place in places[:1]]
        if part.is_name and given and len(WORD.findall(part.text)) > len(given[0]):
            return True  # the question gave only the surname, and the rest may be what it asks for
        return not places or any(not self._offers.isdisjoint(self.question.within(place)) for place in places)

    @cached_property
    def _offers(self) -> set[Part]:
        """The parts on either side of the question's "or"."""
        question, offers = self.question, set()
        for word in cue(question.language, "or").finditer(question.text):
            offers.update(_leading(reversed(question.within((0, word.start()))), question))
            offers.update(_leading(question.within((word.end(), len(question.text))), question))
        return offers


def _leading(parts: Iterable[Part], prose: Prose) -> list[Part]:
    """The first part, and those that only a space or a comma parts from it."""
    run: list[Part] = []
    for part in parts:
        if run and prose.text[min(run[-1].end, part.end) : max(run[-1].start, part.start)].strip(' ,"'):
            break
        if run and run[0].is_fact != part.is_fact:
            break
        run.append(part)
    return run
