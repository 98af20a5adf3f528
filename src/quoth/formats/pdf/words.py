"""A page's words as they look. What a PDF only draws is written out: spaces, superscripts, accents, underscores."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, product

from quoth.formats.pdf.pdfium import Page, Word
from quoth.formats.superscripts import raised

_WIDEST_KERN, _NARROWEST_SPACE = 0.08, 0.16  # times the font size
_TRAILING_NUMBER = re.compile(r"[0-9]{1,3}(?=[.,;:)]?$)")
_COMBINING = {
    "`": "\u0300",
    "´": "\u0301",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "¯": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    "˚": "\u030a",
    "˝": "\u030b",
    "ˇ": "\u030c",
    "¸": "\u0327",
}
_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")
_UNDERSCORE_WIDTHS, _THICKEST_UNDERSCORE = (2, 9), 1.5  # points
_HALF_OF_A_PAIR = re.compile("[\ud800-\udfff]")


def words_of(page: Page, has_false_spaces: bool) -> list[Word]:
    """`has_false_spaces` is for files that part words by letter spacing, and kern with spaces. They are measured."""
    words = page.words()
    if has_false_spaces:
        words = [part for word in words for part in _parted_at_gaps(page, word)]
    words = [word if word.text.isascii() and word.text.isalpha() else _respelled(page, word) for word in words]
    if underscores := _underscores(page):
        words = _joined(words, "_", partial(_is_underscore_between, underscores))
    return _joined(words, "", _touch) if has_false_spaces else words


def _joined(words: list[Word], link: str, belong_together: Callable[[Word, Word], bool]) -> list[Word]:
    joined = words[:1]
    for before, word in pairwise(words):
        if word.start == before.end + 1 and belong_together(before, word):
            joined[-1] = joined[-1]._replace(right=word.right, text=joined[-1].text + link + word.text)
        else:
            joined.append(word)
    return joined


def _touch(before: Word, word: Word) -> bool:
    return abs(word.left - before.right) < _WIDEST_KERN * word.height and word.bottom == before.bottom


def _parted_at_gaps(page: Page, word: Word) -> list[Word]:
    boxes = [page.edges(index) for index in range(word.start, word.end)]
    gaps = [following[0] - box[2] for box, following in pairwise(boxes)]
    if max(gaps, default=0) < 1:
        return [word]
    space = _NARROWEST_SPACE * page.size(word.start)
    cuts = [index for index, gap in enumerate(gaps, word.start + 1) if gap > space]
    if len(cuts) == len(gaps) > 1:  # a word that is s p a c e d out
        return [word]
    return [page.word(start, end) for start, end in pairwise([word.start, *cuts, word.end])]


def _respelled(page: Page, word: Word) -> Word:
    text = word.text
    if number := _TRAILING_NUMBER.search(text, max(len(text) - 4, 0)):
        text = _with_superscript(page, word, *number.span())
    if _ACCENT.search(text):
        text = _with_accents(page, text, word.start)
    if _HALF_OF_A_PAIR.search(text):  # PDFium counts in UTF-16
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return word if text == word.text else word._replace(text=text)


def _with_superscript(page: Page, word: Word, first: int, end: int) -> str:
    """The digits from `first` to `end` that stand level with the last are raised, if they are above their neighbour."""
    text, start = word.text, word.start
    level = page.baseline(start + end - 1)
    cut = next((place for place in range(first, end) if page.baseline(start + place) == level), end - 1)
    for other in _neighbours(page.text, start + cut, start + end):
        if 1.5 < level - page.baseline(other) < 6 and page.size(start + cut) < page.size(other):
            return text[:cut] + raised(text[cut:end]) + text[end:]
    return text


def _neighbours(text: str, start: int, end: int) -> Iterator[int]:
    """The nearest characters before and after a stretch, spaces aside."""
    before, after = text[max(start - 3, 0) : start], text[end : end + 3]
    if before.strip():
        yield start - 1 - len(before) + len(before.rstrip())
    if after.strip() and after[0].isspace():
        yield end + len(after) - len(after.lstrip())


def _with_accents(page: Page, text: str, start: int) -> str:
    """TeX's first fonts have no accented letters: "é" is an accent, and an "e" drawn under it."""
    letters = list(text)
    for accent in _ACCENT.finditer(text):
        left, _, right, _ = page.edges(start + accent.start())
        for place in (accent.end(), accent.start() - 1):
            if 0 <= place < len(text) and text[place].isalpha():
                box = page.edges(start + place)
                if box[0] < (left + right) / 2 < box[2]:
                    letters[place] = unicodedata.normalize("NFC", text[place].replace("ı", "i") + _COMBINING[accent[0]])
                    letters[accent.start()] = ""
                    break
    return "".join(letters) or text


def _underscores(page: Page) -> set[tuple[int, int]]:
    """TeX draws the underscore of "max_size" as a short rule. This is where each starts, to the nearest point."""
    narrowest, widest = _UNDERSCORE_WIDTHS
    return {
        (round(left), round(bottom))
        for left, bottom, right, top in page.drawings
        if narrowest < right - left < widest and top - bottom < _THICKEST_UNDERSCORE
    }


def _is_underscore_between(underscores: set[tuple[int, int]], before: Word, word: Word) -> bool:
    """It fills the gap, near the baseline: a fraction's bar stands higher."""
    narrowest, widest = _UNDERSCORE_WIDTHS
    if not narrowest < word.left - before.right < widest:
        return False
    x, y, rise = round(before.right), round(before.bottom), round(min(before.height / 3, widest))
    return not underscores.isdisjoint(product(range(x - 1, x + 2), range(y, y + rise + 1)))
