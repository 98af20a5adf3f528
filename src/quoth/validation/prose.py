"""A question, an answer or a passage, with its parts, clauses and negations."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache, cached_property, lru_cache, wraps
from typing import Any, Self, TypeVar, cast

from quoth.documents import BlockKind
from quoth.language import Language
from quoth.language.cues import Stretch, blank, cue, listed_stems
from quoth.language.sentences import split_sentences
from quoth.language.tokens import WORD, Token, fold, plain
from quoth.passages import Origin, Passage
from quoth.question.lexicon import get_lexicon
from quoth.results import SpanType
from quoth.validation.parts import Part, cut_parts, name_lists
from quoth.validation.senses import Wording, find_wordings

_PAUSE = re.compile(r"[;()\[\]—]|[,:](?!\d)|\s[-–]\s")
_LINE = re.compile(r"[^\n]+")
BOUNDS = ("at_least", "at_most", "about", "above", "below")  # "no more than" before "more than"
_BOUND_REACH, _ARTICLE_REACH = 30, 8  # characters
_REMEMBERED_WORDS = 20_000
_Function = TypeVar("_Function", bound=Callable[..., Any])


def remembered(function: _Function) -> _Function:
    """Cache a function's results on its first argument, a `Prose`, so that they go when it does."""

    @wraps(function)
    def remembering(text: "Prose", *arguments: object) -> object:
        if (key := (function, *arguments)) not in text.memory:
            text.memory[key] = function(text, *arguments)
        return text.memory[key]

    return cast(_Function, remembering)


@cache
def _stemmer(language: Language) -> Callable[[str], str]:
    return lru_cache(_REMEMBERED_WORDS)(language.stem)


