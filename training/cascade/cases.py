"""The situations that the networks are fitted on: large collections and single texts, with the answer and without."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench.data import rows
from bench.suites import FileSuite, Suite, without_own_article
from quoth import Effort
from quoth.corpus import Corpus, TextCorpus
from quoth.language import get_language
from quoth.language.sentences import split_sentences

_IN_COLLECTION = {Effort.NORMAL: 1500, Effort.FAST: 500, Effort.THOROUGH: 100}  # questions of each suite
_IN_ONE_TEXT, _WITHOUT_ARTICLE = 250, 600


class Case(NamedTuple):
    situation: str
    suite: Suite
    corpus: Corpus
    question: dict
    effort: Effort
    is_answerable: bool

    @property
    def article(self) -> str:
        return (self.question["docs"] or [self.question["id"]])[0]


def answer_pattern(question: dict) -> re.Pattern[str]:
    patterns = question.get("patterns") or [rf"(?<!\w){re.escape(answer)}(?!\w)" for answer in question["answers"]]
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.IGNORECASE)


def in_collection(suite: Suite, indexes: Path, effort: Effort, count: int) -> Iterator[Case]:
    with suite.collection(indexes) as collection:
        for question in suite.tuning()[:count]:
            yield Case(effort, suite, collection, question, effort, bool(question["docs"]))


def all_cases(suite: Suite, indexes: Path) -> Iterator[Case]:
    for effort, count in _IN_COLLECTION.items():
        yield from in_collection(suite, indexes, effort, count)
    if not isinstance(suite, FileSuite):
        yield from _in_one_text(suite)
    if suite.name == "wiki-en":
        for collection, question in without_own_article(suite, suite.tuning()[-_WITHOUT_ARTICLE:]):
            yield Case("no article", suite, collection, question, Effort.NORMAL, False)


def _in_one_text(suite: Suite) -> Iterator[Case]:
    """The paragraph that answers, alone and untitled; then the same without the sentences that hold the answer."""
    texts, language = {row["id"]: row["text"] for row in rows(suite.documents)}, get_language(suite.language)
    for question in suite.tuning()[-_IN_ONE_TEXT:]:
        pattern, asked = answer_pattern(question), set(language.terms(question["question"]))
        paragraphs = filter(pattern.search, texts[question["docs"][0]].split("\n\n"))
        if text := max(paragraphs, key=lambda each: len(asked.intersection(language.terms(each))), default=""):
            yield Case("one text", suite, TextCorpus([text]), question, Effort.NORMAL, True)
            sentences = (text[start:end] for start, end in split_sentences(text, language, 0, len(text)))
            if rest := " ".join(sentence for sentence in sentences if not pattern.search(sentence)):
                yield Case("no sentence", suite, TextCorpus([rest]), question, Effort.NORMAL, False)
