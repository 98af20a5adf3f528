"""How well an acronym's letters line up with some words."""

import re
from collections import Counter

from quoth.language import Language
from quoth.language.tokens import fold

WORD = re.compile(r"[^\W_]+")
_DIGITS = re.compile(r"[0-9]")

# What each departure from one initial a word costs.
_NEXT_LETTER = 0.3  # the "a" of "radar", from "radio"
_INNER_LETTER = 0.6  # the "N" of "DNA", from "deoxyribonucleic"
_SKIPPED_FUNCTION_WORD = 0.05
_SKIPPED_WORD = 1.0
_ALLOWANCE, _ALLOWANCE_A_LETTER = 1.0, 0.45
_OUT_OF_ORDER = 0.5  # "ISC", from "short-circuit current"
_ABSENT_LETTER = 1.2  # the "M" of "IDDM", from "insulin-dependent diabetic"
_INSIDE_A_WORD = 2.0  # "EOP", from "immunoelectroosmophoresis"
_NO_MATCH = float("inf")


def mismatch(short: str, words: list[str], language: Language) -> float | None:
    """The cost of spelling `short` with the words, the first giving its initial. None if they do not spell it."""
    letters, words = _letters(short), [fold(word) for word in words]
    cost = _cost(letters, words, language)
    if cost is None and (bare := _DIGITS.sub("", letters)) != letters:  # "T3", "IP3"
        cost = _cost(bare, words, language)
        return None if cost is None else cost + _ABSENT_LETTER
    return cost


def loose_mismatch(short: str, words: list[str], language: Language) -> float | None:
    """The cost if the initials may come in any order, and one letter may be absent where three are initials."""
    letters, words = _letters(short), [fold(word) for word in words]
    if len(words) == 1:
        rest = iter(words[0])
        return _INSIDE_A_WORD if len(letters) > 2 and all(letter in rest for letter in letters) else None
    wanted, inner = Counter(letters), Counter[str]()
    cost, initials = _OUT_OF_ORDER, 0
    for index, word in enumerate(words):
        if wanted[word[:1]] and word not in language.stop_words:
            wanted[word[0]] -= 1
            inner.update(word[1:])
            initials += 1
        elif index == 0:
            return None
        else:
            cost += _skipping(word, language)
    absent = (wanted - inner).total()
    if initials < 2 or absent > (initials > 2):
        return None
    cost += absent * _ABSENT_LETTER + (wanted.total() - absent) * _NEXT_LETTER
    return cost if cost <= _ALLOWANCE + _NEXT_LETTER * len(letters) else None


def _skipping(word: str, language: Language) -> float:
    """Numbers and lone letters are passed over as easily as function words: "inositol 1,4,5-trisphosphate"."""
    return _SKIPPED_FUNCTION_WORD if word in language.stop_words or word.isdigit() or len(word) == 1 else _SKIPPED_WORD


def _letters(short: str) -> str:
    return "".join(WORD.findall(fold(short.removesuffix("s") if short[-2:-1].isupper() else short)))


def _cost(letters: str, words: list[str], language: Language) -> float | None:
    if not (letters and words and words[0].startswith(letters[0])) or "".join(words) == letters:
        return None
    # costs[n]: the cheapest way to draw the first n letters from the words read so far.
    costs = [0.0] + [_NO_MATCH] * len(letters)
    for index, word in enumerate(words):
        skip = _skipping(word, language)
        drawn = _draw(letters, word, costs)
        costs = drawn if index == 0 else [min(new, old + skip) for new, old in zip(drawn, costs, strict=True)]
    return costs[-1] if costs[-1] <= _ALLOWANCE + _ALLOWANCE_A_LETTER * len(letters) else None


def _draw(letters: str, word: str, before: list[float]) -> list[float]:
    """The costs after taking at least one letter from the word."""
    best = [_NO_MATCH] * len(before)
    previous = best.copy()  # the costs of the ways that took the previous character
    for position, char in enumerate(word):
        current = [_NO_MATCH] * len(before)
        for count, letter in enumerate(letters):
            if letter == char:
                entering = before[count] + (_SKIPPED_WORD if position else 0)
                current[count + 1] = min(entering, previous[count] + _NEXT_LETTER, best[count] + _INNER_LETTER)
        best = list(map(min, best, current))
        previous = current
    return best
