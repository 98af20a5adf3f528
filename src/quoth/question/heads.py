"""The head: the noun that names what a question asks for, as "city" does in "Which large city..."."""

from itertools import pairwise
from typing import NamedTuple

from quoth.question.analysis import QuestionType
from quoth.question.parsing import Parse

_QUESTION_WORD_AS_DETERMINER = (QuestionType.QUEL_GN_VERBE, QuestionType.PREP_QUEL_GN, QuestionType.COMBIEN_DE_GN)


class Head(NamedTuple):
    position: int
    count: int | None  # of the things that its phrase names; None for a plural without a number
    is_kind: bool  # "what kind of actor" asks for no actor


def find_head(parse: Parse) -> Head | None:
    """The head of the noun phrase after the template, looking through "the name of" and "what kind of"."""
    head = _head_from(parse, parse.matched.stop) if parse.template.head else None
    lexicon, keys = parse.lexicon, parse.wording.keys
    while head and keys[head.position] in lexicon.labels | lexicon.kinds:
        link = head.position + 1
        if link == len(keys) or keys[link] not in lexicon.links or not (inner := _head_from(parse, link + 1)):
            break
        head = Head(inner.position, head.count, head.is_kind or keys[head.position] in lexicon.kinds)
    return head


def _head_from(parse: Parse, start: int) -> Head | None:
    lexicon, keys = parse.lexicon, parse.wording.keys
    phrase = _phrase_from(parse, start)
    nouns = [at for at in phrase if keys[at] not in lexicon.modifiers and keys[at] not in lexicon.numbers]
    if not nouns:
        return None
    position = _last_noun(parse, nouns) if lexicon.head_comes_last else nouns[0]
    numbers = [lexicon.numbers[key] for key in keys[start:position] if key in lexicon.numbers]
    if lexicon.is_plural(keys[position]):
        return Head(position, numbers[0] if numbers else None, False)
    return Head(position, 1, False)


def _phrase_from(parse: Parse, start: int) -> list[int]:
    """The content words from here to the next function word."""
    lexicon, phrase = parse.lexicon, list[int]()
    # "What actor's book..." asks for the actor, but "What is Peru's capital?" for the capital.
    asks_for_owner = start == parse.matched.stop and parse.type in _QUESTION_WORD_AS_DETERMINER
    for position, word in enumerate(parse.words[start:], start):
        is_joined = bool(phrase) and parse.wording.question[word.start - 1] in "-."  # "co-op", "U.S."
        if word.key in lexicon.possessives and phrase and not is_joined:
            if asks_for_owner:
                break
            phrase = []
        elif is_joined or (word.term and word.key not in lexicon.boundaries):
            phrase.append(position)
        elif phrase or word.key not in lexicon.determiners:
            break
    return phrase


def _last_noun(parse: Parse, positions: list[int]) -> int:
    """The last word before the verb: "river" in "what African river flows north"."""
    lexicon, keys = parse.lexicon, parse.wording.keys
    following = keys[positions[-1] + 1 : positions[-1] + 2]
    if parse.type in _QUESTION_WORD_AS_DETERMINER and not lexicon.auxiliaries.isdisjoint(following):
        return positions[-1]
    for previous, position in pairwise(positions):
        if _starts_predicate(parse, previous, position):
            return previous
    return positions[-1]


def _starts_predicate(parse: Parse, previous: int, position: int) -> bool:
    lexicon, before, word = parse.lexicon, parse.words[previous], parse.words[position]
    if parse.wording.question[word.start - 1] == "-":
        return False
    if lexicon.noun(before.key) and before.text.islower() and not lexicon.noun(word.key):
        # After a known noun, "borders" is a verb unless a verb follows.
        following = position + 1
        verb_follows = following < len(parse.words) and parse.is_verb(following)
        is_subject = parse.type in _QUESTION_WORD_AS_DETERMINER
        if is_subject and lexicon.is_plural(word.key) and not verb_follows:
            return True
    return parse.is_verb(position) and not lexicon.noun(word.key)
