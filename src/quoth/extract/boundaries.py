"""Make the reader's spans whole words, with no stray punctuation."""

import re
import unicodedata

_BRACKETS = {"(": ")", "[": "]", "{": "}", "«": "»", "“": "”"}
_OPENERS = {closer: opener for opener, closer in _BRACKETS.items()}
_EDGE_PUNCTUATION = frozenset(".,;:!?…'‘’`\"*_|=<>-–—/\\•·")
_ABBREVIATION = re.compile(r"(?:^|\W)(?:[^\W\d]\.-?)+[^\W\d]$")
_LEADING_SIGN = re.compile(r"(?:--?|\.{0,2}/|\.|_+)\.?\w")  # -5, --force, /etc, .NET


def snap(text: str, start: int, end: int) -> tuple[int, int]:
    """The span, trimmed and then widened to whole words. It is empty if nothing but punctuation was there."""
    while (trimmed := _trim(text, start, end)) != (start, end):
        start, end = trimmed
    if start == end:
        return start, end
    while start > 0 and _is_joined(text, start):
        start -= 1
    while end < len(text) and _is_joined(text, end):
        end += 1
    return start, end + _closing(text, start, end)


def _is_letter(character: str) -> bool:
    return character.isalnum() or character in "_\u00ad\u200d" or unicodedata.category(character)[0] == "M"


def _is_joined(text: str, at: int) -> bool:
    """Whether a cut before `text[at]` would fall inside a word or a number."""
    before, after = text[at - 1], text[at]
    if after in ".,":
        return before.isdigit() and text[at + 1 : at + 2].isdigit()
    if before in ".,":
        return after.isdigit() and at > 1 and text[at - 2].isdigit()
    return _is_letter(after) and (_is_letter(before) or not after.isalnum()) and not before.isspace()


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    """Drop one stray character, if there is one."""
    if start >= end:
        return start, start
    span = text[start:end]
    first, last = span[0], span[-1]
    if last.isspace() or last in _BRACKETS or _is_stray_end(span):
        return start, end - 1
    if first.isspace() or first in _OPENERS or _is_stray_start(span, text[start - 1 : start]):
        return start + 1, end
    return start, end


def _is_stray_start(span: str, before: str) -> bool:
    first = span[0]
    if first in _BRACKETS:
        return span.find(_BRACKETS[first]) in (-1, len(span) - 1)
    if first == '"':
        return span.count('"') % 2 == 1 or span.find('"', 1) == len(span) - 1
    return first in _EDGE_PUNCTUATION and (before.isalnum() or not _LEADING_SIGN.match(span))


def _is_stray_end(span: str) -> bool:
    last = span[-1]
    if last in _OPENERS:
        return span.count(last) > span.count(_OPENERS[last])
    if last == '"':
        return span.count('"') % 2 == 1
    if last == ".":
        return not _ABBREVIATION.search(span[-12:-1])
    return last in _EDGE_PUNCTUATION and not (last == "/" and span.count("/") > 1)


def _closing(text: str, start: int, end: int) -> int:
    """1 if the next character closes a bracket, a quotation or an abbreviation that the span left open."""
    span, following = text[start:end], text[end : end + 1]
    if following in _OPENERS:
        return span.count(_OPENERS[following]) > span.count(following)
    if following == '"':
        return span.count('"') % 2
    return following == "." and bool(_ABBREVIATION.search(span[-11:]))
