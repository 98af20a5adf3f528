"""A filled form: each value is put with the printed words that label it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from quoth.formats.pdf.fields import TICKED, UNTICKED, Field
from quoth.formats.pdf.lines import LEADERS, Line
from quoth.formats.pdf.pdfium import Box, Word
from quoth.formats.pdf.tables import Row, Table
from quoth.formats.tables import labelled

_MOST_FIELDS = 500  # on a page. More are named by their tooltips, since the search for labels compares them all.
_REACH = 15  # points, from a field to the words that follow it
_LABEL_HEIGHTS = (-7, 25)  # points, from the top of a field to a label above it
_LONGEST_LABEL = 12  # words
_LONGEST_NAME = 4  # words. More are worth reading even if their field is empty, and so stay in the text.


class FormLine(NamedTuple):
    y: float
    text: str


@dataclass(eq=False)
class _Phrase:
    words: list[Word]
    is_taken: bool = False

    @property
    def box(self) -> Box:
        return Box(*self.words[0][:2], self.words[-1].right, self.words[0].top)

    def take(self) -> str:
        self.is_taken = True
        return LEADERS.sub("", " ".join(word.text for word in self.words))


def filled_in(words: list[Word], fields: list[Field]) -> tuple[list[Word], list[FormLine]]:
    """The words that are not labels, and a text for each line of fields. A blank form stays as it is printed."""
    if all(field.value in ("", UNTICKED) for field in fields):
        return words, []
    if len(fields) > _MOST_FIELDS:
        return words, [FormLine(f.box.top, labelled(f.tooltip or f.name, f.value)) for f in fields if f.value]
    labels = _Labels(_phrases(words, fields), fields)
    lines = [FormLine(line[0].box.top, labels.line_text(line)) for line in _lines(fields)]
    return [word for phrase in labels.phrases if not phrase.is_taken for word in phrase.words], lines


def with_form_lines(elements: list[Line | Table], page: int, lines: list[FormLine]) -> list[Line | Table]:
    """Each is a row of its own, after the last printed line that is above it."""
    heights = [(place, element.y) for place, element in enumerate(elements, 1) if isinstance(element, Line)]
    rows: dict[int, list[Line | Table]] = defaultdict(list)
    for y, text in lines:
        if text:
            place = next((place for place, height in reversed(heights) if height > y), 0)
            rows[place].append(Table([Row(page, [[text]])], has_bold_header=False))
    return rows[0] + [each for place, element in enumerate(elements, 1) for each in [element, *rows.get(place, ())]]


class _Labels:
    def __init__(self, phrases: list[_Phrase], fields: list[Field]) -> None:
        self.phrases, self._fields = phrases, fields
        self._columns: list[tuple[Box, str]] = []  # the fields so far whose label is above them

    def line_text(self, line: list[Field]) -> str:
        """Beside a box that is ticked, the others are choices that were not made."""
        has_tick = any(field.value == TICKED for field in line)
        parts = [self._choice(field, has_tick) if field.is_tick_box else self._entry(field) for field in line]
        return re.sub(r"(?<=[:?]);", "", "; ".join(filter(None, parts)))

    def _choice(self, field: Field, has_tick: bool) -> str:
        before, after = self._beside(field, -1), self._beside(field, 1)
        question = before.take() if before else ""
        if after is None or after.box.left - field.box.right > _REACH:
            option, question = question or self._name(field), ""
        else:
            option = after.take()
        answer = "" if has_tick and field.value == UNTICKED else f"{field.value} {option}"
        return f"{question.rstrip(': ')}: {answer}".strip() if question else answer

    def _entry(self, field: Field) -> str:
        before, after = self._beside(field, -1), self._beside(field, 1)
        if before and not field.name and not before.words[-1].text.endswith((":", "?", "_")):
            before = None  # a note in the margin, beside a line of prose
        goes_on = after and after.box.left - field.box.right < _REACH and not after.words[0].text[0].isupper()
        if before and goes_on:  # a blank in a sentence, which stays in its paragraph
            last = before.words[-1]
            before.words[-1] = last._replace(text=f"{LEADERS.sub('', last.text)} {field.value or '…'}".strip())
            return ""
        if before and not field.value and len(before.words) > _LONGEST_NAME:
            return ""
        label = before.take() if before else self._name(field)
        return field.value and labelled(label, field.value)

    def _beside(self, field: Field, side: int) -> _Phrase | None:
        """The nearest phrase to the left (-1) or right (1), unless it is taken or another field comes first."""
        others = [(phrase.box, phrase) for phrase in self.phrases] + [(f.box, None) for f in self._fields]
        level = [
            pair for pair in others if _are_level(pair[0], field.box) and (pair[0].left - field.box.left) * side > 0
        ]
        _, nearest = min(level, key=lambda pair: pair[0].left * side, default=(None, None))
        return None if nearest is None or nearest.is_taken else nearest

    def _name(self, field: Field) -> str:
        """For a field with no label to its left: the one above it or above its column, or else the file's own."""
        if not field.name:
            return ""
        longest = _LONGEST_LABEL if field.value else _LONGEST_NAME
        free = (each for each in self.phrases if not each.is_taken and len(each.words) <= longest)
        if above := [phrase for phrase in free if _is_over(phrase.box, field.box)]:
            self._columns.append((field.box, min(above, key=lambda phrase: phrase.box.bottom).take()))
            return self._columns[-1][1]
        for box, label in reversed(self._columns):
            if _is_over(box, field.box):
                self._columns.append((field.box, label))
                return label
        return field.tooltip or field.name.rpartition(".")[2]


def _phrases(words: list[Word], fields: list[Field]) -> list[_Phrase]:
    """Words with no more than a space between them. The lines that are printed to be written on are left out."""
    phrases: list[_Phrase] = []
    for word in words:
        box = Box(*word[:4])
        if LEADERS.fullmatch(word.text) and any(_are_level(box, field.box) for field in fields):
            continue
        last = phrases[-1].words[-1] if phrases else None
        if last and _are_level(box, Box(*last[:4])) and -1 < word.left - last.right < word.height:
            phrases[-1].words.append(word)
        else:
            phrases.append(_Phrase([word]))
    return phrases


def _lines(fields: list[Field]) -> Iterator[list[Field]]:
    line: list[Field] = []
    for field in sorted(fields, key=lambda field: -field.box.top):
        if line and not _are_level(field.box, line[0].box):
            yield sorted(line)
            line = []
        line.append(field)
    yield sorted(line)


def _are_level(box: Box, other: Box) -> bool:
    return other.bottom <= (box.bottom + box.top) / 2 <= other.top


def _is_over(box: Box, other: Box) -> bool:
    lowest, highest = _LABEL_HEIGHTS
    return lowest < box.bottom - other.top < highest and box.left < other.right and other.left < box.right
