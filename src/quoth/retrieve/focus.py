"""Find a question's focus in a passage: written in full, as a surname, or as a pronoun."""

import re

from quoth.language.tokens import WORD
from quoth.passages import Passage
from quoth.results import SpanType
from quoth.retrieve.units import content_words, positions_of


def find_focus(passage: Passage, focus: str) -> list[range]:
    """The positions of the tokens of each reference to the focus, in order."""
    wanted = passage.language.terms(focus)
    if not wanted:
        return []
    is_headed = set(wanted) <= set(passage.heading_terms)
    places = _in_full(passage, wanted)
    if len(wanted) > 1 and WORD.findall(focus)[-1].istitle():
        places += _by_surname(passage, wanted, places)
    if places or is_headed:
        places += _by_pronoun(passage, places, is_headed)
    return sorted(places, key=lambda place: place.start)


def _in_full(passage: Passage, wanted: list[str]) -> list[range]:
    positions, terms = content_words(passage)
    return [
        range(positions[at], positions[at + len(wanted) - 1] + 1)
        for at, term in enumerate(terms)
        if term == wanted[0] and terms[at : at + len(wanted)] == wanted
    ]


def _by_surname(passage: Passage, wanted: list[str], known: list[range]) -> list[range]:
    """Jane Austen may be "Austen" or "Jane C. Austen", but not "Cassandra Austen"."""
    places = []
    for position, token in enumerate(passage.tokens):
        is_new = token.term == wanted[-1] and not any(position in place for place in known)
        if is_new and passage.text[token.start].isupper():
            name = next((s for s in passage.spans if s.end == token.end and SpanType.PERSON in s.types), token)
            written = passage.text[name.start : name.end]
            if passage.language.terms(written)[0] in wanted:
                places.append(range(position - len(WORD.findall(written)) + 1, position + 1))
    return places


def _by_pronoun(passage: Passage, known: list[range], is_headed: bool) -> list[range]:
    """A pronoun that opens a sentence carries on the sentence before it, or failing that the heading."""
    pronoun = re.compile(rf"(?:{passage.language.table('patterns')['pronoun']})\b", re.IGNORECASE)
    naming = {passage.sentence_at(passage.tokens[place.start].start) for place in known}
    places, is_topic = [], is_headed
    for number, (start, _) in enumerate(passage.sentences):
        if is_topic and (found := pronoun.match(passage.text, start)):
            places.append(positions_of(passage, *found.span()))
        else:
            is_topic = number in naming or (is_headed and not naming)
    return places
