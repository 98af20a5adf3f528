"""The rules of a language's `question.toml`. Each is compiled when a question first needs it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, TypeVar

from quoth.language import Language
from quoth.question.analysis import QuestionType
from quoth.results import SpanType

AnyRule = TypeVar("AnyRule", bound="Rule")
_CLASS_NAME = re.compile(r"[A-Z]{2,}")


@dataclass
class Rule:
    """A pattern over a `Wording`'s line, with the questions that it must (`yes`) and must not (`no`) take."""

    classes: dict[str, str] = field(repr=False)
    pattern: str
    yes: list[str]
    no: list[str]
    cues: str = ""  # the rule is only tried on a question with one of these words
    needs_verb: bool = False  # and with a bare verb, which "will smith movies" lacks

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """Names in capitals stand for word classes, and a match ends where a word does."""
        pattern = _CLASS_NAME.sub(lambda name: f"(?:{self.classes[name[0]]})", self.pattern.replace("\n", ""))
        return re.compile(rf"(?:{pattern})(?:(?<!\S)|(?!\S))")

    @cached_property
    def cue_words(self) -> frozenset[str]:
        return frozenset(self.cues.split())


def cued(rules: Sequence[AnyRule], vocabulary: set[str]) -> list[AnyRule]:
    """The rules worth trying on a question with these words."""
    return [rule for rule in rules if not rule.cues or not rule.cue_words.isdisjoint(vocabulary)]


@dataclass
class Misspelling(Rule):
    """Matches up to a mistyped question word, inclusive."""

    word: str = ""  # the one that was meant


@dataclass
class Template(Rule):
    """A way of asking, matched at the question word. It consumes what it matches outside its named groups.

    The groups are `term` (to define), `name` (the same, if capitalised), `acronym` (to expand), `verb`,
    and `only_verb` (if the question has no other).
    """

    words: str = ""  # the question words that start it; none for a keyword query
    type: str = QuestionType.AUTRE
    types: str = ""  # the QA-Tokens asked for
    head: str = ""  # what the next noun names: the "answer", its "choices", or an "other" thing
    from_start: bool = False  # matched at the start of the question, for a question word that comes last

    @cached_property
    def answer_types(self) -> list[SpanType]:
        return [SpanType(name) for name in self.types.split()]


class Grammar:
    def __init__(self, language: Language) -> None:
        table = language.table("question")
        classes = {name: "|".join(words.split()) for name, words in table["classes"].items()}
        self.prepositions = frozenset(table["classes"]["PREP"].split())

        def rules(name: str) -> list[Rule]:
            rows: list[dict[str, Any]] = table[name]
            return [Rule(classes, **row) for row in rows]

        self.preambles = rules("preambles")
        self.openings = rules("openings")
        self.misspellings = [Misspelling(classes, **row) for row in table["misspellings"]]
        self.yes_no = rules("yes_no")
        self.alternatives = rules("alternatives")
        self.arithmetic = rules("arithmetic")
        self.negations = rules("negations")
        self.lists = rules("lists")
        self.templates: dict[str, list[Template]] = {}
        for template in (Template(classes, **row) for row in table["templates"]):
            for word in template.words.split() or [""]:
                self.templates.setdefault(word, []).append(template)


@cache
def get_grammar(language: Language) -> Grammar:
    return Grammar(language)
