"""Questions and titles as people and documents really give them, and questions made false."""

import re
import unicodedata
from random import Random

from training.corpus import Paragraph, Question
from training.sets import NAME

YEAR = re.compile(r"\b(?:1[0-9]|20)\d\d\b")
# What a search box does without. "When", "where" and "who" stay, since they name the kind of answer.
FILLER = re.compile(
    r"\b(?:what|which|is|are|was|were|do|does|did|the|an?"
    r"|quel(?:le)?s?|qu'est-ce que|que|est|sont|était|la|les?|une?)(?: |$)|\?",
    re.IGNORECASE,
)


def as_typed(text: str, rng: Random) -> str:
    """People drop small words, capitals, question marks and accents."""
    if rng.random() < 0.07:
        text = FILLER.sub("", text).strip()
    if rng.random() < 0.3:
        text = text.lower()
    if rng.random() < 0.3:
        text = text.rstrip(" ?")
    if rng.random() < 0.1:
        text = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return text


def with_section(p: Paragraph, rng: Random) -> str:
    """The paragraph's title as "Title > Section", one of its longer words standing for the heading."""
    words = re.findall(r"\w{6,}", p.text)
    return f"{p.title} > {rng.choice(words).capitalize()}" if p.title and words else p.title


def falsified(q: Question, rng: Random) -> str | None:
    """The same question about another year or name, which its paragraph then does not answer."""
    own = q.paragraph.text
    for year in YEAR.findall(q.text):
        other = str(int(year) + rng.choice([-20, -10, -4, -3, -2, -1, 1, 2, 3, 4, 10]))
        if year in own and other not in own:
            return q.text.replace(year, other)
    names = [name for name in NAME.findall(q.text) if name in own]
    if not names or not q.rivals:
        return None
    others = NAME.findall(rng.choice(q.rivals).text)
    others = [name for name in others if not any(word in own or word in q.text for word in name.split())]
    return q.text.replace(rng.choice(names), rng.choice(others)) if others else None
