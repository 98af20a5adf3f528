"""Cut a paragraph into sentences."""

import re

from quoth.language.languages import Language

MAX_SENTENCE = 700  # characters; a longer one is cut at a clause or a space

_CLOSERS = r"""(?>(?:["'”’)\]]|\s»|»|\[\w{1,3}\])*)"""
_BOUNDARY = re.compile(rf"""([.!?…]{_CLOSERS})\s++(?=["'`“‘«(\[—–-]{{0,2}}\s?(\w))""")
_LAST_WORD = re.compile(r"(?<![\w.-])[\w.-]*+$")
_INITIALS = re.compile(r"(?:[^\W\d_]\.-?)*[^\W\d_]")


def split_sentences(text: str, language: Language, start: int, end: int) -> list[tuple[int, int]]:
    """The sentences of `text[start:end]`, as offsets into `text`, with no space at either end."""
    sentences: list[tuple[int, int]] = []
    for boundary in _BOUNDARY.finditer(text, start, end):
        if _ends_sentence(text, start, boundary, language):
            sentences += bounded(text, start, boundary.end(1))
            start = boundary.end()
    sentences += bounded(text, start, end)
    return sentences


def bounded(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """`text[start:end]` as trimmed pieces that fit `MAX_SENTENCE`."""
    if 0 < end - start <= MAX_SENTENCE and not (text[start].isspace() or text[end - 1].isspace()):
        return [(start, end)]
    pieces = []
    while start < end:
        cut = end if end - start <= MAX_SENTENCE else _best_cut(text, start)
        piece = text[start:cut]
        if trimmed := piece.strip():
            first = cut - len(piece.lstrip())
            pieces.append((first, first + len(trimmed)))
        start = cut
    return pieces


def _best_cut(text: str, start: int) -> int:
    limit = start + MAX_SENTENCE
    for separator in (". ", "; ", "\n", ", ", " "):
        if (found := text.rfind(separator, start + MAX_SENTENCE // 2, limit)) >= 0:
            return found + 1
    return limit


def _ends_sentence(text: str, start: int, boundary: re.Match[str], language: Language) -> bool:
    stop, following = boundary.start(), boundary[2]
    if following.islower():
        return False
    if text[stop] != ".":
        return True
    before = text[max(start, stop - 16) : stop].rpartition(" ")[2]
    word = before if before.isalpha() else _LAST_WORD.findall(before)[0]
    if word in language.abbreviations or (following.isdigit() and word.lower() in language.number_abbreviations):
        return False
    if len(word) > 1 and word.isalpha():
        return True
    is_list_number = stop - start == len(word) and word.replace(".", "").isdigit()
    return not (is_list_number or _INITIALS.fullmatch(word))
