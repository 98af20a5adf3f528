"""The head: the noun that names what a question asks for, as "city" does in "Which large city..."."""

import re
from itertools import pairwise
from typing import NamedTuple

from quoth.question.analysis import QuestionType
from quoth.question.parsing import Parse

# In these forms the question word determines the noun, and the verb may come right after it.
_DETERMINING = (QuestionType.QUEL_GN_VERBE, QuestionType.PREP_QUEL_GN, QuestionType.COMBIEN_DE_GN)
_BARE_POSSESSIVE = re.compile(r"s['’] \w")


class Head(NamedTuple):
    position: int
    quantity: int | None  # of the things that it names; None for a plural without a number
    is_kind: bool = False  # "what kind of actor" asks for no actor


def find_head(parse: Parse) -> Head | None:
    """The head of the noun phrase after the template, looking through "the name of" and "what kind of"."""
    if not parse.template.head:
        return None
    lexicon, keys = parse.lexicon, parse.wording.keys
    is_determined = parse.type in _DETERMINING and parse.template.head != "choices"
    head = _head_from(parse, parse.matched.stop, is_determined)
    while head and (keys[head.position] in lexicon.labels or keys[head.position] in lexicon.kinds):
        if parse.key(head.position + 1) not in lexicon.links:
            break
        if not (inner := _head_from(parse, head.position + 2, is_determined=False)):
            break
        head = Head(inner.position, head.quantity, head.is_kind or keys[head.position] in lexicon.kinds)
    return head


def _head_from(parse: Parse, start: int, is_determined: bool) -> Head | None:
    lexicon, keys = parse.lexicon, parse.wording.keys
    phrase = _phrase_from(parse, start, is_determined)
    nouns = [at for at in phrase if keys[at] not in lexicon.modifiers and keys[at] not in lexicon.numbers]
    if not nouns:
        return None
    position = _last_noun(parse, nouns, is_determined) if lexicon.head_comes_last else nouns[0]
    number = next((lexicon.numbers[key] for key in keys[start:position] if key in lexicon.numbers), None)
    is_counted = number and not lexicon.head_comes_last  # "trois pays", but "which two door car"
    is_plural = (
        lexicon.is_plural(keys[position]) and keys[parse.question_word or 0] not in lexicon.singular_question_words
    )
    return Head(position, number if is_counted or is_plural else 1)


def _phrase_from(parse: Parse, start: int, is_determined: bool) -> list[int]:
    """The content words from here to the next function word."""
    lexicon, phrase = parse.lexicon, list[int]()
    for position, word in enumerate(parse.words[start:], start):
        if phrase and parse.is_joined(position):
            phrase.append(position)
        elif phrase and word.key in lexicon.possessives:
            # "What actor's book" and "the actor's name" ask for the actor, "Peru's capital" for the capital.
            if is_determined or parse.key(position + 1) in lexicon.labels:
                break
            phrase = []
        elif word.term and word.key not in lexicon.boundaries and word.key not in lexicon.determiners:
            phrase.append(position)
            if not is_determined and _BARE_POSSESSIVE.match(parse.wording.question, word.end - 1):
                phrase = []  # "the Beatles' first hit"
        elif is_determined and word.key in lexicon.conjunctions:  # "what film and stage actor"
            continue
        elif phrase or word.key not in lexicon.determiners:
            break
    return phrase


def _last_noun(parse: Parse, positions: list[int], is_determined: bool) -> int:
    """The last word before the verb: "river" in "what African river flows north"."""
    if parse.key(positions[-1] + 1) in parse.lexicon.auxiliaries:
        known = [position for position in positions if parse.lexicon.noun(parse.key(position))]
        return known[-1] if known and not is_determined else positions[-1]  # "the date Debian was founded"
    pairs = pairwise(positions)
    return next((noun for noun, after in pairs if _is_verb_of(parse, noun, after, is_determined)), positions[-1])


def _is_verb_of(parse: Parse, subject: int, position: int, is_determined: bool) -> bool:
    lexicon, noun, word = parse.lexicon, parse.key(subject), parse.words[position]
    if parse.is_joined(position) or word.text.istitle():
        return False
    if lexicon.is_past(word.key):  # but "the most populated city" goes on
        return bool(lexicon.noun(noun)) or not lexicon.noun(parse.key(position + 1))
    if lexicon.is_plural(noun) == lexicon.is_plural(word.key):
        return False  # a verb agrees with its subject: "game show" has none
    if lexicon.noun(word.key):  # "texts count", but "army ranks"
        return lexicon.is_plural(noun) and lexicon.is_verb(word.key)
    if is_determined and (lexicon.noun(noun) or lexicon.is_plural(noun)):  # "what country borders Spain"
        return not lexicon.is_past(parse.key(position + 1))
    return lexicon.is_verb(word.key)
