"""A language's `patterns.toml`, compiled."""

import re
from functools import cache

from quoth.language import Language
from quoth.language.tokens import fold

_ASIDE = r"(?: ?\([^()]{0,200}\))?"  # "Jane Austen (1775-1817) was..."
_QUOTE = r'["”»“« ]{0,3}'


class Grammar:
    """The patterns expect text whose spaces and apostrophes are `plain`."""

    def __init__(self, language: Language) -> None:
        table = language.table("patterns")
        article, copula, naming = table["article"], table["copula"], table["naming"]
        self.links = frozenset(fold(table["links"]).split())
        self.clause_openers = frozenset(table["clause_openers"].split())
        self.fillers = frozenset(table["fillers"].split())
        self.qualifiers = frozenset(language.terms(table["qualifiers"]))
        self.article = _compile(rf"\b{article}$")
        self.copula = _compile(rf'["”»]?{_ASIDE}(?:,[^,.;]{{1,60}},)? (?:{copula}) ')
        self.copula_and_article = _compile(rf"{self.copula.pattern}(?={article})")
        self.apposition = _compile(rf"{_ASIDE} ?, (?={article})")
        self.bracket = _compile(r" ?\((?=[^\W\d])")
        self.naming = _compile(rf",? (?:{naming}) (?:{article})?{_QUOTE}$")
        self.separator = _compile(
            rf"{_QUOTE}{_ASIDE}(?:(?: ?[,;])? ?\b(?P<last>{table['conjunction']}) | ?[,;]{_QUOTE})"
            rf"{table['item_opening']}{_QUOTE}"
        )
        self.cues = {kind: _compile(rf"\b(?:{cue})(?:(?<=')| ){_QUOTE}") for kind, cue in table["cues"].items()}


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


@cache
def grammar_of(language: Language) -> Grammar:
    return Grammar(language)
