"""A language's temporal rules, and where they match. docs/dates.md explains how a rule is written."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from quoth.annotators.numbers import ordinal_pattern, words_pattern
from quoth.annotators.time.phrases import PhraseFinder, shape, words_only
from quoth.language import Language
from quoth.language.memo import memoised
from quoth.language.tokens import fold

_REMEMBERED_SHAPES = 20_000
_REMEMBERED_WORDS = 50_000
_SPELLED = r"[A-Z]+([ -][A-Z]+){0,7}"  # rules that use it see number words in capitals
_PIECE = re.compile(r"\{([a-z_]+)\}")
_FIELD = re.compile(r"(?<!\?P)<([a-z_]+)>")
_NAMED_GROUP = re.compile(r"\(\?P<(\w+)>")
_BARE_GROUP = re.compile(r"(?<!\\)\((?!\?)")
_NOT_WORDS = re.compile(r"<[a-z_]+>|\{[a-z_]+\}|\\[a-z]|\[[^]]*\]")
_WORD = re.compile(r"([a-z]+)(\??)")


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    pattern: str
    needs: frozenset[str]
    before: str = ""
    after: str = ""
    unless: str = ""
    blocks: bool = False


class Match(NamedTuple):
    """A rule's match in a phrase. Its fields may lie in the context, outside `start` and `end`."""

    start: int
    end: int
    rule: Rule
    names: tuple[str, ...]
    places: tuple[slice, ...]
    written: dict[str, slice]  # the fields that lie inside


class _Compiled(NamedTuple):
    rule: Rule
    regex: re.Pattern[str]
    groups: tuple[str, ...]  # the name of each; a name may come twice
    sees_numbers: bool  # it takes number words in capitals


class Grammar:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.data = data = language.table("time")
        self.rules = [_rule(name, entry) for name, entry in data["rules"].items()]
        self.meanings: dict[str, dict[str, str]] = {
            name: {form: meaning for meaning, forms in table.items() for form in shape(forms).split(", ")}
            for name, table in data["words"].items()
        }
        self._tables_of: dict[str, set[str]] = {}
        for name, forms in self.meanings.items():
            for form in forms:
                self._tables_of.setdefault(words_only(form).split()[-1], set()).add(name)
        needs = {need for rule in self.rules for need in rule.needs}
        self._needed_texts = needs - {*self.meanings, "number", "spelled"}
        self._rules_for = lru_cache(_REMEMBERED_SHAPES)(
            lambda present: [self._compiled(rule) for rule in self.rules if rule.needs <= present]
        )
        self._pieces: dict[str, str] = {
            **{name: _any_of(forms) for name, forms in self.meanings.items()},
            **data["pieces"],
            "spelled": _SPELLED,
        }
        self._anchors = frozenset(word for word, names in self._tables_of.items() if names & {*data["anchors"]})
        sources = [f"{rule.before} {rule.pattern} {rule.after}" for rule in self.rules]
        vocabulary = _words_in(" ".join([*sources, *self._pieces.values(), *data["joins"].values()]))
        links = frozenset(data["links"].split())
        self._is_number = memoised(self._spells_number, _REMEMBERED_WORDS)
        self._finder = PhraseFinder(self._anchors, data["numerals"], vocabulary, links, self._is_number)
        self._compiled = cache(self._compile)
        self.matches = memoised(self._match, _REMEMBERED_SHAPES)

    def phrases(self, text: str) -> list[tuple[int, int]]:
        """The stretches of a text that a rule may match."""
        return self._finder.find(shape(text))

    @cached_property
    def _cardinal(self) -> re.Pattern[str]:
        return re.compile(rf"\b{fold(words_pattern(self.language))}")

    @cached_property
    def _ordinal(self) -> re.Pattern[str]:
        return re.compile(fold(ordinal_pattern(self.language)))

    def _spells_number(self, word: str) -> bool:
        return bool(self._cardinal.fullmatch(word) or self._ordinal.fullmatch(word))

    def _match(self, phrase: str) -> list[Match]:
        """The rules' matches in a phrase's shape, best first."""
        words = words_only(phrase).replace("0", " ").split()
        present = {needed for needed in self._needed_texts if needed in phrase}
        present.update(*filter(None, map(self._tables_of.get, words)))
        marked = phrase
        if not self._anchors.isdisjoint(words) and any(map(self._is_number, words)):
            marked = self._cardinal.sub(lambda number: number[0].upper(), phrase)
            present |= {"number", "spelled"}
        elif "0" in phrase:
            present.add("number")
        matches = [
            _as_match(rule, groups, found.regs)
            for rule, regex, groups, sees_numbers in self._rules_for(frozenset(present))
            for found in regex.finditer(marked if sees_numbers else phrase)
        ]
        return sorted(matches, key=lambda match: (match.start, -match.end))

    def _compile(self, rule: Rule) -> _Compiled:
        source = rf"(?<!\w)({rule.before})(?P<span>{rule.pattern})(?!\w)(?={rule.after})"
        while _FIELD.search(source) or _PIECE.search(source):
            source = _FIELD.sub(r"(?P<\1>{\1})", source)
            source = _PIECE.sub(lambda piece: f"({self._pieces[piece[1]]})", source)
        source = _BARE_GROUP.sub("(?:", source)
        regex = re.compile(_NAMED_GROUP.sub("(", source), re.ASCII)
        return _Compiled(rule, regex, tuple(_NAMED_GROUP.findall(source)), "A-Z" in source)


@cache
def get_grammar(language: Language) -> Grammar:
    return Grammar(language)


def _rule(name: str, entry: dict[str, Any]) -> Rule:
    options = {key: entry[key] for key in ("before", "after", "unless", "blocks") if key in entry}
    return Rule(name, entry["pattern"], frozenset(entry["needs"]), **options)


@lru_cache(_REMEMBERED_SHAPES)  # many shapes have the same match in the same place
def _as_match(rule: Rule, groups: tuple[str, ...], places: tuple[tuple[int, int], ...]) -> Match:
    fields = {name: slice(*at) for name, at in zip(groups, places[1:], strict=True) if at[0] >= 0}
    span = fields.pop("span")
    written = {name: place for name, place in fields.items() if span.start <= place.start < span.stop}
    return Match(span.start, span.stop, rule, tuple(fields), tuple(fields.values()), written)


def _any_of(forms: Iterable[str]) -> str:
    return "|".join(sorted(forms, key=len, reverse=True)).replace(".", r"\.")


def _words_in(patterns: str) -> frozenset[str]:
    """The words that patterns spell: "years?" gives two."""
    words: set[str] = set()
    for word, optional in _WORD.findall(_NOT_WORDS.sub(" ", patterns)):
        words |= {word, word[:-1]} if optional else {word}
    return frozenset(words)
