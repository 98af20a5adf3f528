"""Other words for a word of the question. Each line of a language's thesaurus.txt is a group of near synonyms."""

from collections import defaultdict
from functools import cache, lru_cache

from quoth.language import Language
from quoth.language.tokens import fold

_INITIALS = 3


@lru_cache(10_000)
def related_terms(term: str, language: Language) -> frozenset[str]:
    groups = ({language.stem(word) for word in group} for group in _groups(language).get(term[:_INITIALS], ()))
    return frozenset(other for group in groups if term in group for other in group) - {term}


@cache
def _groups(language: Language) -> dict[str, list[list[str]]]:
    """Filed under each word's first letters, since stemming them all would slow the first question."""
    filed = defaultdict(list)
    for line in fold((language.folder / "thesaurus.txt").read_text(encoding="utf-8")).splitlines():
        group = line.split()
        for word in group:
            filed[word[:_INITIALS]].append(group)
    return filed
