"""Joins lines. A hyphen at the end of one stays only if the word has it, judging by the rest of the document."""

import re
from collections.abc import Iterable
from itertools import pairwise

from quoth.formats.pdf.pdfium import HYPHEN

SOFT_HYPHEN = "\xad"  # the next line follows with nothing in between

_PUNCTUATION = "\"'()[]<>«»“”‘’,.;:!?\xa0\u202f"
_LETTERS = re.compile(r"[^\W\d_]+")
_BROKEN_WORD = re.compile(rf"{HYPHEN}\s*\S*")
_CODE_LIKE = re.compile(r"[-/_\d]")


class Joiner:
    def __init__(self, lines: Iterable[str]) -> None:
        tokens = set(_BROKEN_WORD.sub(HYPHEN, " ".join(lines)).lower().split())
        self._tokens = {token.strip(_PUNCTUATION) for token in tokens if HYPHEN not in token}
        self._words = set(_LETTERS.findall(" ".join(self._tokens)))

    def join(self, lines: list[str]) -> str:
        ends = [self._ending(line, following) for line, following in pairwise(lines)]
        return "".join(ends + lines[-1:]).replace(HYPHEN, "-").replace(" ://", "://")  # spaced as French

    def _ending(self, line: str, following: str) -> str:
        """The line, with what comes between it and the next."""
        if line[-1] not in f"{HYPHEN}{SOFT_HYPHEN}-/._":
            return line + " "
        head, tail = line.rpartition(" ")[2], following.partition(" ")[0]
        if line[-1] == SOFT_HYPHEN:
            return line[:-1]
        if line[-1] in (HYPHEN, "-") and len(head) > 1:
            return line[:-1] + ("-" if self._has_hyphen(head[:-1], tail) else "")
        return line if self._is_one_path(head, tail) else line + " "

    def _has_hyphen(self, head: str, tail: str) -> bool:
        if self._is_token(f"{head}-{tail}"):
            return True
        if not (head[-1].isalpha() and tail[0].isalpha()):
            return True
        before, after = _last_and_first_words(head, tail)
        if (before + after).lower() in self._words:
            return False
        is_option = head.lstrip(_PUNCTUATION).startswith("-")
        if is_option or (_CODE_LIKE.search(head + tail) and before.lower() in self._words):
            return True
        if after[0].isupper() and not before.isupper():
            return True
        return all(len(part) > 2 and part.lower() in self._words for part in (before, after))

    def _is_one_path(self, head: str, tail: str) -> bool:
        if len(head) < 2 or not tail.strip(_PUNCTUATION):
            return False
        goes_on = head[-1] != "." or tail[0].islower()
        is_path = "://" in head or head.lstrip(_PUNCTUATION).startswith("/")
        return goes_on and (self._is_token(head + tail) or (is_path and bool(re.search(r"[/._-]\w|/$", tail))))

    def _is_token(self, text: str) -> bool:
        return text.lower().strip(_PUNCTUATION) in self._tokens


def _last_and_first_words(head: str, tail: str) -> tuple[str, str]:
    return _LETTERS.findall(head)[-1], _LETTERS.findall(tail)[0]