class Prose:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.language = passage.language
        self.text = plain(passage.text)
        self.memory: dict[object, Any] = {}

    @classmethod
    def of(cls, text: str, language: Language) -> Self:
        """A text that is in no document. Each line starts a sentence, as in a list."""
        sentences = [found for line in _LINE.finditer(text) for found in split_sentences(text, language, *line.span())]
        return cls(Passage(Origin(""), 0, text, language, BlockKind.PARAGRAPH, [], sentences or [(0, 0)], []))

    @cached_property
    def words(self) -> list[Token]:
        """Every word with its stem, which a stop word has too."""
        stem = _stemmer(self.language)
        return [Token(*word.span(), stem(word[0])) for word in WORD.finditer(self.text)]

    @cached_property
    def _stems(self) -> set[str]:
        """Those that the text may hold, known without cutting it into words."""
        return {*self.passage.terms, *map(_stemmer(self.language), self.language.stop_words)}

    @cached_property
    def parts(self) -> list[Part]:
        return cut_parts(self.passage, self.text)

    @cached_property
    def heading(self) -> "Prose":
        """The document's title and the headings above the passage."""
        return Prose.of("\n".join([self.passage.origin.title, *self.passage.section]), self.language)

    @property
    def whole(self) -> Stretch:
        return 0, len(self.text)

    def is_beside(self, other: "Prose") -> bool:
        """Whether it is in the other's document, or is its heading."""
        return self is other.heading or self.passage.origin.doc == other.passage.origin.doc

    def stems(self, words: str) -> tuple[str, ...]:
        return tuple(map(_stemmer(self.language), WORD.findall(words)))

    def find_words(self, words: str) -> list[Stretch]:
        return self.find_stems(self.stems(words))

    @remembered
    def find_stems(self, stems: tuple[str, ...]) -> list[Stretch]:
        """Where these words stand in a row."""
        if not self._stems.issuperset(stems):
            return []
        words, size = self.words, len(stems)
        runs = [words[number : number + size] for number, word in enumerate(words) if stems and word.term == stems[0]]
        return [(run[0].start, run[-1].end) for run in runs if [word.term for word in run] == list(stems)]

    def is_listed(self, part: Part, name: str) -> bool:
        """Whether a part is in one of the word lists of `validation.toml`."""
        return _stemmer(self.language)(part.text) in listed_stems(self.language, name)

    @remembered
    def claimed(self, stretch: Stretch) -> list[Part]:
        """The parts of a stretch, less its negations and the words that claim nothing."""
        parts = [part for part in self.within(stretch) if not self.negations_in(part.stretch)]
        return [part for part in parts if part.is_fact or not self.is_listed(part, "filler")]

    def is_proper(self, part: Part) -> bool:
        """A value or a true name, unlike a contract's "Seller" or a table's "Salary"."""
        return part.is_fact and not (part.type == SpanType.NAME and name_lists(self.language).is_common(part.text))

    def is_function_word(self, part: Part) -> bool:
        lexicon, word = get_lexicon(self.language), fold(part.text)
        return not part.is_fact and (word in lexicon.boundaries or word in lexicon.modifiers)

    def is_light(self, part: Part) -> bool:
        """Whether a part names no thing or quality: it is idle, a preposition or the like, or may be a verb."""
        if part.is_fact:
            return False
        if self.is_function_word(part) or self.is_listed(part, "idle") or self.is_listed(part, "filler"):
            return True
        if cue(self.language, "before_noun").fullmatch(self._word_before(part)):
            return False
        ends_phrase = self.language.term(self._word_before(part)) and not self.following(part)  # "higher wages."
        is_verb = not ends_phrase and get_lexicon(self.language).is_verb(fold(part.text))
        return is_verb or bool(cue(self.language, "verb_form").fullmatch(part.text))

    def has_amount(self, stretch: Stretch) -> bool:
        return any(part.meanings and part.kind != "date" for part in self.within(stretch))

    def following(self, part: Part) -> list[Part]:
        """The parts after one, to the end of its statement."""
        return self.within((part.end, self.statement(part.end - 1)[1]))

    def has_article(self, part: Part) -> bool:
        return self._word_before(part).lower() in self.language.articles

    def _word_before(self, part: Part) -> str:
        return "".join(WORD.findall(self.text, max(part.start - _ARTICLE_REACH, 0), part.start)[-1:])

    def joins(self, left: Part, right: Part, name: str) -> bool:
        """Whether the words between two parts of one clause are just those of a cue."""
        if self.clause(left.end - 1) != self.clause(right.start):
            return False
        return bool(cue(self.language, name).fullmatch(" ".join(WORD.findall(self.text, left.end, right.start))))

    def within(self, stretch: Stretch) -> list[Part]:
        """The parts that overlap a stretch."""
        first = bisect_right(self.parts, stretch[0], key=lambda part: part.end)
        return self.parts[first : bisect_left(self.parts, stretch[1], key=lambda part: part.start)]

    def sentence(self, offset: int) -> Stretch:
        start, end = self.passage.sentences[self.passage.sentence_at(offset)]  # an index may give a list
        return start, end

    def clause(self, offset: int) -> Stretch:
        return self._piece(self._clause_starts, offset)

    def statement(self, offset: int) -> Stretch:
        """A clause or, if "and" joins two things that it says, one of them. A label stays with what it labels."""
        return self._piece(self._statement_starts, offset)

    def has_joint(self, one: Stretch, other: Stretch) -> bool:
        """Whether the later stretch lies well into another statement. Just after the "and", it may end a list."""
        (_, end), (start, _) = sorted((one, other))
        return any(end <= joint < start and self.within((joint, start)) for joint in self._joints)

    @cached_property
    def wordings(self) -> list[Wording]:
        return find_wordings(self.text, self.language)

    def wordings_in(self, stretch: Stretch) -> list[Wording]:
        first = bisect_right(self.wordings, stretch[0], key=lambda wording: wording.stretch[1])
        return self.wordings[first : bisect_left(self.wordings, stretch[1], key=lambda wording: wording.stretch[0])]

    @cached_property
    def negations(self) -> list[Stretch]:
        """The words that deny something. Those in a name, such as a song's, do not."""
        text = blank(self.text, cue(self.language, "false_negation"))
        found = [word.span() for word in cue(self.language, "negation").finditer(text)]
        return [word for word in found if not self._is_in_name(word)]

    def negations_in(self, stretch: Stretch) -> list[Stretch]:
        first = bisect_right(self.negations, stretch[0], key=lambda word: word[1])
        return self.negations[first : bisect_left(self.negations, stretch[1], key=lambda word: word[0])]

    def denies(self, stretch: Stretch) -> bool:
        """Whether it holds a negation, or a word such as "non-refundable"."""
        return bool(self.negations_in(stretch) or cue(self.language, "negative_prefix").search(self.text, *stretch))

    @remembered
    def bound(self, part: Part) -> str | None:
        """How the words before a value qualify it: "about", "above", "at_most"..."""
        start = max(part.start - _BOUND_REACH, 0)
        before = self.text[start : part.start].rstrip("$€£ '")
        for name in BOUNDS:
            for found in cue(self.language, name).finditer(self.text, start, part.end):
                rest = before[found.end() - start :]
                if not (self.language.terms(rest) or _PAUSE.search(rest)):
                    return name
        return "about" if before.endswith(("~", "≈")) else None

    @cached_property
    def _clause_starts(self) -> list[int]:
        patterns = _PAUSE, cue(self.language, "clause")
        marks = [found.start() for pattern in patterns for found in pattern.finditer(self.text)]
        cuts = {mark for mark in marks if not any(part.is_fact for part in self.within((mark, mark + 1)))}
        return sorted({0, *cuts, *(start for start, _ in self.passage.sentences)})

    @cached_property
    def _statement_starts(self) -> list[int]:
        starts = [start for start in self._clause_starts if not self.text.startswith(":", start)]
        return sorted({0, *self._joints, *starts})

    @cached_property
    def _joints(self) -> list[int]:
        """Each "and" with more than a word on either side, unlike that of a list."""
        words = [found.span() for found in cue(self.language, "joint").finditer(self.text)]
        words = [word for word in words if not any(part.is_fact for part in self.within(word))]
        marks = sorted({*self._clause_starts, *(start for start, _ in words)})
        return [
            start
            for start, end in words
            if len(self.claimed((self._piece(marks, max(start - 1, 0))[0], start))) > 1
            and len(self.claimed((end, self._piece(marks, start)[1]))) > 1
        ]

    def _piece(self, starts: list[int], offset: int) -> Stretch:
        number = bisect_right(starts, offset)
        return starts[number - 1], starts[number] if number < len(starts) else len(self.text)

    def _is_in_name(self, word: Stretch) -> bool:
        start, end = word
        is_titled = self.text[start:end].istitle() and WORD.search(self.text, self.clause(start)[0], start)
        return bool(is_titled) or any(part.is_name and " " in part.text for part in self.within(word))
