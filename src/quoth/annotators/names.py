"""Find proper names: runs of capitalised words, typed by their own words and then by their context."""

import re
from collections.abc import Sequence
from functools import cache, partial

from quoth.annotators.name_lists import NAME, ORG, PERSON, PLACE, UNTYPED, NameLists, Types, types_by_word
from quoth.annotators.name_runs import Reading, read_run
from quoth.annotators.phrases import role_words
from quoth.annotators.words import CAPITAL, new_span, word_before
from quoth.language import Language
from quoth.language.memo import memoised
from quoth.spans import Span

_REMEMBERED_RUNS = 50_000
_MAX_WORDS = 12
# Two characters before a word, these leave its capital in doubt: it may only open a sentence or an item.
_OPENING_MARKS = frozenset('.!?:…«"”]*•#|>–—- ')


def _run_pattern(language: Language) -> re.Pattern[str]:
    """Capitalised words and the particles between them. The leading capital lets `re` skip ahead fast."""
    table = language.table("names")
    stop = "|".join(rf"(?<=\b{word}\.)" for word in table["titles"]["abbreviations"].split())
    initials = rf"\.(?>(?:-?{CAPITAL}\.)*)(?![a-z])"
    joint = rf"[&'-](?={CAPITAL}|[0-9])|-(?>(?:(?:{table['particles']['hyphenated']})[-'])+)"
    rest = rf"(?:{initials}|\w{{0,40}}+(?>(?:(?:{joint})\w{{1,40}}+){{0,6}})(?>\.(?:{stop})|))"
    links = "|".join([*table["particles"]["words"].split(), *table["links"]["words"].split()])
    link = rf"(?:(?:{links})(?:(?<=['-])| )){{0,2}}"
    legal_form = rf"(?:, (?:{table['links']['after_comma']})\b)?"
    return re.compile(rf"{CAPITAL}(?<!\w.){rest}(?>(?: {link}{CAPITAL}{rest}){{0,{_MAX_WORDS}}}){legal_form}")


class NameTagger:
    def __init__(self, language: Language) -> None:
        table = language.table("names")
        self._run = _run_pattern(language)
        self.lists = NameLists(language)
        self._read_opening = memoised(partial(read_run, self.lists, opens_sentence=True), _REMEMBERED_RUNS)
        self._read_inner = memoised(partial(read_run, self.lists, opens_sentence=False), _REMEMBERED_RUNS)
        self._cues = dict.fromkeys(role_words(language), PERSON) | types_by_word(table["cues"]["before"])
        self._linked_cues = types_by_word(table["cues"]["before_link"])
        self._cue_links = frozenset(table["cues"]["links"].split())
        self._person_after = re.compile(table["cues"]["person_after"])
        self._acronym_cues = frozenset(table["cues"]["before_acronym"].split())
        self._streets = tuple(f" {word} " for word in table["cues"]["streets"].split())
        self._tail = re.compile(table["tails"]["pattern"])

    def find(self, text: str) -> list[Span]:
        return self.settle(text, self.read(text, self.runs(text)))

    def runs(self, text: str) -> list[re.Match[str]]:
        return list(self._run.finditer(text))

    def read(self, text: str, runs: list[re.Match[str]]) -> list[tuple[int, Reading]]:
        """The names in each run, by its own words, after the run's offset."""
        readings = []
        for run in runs:
            offset = run.start()
            read = self._read_opening if offset < 2 or text[offset - 2] in _OPENING_MARKS else self._read_inner
            if reading := read(run[0]):
                readings.append((offset, reading))
        return readings

    def settle(self, text: str, readings: list[tuple[int, Reading]]) -> list[Span]:
        """The names, as the words around them and the text's other names have it."""
        names: list[tuple[int, str, Types]] = []
        people: dict[str, Types] = {}
        open_heads, done = self.lists.open_heads, 0
        for offset, reading in readings:
            for start, name, types in reading:
                start += offset
                if start < done:
                    continue
                if name in open_heads and (tail := self._tail.match(text, start + len(name))):
                    done = tail.end()
                    name, types = text[start:done], self.lists.heads[name]
                elif types is PERSON and text.endswith(self._streets, 0, start):
                    types = PLACE
                elif types is UNTYPED:
                    types = self._from_context(text, name, start)
                if types is PERSON:
                    people[name.rpartition(" ")[2]] = PERSON
                names.append((start, name, types))
        return [
            new_span((start, start + len(name), settled, None))
            for start, name, types in names
            if (settled := people.get(name, types))
        ]

    def _from_context(self, text: str, name: str, start: int) -> Types:
        before = word_before(text, start).lower()
        if name.isupper():
            return ORG if before in self._acronym_cues and name.isalpha() else NAME
        if self._person_after.match(text, start + len(name)):
            return PERSON
        if before in self._cue_links:  # "the town of"
            noun = word_before(text, start - len(before) - 1)
            return self._linked_cues.get(noun.rpartition("'")[2], NAME)
        return self._cues.get(before.rpartition("'")[2], NAME)


name_tagger = cache(NameTagger)


def find_names_in_all(texts: Sequence[str], languages: Sequence[Language]) -> list[list[Span]]:
    """Each text's names, a step at a time."""
    taggers = list(map(name_tagger, languages))
    runs = list(map(NameTagger.runs, taggers, texts))
    readings = list(map(NameTagger.read, taggers, texts, runs))
    return list(map(NameTagger.settle, taggers, texts, readings))
