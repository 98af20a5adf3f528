"""Find the few stretches of a text that may speak of time, at the cost of little more than a `split`."""

from collections.abc import Callable, Iterator

from quoth.language.tokens import fold

_LOOKALIKES = {"–": "-", "—": "-", "‑": "-", "−": "-", "€": "$", "£": "$", "ᵉ": "e", "ʳ": "r"}


def _shape_of(character: str) -> int:
    if "0" <= character <= "9":
        return ord("0")
    return ord(fold(character)[0] if character.isalpha() and character != "µ" else character)


_SHAPES = bytes(_shape_of(chr(code)) for code in range(256))
_WORDS_ONLY = bytes(code if chr(code).isalpha() or chr(code) == "0" else ord(" ") for code in range(256))


def shape(text: str) -> str:
    """The text without case or accents, and with every digit a zero. Offsets stay valid.

    Rules match shapes, of which there are few: "on 00 may 0000" stands for thousands of dates.
    """
    if not text.isascii():
        for sign, lookalike in _LOOKALIKES.items():
            text = text.replace(sign, lookalike)
    return text.encode("latin-1", "replace").translate(_SHAPES).decode("latin-1")


def words_only(shaped: str) -> str:
    """A shape with spaces for its punctuation."""
    return shaped.encode("latin-1").translate(_WORDS_ONLY).decode("latin-1")


def find_phrases(
    shaped: str, anchors: frozenset[str], vocabulary: frozenset[str], is_number: Callable[[str], object]
) -> Iterator[tuple[int, int]]:
    """Each run of numbers and `vocabulary` words that holds a digit or one of the `anchors`."""
    words = f" {words_only(shaped)} "  # so the space before a word has that word's offset
    last, end = len(shaped), -1
    for place in sorted(_anchor_places(words, anchors)):
        if place <= end:
            continue
        floor, start = end + 1, words.rfind(" ", 0, place + 1)
        end = words.find(" ", place + 1)
        spelled = words[place + 1] != "0"  # "ten days", but never "ten 1989"
        while start > floor:
            previous = words.rfind(" ", 0, start)
            word = words[previous + 1 : start]
            if not (word in vocabulary or (spelled and is_number(word))):
                break
            start = previous
        while end <= last:
            following = words.find(" ", end + 1)
            word = words[end + 1 : following]
            if not (word in vocabulary or "0" in word or (spelled and is_number(word))):
                break
            spelled = spelled or word in anchors
            end = following
        yield start, end - 1


def _anchor_places(words: str, anchors: frozenset[str]) -> Iterator[int]:
    for anchor in anchors.intersection(words.split()):
        spaced = f" {anchor} "
        place = words.find(spaced)
        while place >= 0:
            yield place
            place = words.find(spaced, place + 1)
    place = words.find("0")
    while place >= 0:
        yield place - 1
        place = words.find("0", words.find(" ", place))
