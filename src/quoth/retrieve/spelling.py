"""What a mistyped word of a question may have been meant as."""

from string import ascii_lowercase

from quoth.annotators.words import common_words
from quoth.language import CODES, Language, get_language

_SHORTEST, _LONGEST = 5, 24  # letters; a shorter word is one slip away from too many others
_SHORTEST_WITH_WRONG_LETTER = 7  # "mitre" is no slip for "metre"


def spellings(word: str) -> list[str]:
    """The ordinary words that one slip of the fingers would turn into this one, unless it is ordinary itself.

    A word with a capital is left alone: a name that differs by one letter is often someone else's.
    """
    if not (_SHORTEST <= len(word) <= _LONGEST and word.isalpha() and word.islower()):
        return []
    languages = list(map(get_language, CODES))
    if any(word in common_words(language) for language in languages):
        return []
    return sorted({meant for language in languages for meant in common_words(language) & _slips(word, language)})


def _slips(word: str, language: Language) -> set[str]:
    """The word with a letter more, fewer or changed, or with two swapped. People rarely get the first one wrong."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    letters = [*ascii_lowercase, *language.letters]
    slips = {head + tail[1:] for head, tail in cuts}
    slips.update(head + tail[1:2] + tail[:1] + tail[2:] for head, tail in cuts)
    slips.update(head + letter + tail for head, tail in cuts for letter in letters)
    if len(word) >= _SHORTEST_WITH_WRONG_LETTER:
        slips.update(head + letter + tail[1:] for head, tail in cuts for letter in letters)
    return slips
