"""Find proper names: runs of capitalised words, typed by their own words and then by their context."""

import re
from functools import cache, lru_cache, partial

from quoth.annotators.name_lists import NAME, ORG, PERSON, NameLists, Types, types_by_word
from quoth.annotators.name_runs import CAPITAL, read_run
from quoth.annotators.words import opens_sentence, word_before
from quoth.language import Language
from quoth.passages import Span
from quoth.results import SpanType

_REMEMBERED_RUNS = 50_000
_MAX_WORDS = 12


def _run_pattern(language: Language) -> re.Pattern[str]:
    """Capitalised words and the particles between them. The leading capital lets `re` skip ahead fast."""
    table = language.table("names")
    stop = "|".join(rf"(?<=\b{word}\.)" for word in table["titles"]["abbreviations"].split())
    initials = rf"\.(?:-?{CAPITAL}\.)*+(?![a-z])"
    joint = rf"[&'-](?={CAPITAL}|[0-9])|-(?:(?:{table['particles']['hyphenated']})[-'])++"
    rest = rf"(?:{initials}|\w{{0,40}}+(?:(?:{joint})\w{{1,40}}+){{0,6}}+(?:\.(?:{stop}))?+)"
    links = "|".join([*table["particles"]["words"].split(), *table["links"]["words"].split()])
    link = rf"(?:(?:{links})(?:(?<=['-])| )){{0,2}}"
    return re.compile(rf"{CAPITAL}(?<!\w.){rest}(?: {link}{CAPITAL}{rest}){{0,{_MAX_WORDS}}}+")


class NameTagger:
    def __init__(self, language: Language) -> None:
        table = language.table("names")
        self._run = _run_pattern(language)
        self._lists = NameLists(language)
        self._read = lru_cache(_REMEMBERED_RUNS)(partial(read_run, self._lists))
        self._cues = types_by_word(table["cues"]["before"])
        self._person_after = re.compile(table["cues"]["person_after"])
        self._acronym_cues = frozenset(table["cues"]["before_acronym"].split())
        self._open_heads = frozenset(table["tails"]["heads"].split())
        self._tail = re.compile(table["tails"]["pattern"])

    def find(self, text: str) -> list[Span]:
        names: list[tuple[int, str, Types]] = []
        people: dict[str, Types] = {}
        read, done = self._read, 0
        for run in self._run.finditer(text):
            offset = run.start()
            for start, name, types in read(run[0], opens_sentence(text, offset)):
                start += offset
                if start < done:
                    continue
                if name in self._open_heads and (tail := self._tail.match(text, start + len(name))):
                    done = tail.end()
                    name, types = text[start:done], self._lists.heads[name]
                elif types is NAME and name not in self._lists.listed:
                    types = self._from_context(text, name, start)
                if types is PERSON:
                    people[name.rpartition(" ")[2]] = PERSON
                names.append((start, name, types))
        return [
            Span(start, start + len(name), settled)
            for start, name, types in names
            if (settled := people.get(name, types))
        ]

    def is_place(self, name: str) -> bool:
        return SpanType.PLACE in self._lists.listed.get(name, ())

    def _from_context(self, text: str, name: str, start: int) -> Types:
        before = word_before(text, start).lower()
        if name.isupper():
            return ORG if before in self._acronym_cues and name.isalpha() else NAME
        if self._person_after.match(text, start + len(name)):
            return PERSON
        return self._cues.get(before, NAME)


name_tagger = cache(NameTagger)
