"""What a word can be, by a language's `question_words.toml` and the lists that it names."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from quoth.language import Language
from quoth.language.tokens import fold
from quoth.results import SpanType

_REMEMBERED_WORDS = 10_000


class Lexicon:
    def __init__(self, language: Language) -> None:
        table = language.table("question_words")

        def words(entry: str) -> list[str]:
            """An entry's words, and those of the `.txt` lists among them."""
            listed = fold(entry).split()
            files = [language.folder / name for name in listed if name.endswith(".txt")]
            return listed + [word for file in files for word in file.read_text(encoding="utf-8").split()]

        self.head_comes_last: bool = table["head_comes_last"]
        self.determiners = frozenset(words(table["determiners"]))
        self.auxiliaries = frozenset(words(table["auxiliaries"]))
        self.fillers = frozenset(words(table["fillers"]))
        self.boundaries = frozenset(words(table["boundaries"])) | self.auxiliaries | self.fillers
        self.modifiers = frozenset(words(table["modifiers"]))
        self.possessives = frozenset(words(table["possessives"]))
        self.conjunctions = frozenset(words(table["conjunctions"]))
        self.before_verbs = frozenset(words(table["before_verbs"]))
        self.singular_question_words = frozenset(words(table["singular_question_words"]))
        self.links = frozenset(words(table["links"]))
        self.labels = frozenset(words(table["labels"]))
        self.kinds = frozenset(words(table["kinds"]))
        self.numbers = {word: number for number, word in enumerate(words(table["numbers"]), 2)}
        self.numbers |= {str(number): number for number in self.numbers.values()}
        self.verbs = frozenset(words(table["verbs"]))
        self._irregular = frozenset(words(table["irregular_verbs"]))
        self._past = re.compile(table["past"])
        self._verb_endings: dict[str, list[str]] = table["verb_endings"]
        self._noun_endings: dict[str, list[str]] = table["noun_endings"]
        self._plural = re.compile(table["plural"])
        self._hyponyms: dict[str, SpanType | None] = {}
        for name, entry in table["hyponyms"].items():  # a later list wins
            self._hyponyms |= dict.fromkeys(words(entry), None if name == "none" else SpanType(name))
        self.is_verb = lru_cache(_REMEMBERED_WORDS)(self._is_verb)
        self.noun = lru_cache(_REMEMBERED_WORDS)(self._noun)

    def is_plural(self, noun: str) -> bool:
        return self._plural.fullmatch(noun) is not None

    def is_past(self, word: str) -> bool:
        return word in self._irregular or self._past.fullmatch(word) is not None

    def answer_type(self, noun: str) -> SpanType | None:
        """The type of a listed noun's instances, or None if they are not what any QA-Token marks."""
        return self._hyponyms[noun]

    def _noun(self, word: str) -> str | None:
        """The word as the hyponym lists spell it, if they hold it."""
        return next((form for form in _forms(word, self._noun_endings) if form in self._hyponyms), None)

    def _is_verb(self, word: str) -> bool:
        return self.is_past(word) or not self.verbs.isdisjoint(_forms(word, self._verb_endings))


def _forms(word: str, endings: dict[str, list[str]]) -> Iterator[str]:
    """The word, then each dictionary form that it might have."""
    yield word
    for ending, replacements in endings.items():
        if word.endswith(ending):
            yield from (word.removesuffix(ending) + replacement for replacement in replacements)


@cache
def get_lexicon(language: Language) -> Lexicon:
    return Lexicon(language)
