"""Judge one answer against a key's record."""

import re
from collections import Counter

from quoth.evaluate.keys import CORRECT, UNSUPPORTED, WRONG
from quoth.evaluate.records import Row
from quoth.language import get_language

_SHORT_RUN_BYTES = 50


def is_right(question: Row, text: str, language: str = "en", fragment_bytes: int | None = None) -> bool:
    """Whether a text answers one of a key's questions, wherever it was found."""
    return Judge(language, fragment_bytes).judgment(question, {"text": text}) != WRONG


class Judge:
    def __init__(self, language: str, fragment_bytes: int | None) -> None:
        self._articles = get_language(language).articles
        self._fragment_bytes = fragment_bytes

    def judgment(self, question: Row, answer: Row) -> int:
        """An assessor's judgment where there is one, or else the patterns', or else the gold answers'."""
        text, doc = answer["text"], str(answer.get("doc"))
        is_limited = self._fragment_bytes or question.get("patterns") or question.get("judgments")
        if is_limited and len(text.encode()) > (self._fragment_bytes or _SHORT_RUN_BYTES):
            return WRONG
        for judged in question.get("judgments", []):
            if judged["doc"] == doc and judged["text"].split() == text.split():
                return int(judged["judgment"])
        if not self._matches(question, text):
            return WRONG
        return CORRECT if doc in map(str, question.get("docs", [])) else UNSUPPORTED

    def _matches(self, question: Row, text: str) -> bool:
        if patterns := question.get("patterns"):
            return any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns)
        words, golds = self._words(text), [self._words(gold) for gold in question.get("answers", [])]
        if self._fragment_bytes is None:
            return words in golds
        return any(f" {' '.join(gold)} " in f" {' '.join(words)} " for gold in golds)

    def overlap(self, text: str, gold: str) -> float:
        """The F1 of their words."""
        ours, theirs = Counter(self._words(text)), Counter(self._words(gold))
        return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)

    def _words(self, text: str) -> list[str]:
        return [word for word in re.findall(r"\w+", text.lower()) if word not in self._articles]
