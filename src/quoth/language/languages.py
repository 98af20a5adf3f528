"""A language: its data files, and the terms that it makes of a text."""

import re
import threading
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import Stemmer

from quoth.errors import InputError
from quoth.language.memo import memoised
from quoth.language.tokens import WORD, Token, chunks, fold, tokenize

CODES = ("en", "fr")
MAX_TERM_LENGTH = 48
_REMEMBERED_WORDS = 150_000
_DETECTION_SAMPLE = 4000
_SHORTEST_ROOT = 4
_NAME = re.compile(r" [A-ZÀ-Ý](?<=\w .)[a-zà-ÿ]\S*")  # "Les Misérables" says nothing of the sentence around it
_GROUPED_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+")


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.folder = Path(__file__).parent / code
        self._tables: dict[str, dict[str, Any]] = {}
        words = self.table("words")
        self.stop_words = frozenset(fold(words["stop_words"]).split())
        self._accented_words = frozenset(words["accented_words"].split())
        self.articles = frozenset(words["articles"].split())
        self.abbreviations = frozenset(words["abbreviations"].split())
        self.number_abbreviations = frozenset(words["number_abbreviations"].split())
        self.markers = frozenset(chunks(fold(f"{words['stop_words']} {words['common_words']}")))
        self.letters = frozenset(words["letters"])
        self._lemmas = {form: lemma for lemma, forms in words["irregular"].items() for form in forms.split()}
        own_stems: list[str] = words["own_stems"].split()
        self._own_stems = {word + plural: word for word in own_stems for plural in ("", "s", "x")}
        self._endings: dict[str, str] = words["endings"]
        self._suffixes = tuple(self._endings)
        self._leftovers = tuple(words["leftover_endings"].split())
        self._stemmer = Stemmer.Stemmer(words["stemmer"], 0)
        self._stemming = threading.Lock()  # a Snowball stemmer keeps state between calls
        self.term = memoised(self._term, _REMEMBERED_WORDS)
        self._chunk_terms = memoised(self._terms_of_chunk, _REMEMBERED_WORDS)

    def __repr__(self) -> str:
        return f"Language({self.code!r})"

    def table(self, name: str) -> dict[str, Any]:
        """The data in this language's `NAME.toml`."""
        if name not in self._tables:
            self._tables[name] = tomllib.loads((self.folder / f"{name}.toml").read_text(encoding="utf-8"))
        return self._tables[name]

    def terms(self, text: str) -> list[str]:
        """The terms of a text in order, without its stop words."""
        return self.term_line(text).split()

    def term_line(self, text: str) -> str:
        """The same terms, with a space between them."""
        return " ".join(filter(None, map(self._chunk_terms, chunks(text))))

    def tokens(self, text: str) -> list[Token]:
        return tokenize(text, self.term)

    def stem(self, word: str) -> str:
        """A word's stem, the same however its case and accents were typed."""
        return self._stem(fold(word))

    def _stem(self, folded: str) -> str:
        word = folded[:MAX_TERM_LENGTH]
        if not word.isalpha():
            return word.replace(" ", "").replace(",", "" if _GROUPED_NUMBER.fullmatch(word) else ".")
        if word in self._own_stems:
            return self._own_stems[word]
        word = self._lemmas.get(word, word)
        if word.endswith(self._suffixes):
            suffix = next(filter(word.endswith, self._suffixes))
            word = word.removesuffix(suffix) + self._endings[suffix]
        with self._stemming:
            stem: str = self._stemmer.stemWord(word)
        if stem.endswith(self._leftovers):
            for ending in self._leftovers:
                if len(stem) - len(ending) >= _SHORTEST_ROOT:
                    stem = stem.removesuffix(ending)
        return stem if stem.isascii() else fold(stem)

    def _term(self, word: str) -> str:
        folded = fold(word)
        is_content = (
            folded not in self.stop_words
            or (len(folded) > 1 and word.isupper())  # WHO, IT
            or unicodedata.normalize("NFC", word.lower()) in self._accented_words
        )
        return self._stem(folded) if is_content else ""

    def _terms_of_chunk(self, chunk: bytes) -> str:
        if chunk.isalnum():
            return self._term(chunk.decode())
        return " ".join(filter(None, map(self.term, WORD.findall(chunk.decode()))))


@cache
def get_language(code: str) -> Language:
    if code not in CODES:
        raise InputError(f"unknown language {code!r}: choose {' or '.join(CODES)}")
    return Language(code)


def detect_language(text: str, default: str = CODES[0], lead: int = 0) -> Language:
    """The language whose common words and letters the text uses most. `default` starts `lead` words ahead."""
    sample = _NAME.sub("", text[:_DETECTION_SAMPLE])
    words = chunks(fold(sample).encode("ascii", "replace").decode())
    has_accents = not sample.isascii()

    def support(language: Language) -> float:
        # One accent may be a borrowed word, so it counts for less than a word.
        accent = 0.5 if has_accents and any(map(sample.__contains__, language.letters)) else 0
        found = len(language.markers.intersection(words)) + accent
        return found + (lead + 0.25 if language.code == default else 0)

    return max(map(get_language, CODES), key=support)
