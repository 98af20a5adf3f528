"""Take off an answer what a chat assistant dresses it in: markup, citation marks, a heading, polite formulas."""

import re

from quoth.index.protocol import View
from quoth.language import Language
from quoth.language.cues import blank, cue
from quoth.language.tokens import WORD, plain
from quoth.validation.parts import name_lists
from quoth.validation.prose import Prose

# Emphasis, list numbers, citation marks and the targets of links.
_MARKUP = re.compile(
    r"\*+|__|```\w*$|`|^[ \t]{0,8}(?:\d{1,2}[.)]|[-–—•#]+)(?= +\S)|\[\^?\d{1,2}(?:, ?\d{1,2}){0,9}\^?\]"
    r"|(?<=\])\([^()\s]{1,500}\)|(?<=[^\W\d]{3})[¹²³⁴-⁹]+",
    re.MULTILINE,
)
CODE = re.compile(r"(?<!`)`([^`\n]{1,200})`")
_HEADING = re.compile(r"[^\n:]{1,80}:(?=\s)")
# Text copied from a page loses its formatting: "sung byDido in London1." had a name in bold, and a footnote.
_FOOTNOTE = re.compile(r"(?:([^\W\d_]{4,40})|(?<=[)”\"])|(?<=\d, (?:19|20)\d\d))([1-9]{1,3})(?=\.(?:\s|$))")
_RUN_IN = re.compile(r"(?<![\w.])([a-z]{2,12})([A-Z][a-z]+)(?!\w)")


def undressed(answer: str, question: Prose, language: Language, view: View) -> str:
    text = "\n".join(map(plain, _MARKUP.sub("", answer).split("\n")))
    text = _without_heading(_unglued(_without_footnotes(text, language, view), language, view), question)
    text = re.sub(" +", " ", blank(text.strip(), cue(language, "preamble"))).strip(" ,:")
    return text if WORD.search(text) else answer


def _known(words: list[str], language: Language, view: View) -> set[str]:
    """Those of the words that the documents use."""
    held = view.statistics({language.stem(word) for word in words}).passages_with if words else {}
    return {word for word in words if held.get(language.stem(word))}


def _without_footnotes(text: str, language: Language, view: View) -> str:
    """Footnotes count from 1, and a word such as "Latin1" that the documents use holds none."""
    marks = list(_FOOTNOTE.finditer(text))
    if not marks or not marks[0][2].startswith("1"):
        return text
    known = _known([mark[0] for mark in marks if mark[1]], language, view)
    return _FOOTNOTE.sub(lambda mark: mark[0] if mark[0] in known else mark[1] or "", text)


def _unglued(text: str, language: Language, view: View) -> str:
    """Part a small word from the name after it, unless the documents write them as one, like "isEmpty"."""
    known = _known([found[0] for found in _RUN_IN.finditer(text)], language, view)
    return _RUN_IN.sub(
        lambda found: found[0] if found[0] in known or language.term(found[1]) else f"{found[1]} {found[2]}", text
    )


def _without_heading(text: str, question: Prose) -> str:
    """Drop the capitals of a heading that echoes the question, as in "Screen Size: 4 inches": it names nothing."""
    found, language = _HEADING.match(text), question.language
    if not found or set(question.passage.terms).isdisjoint(language.terms(found[0])):
        return text
    lists = name_lists(language)
    heading = WORD.sub(lambda word: word[0].lower() if lists.is_common(word[0]) else word[0], found[0])
    return heading + text[found.end() :]
