"""Writes paragraphs and tables as a document's blocks, keeping count of the pages."""

import re

from quoth.documents import BlockKind
from quoth.formats.builder import Builder, clean
from quoth.formats.headers import header_of
from quoth.formats.pdf.headings import Headings
from quoth.formats.pdf.hyphens import Joiner
from quoth.formats.pdf.paragraphs import BULLET, Paragraph
from quoth.formats.pdf.pdfium import HYPHEN
from quoth.formats.pdf.tables import Table
from quoth.formats.plain import LABEL, SENTENCE_ENDS, states_figure
from quoth.formats.superscripts import SUPERSCRIPTS
from quoth.formats.tables import body_texts, labelled

_CAPTION = re.compile(r"Tab\w*\.?\s[A-Z\d][\d.]*\s?[:–—.-]\s", re.IGNORECASE)
_WRAPPED_CODE = re.compile(r" ?(?:←-|←[֓↩]|↩)\n|\n(?:˓→|↪) ?")  # LaTeX's marks on a line that is too long
_WRAPPED_ADDRESS = re.compile(r"(://\S*[/._-])\n(?=\w[\w-]*[/.]\S*$)", re.MULTILINE)
_ARGUMENTS = re.compile(r"(?: ?<[^\s<>]+>)*")
_LONGEST_TERM = 120


class Writer:
    def __init__(self, joiner: Joiner, headings: Headings) -> None:
        self.builder = Builder()
        self._joiner, self._headings = joiner, headings
        self._page = -1

    def write(self, letterhead: list[str], flow: list[Paragraph | Table], page_count: int) -> None:
        self._turn_to(0)
        self.builder.letterhead(letterhead)
        term: Paragraph | None = None
        elements = _with_whole_tables(flow)
        for element, following in zip(elements, [*elements[1:], None], strict=False):
            if isinstance(element, Table):
                self._table(element)
            elif term is None and self._is_term(element, following):
                term = element
            else:
                self._paragraph(element, term)
                term = None
        self._turn_to(page_count - 1)

    def _turn_to(self, page: int, back: int | None = None) -> None:
        while self._page < page:
            self._page += 1
            self.builder.page(back)

    def _is_term(self, paragraph: Paragraph, following: Paragraph | Table | None) -> bool:
        """A bold line that is no heading names the text under it, as does a short one above indented text."""
        if not isinstance(following, Paragraph) or following.is_code:
            return False
        line, below = paragraph.lines[0], following.lines[0]
        if following.is_definition:
            return not self._headings.level(paragraph)
        if len(paragraph.lines) > 1 or len(line.text) > _LONGEST_TERM or below.page != line.page:
            return False
        if below.is_bold or _is_item(following) or _opens_with_option(following) or line.size > 1.5 * below.size:
            return False
        indent = min(under.left for under in following.lines[:2]) - line.left  # not just that of a first line
        is_indented = line.size < indent < 5 * line.size and len(line.text) < _LONGEST_TERM / 2
        is_named = line.is_bold or (is_indented and not line.text.endswith((".", ":")) and not BULLET.match(line.text))
        if not is_named or self._headings.level(following) or (not is_indented and states_figure(line.text)):
            return False
        return not self._headings.level(paragraph) or (is_indented and line.size <= below.size)

    def _paragraph(self, paragraph: Paragraph, term: Paragraph | None) -> None:
        lines, level = paragraph.lines, self._headings.level(paragraph)
        self._turn_to(lines[0].page)
        notes = [*(term.notes if term else []), *paragraph.notes]
        # Notes follow their paragraph, unless that would change their page or cut into its last sentence.
        ending = lines[-1].text.rstrip(SUPERSCRIPTS)
        is_open = ending.endswith(":") or not (ending.endswith(SENTENCE_ENDS) or _is_item(paragraph))
        notes_first = (is_open and not level) or any(note.lines[0].page < lines[-1].page for note in notes)
        if notes_first:
            self._notes(notes, paragraph)
        if paragraph.is_code:
            code = "\n".join(line.text for line in lines).replace(HYPHEN, "-")
            self.builder.add(_WRAPPED_ADDRESS.sub(r"\1", _WRAPPED_CODE.sub("", code)), BlockKind.CODE)
        elif level:
            self.builder.heading(self._text(paragraph), level)
        else:
            self.builder.add(*self._prose(paragraph, term))
        for page in range(lines[0].page + 1, lines[-1].page + 1):
            rest = self._joiner.join([line.text for line in lines if line.page >= page])
            self._turn_to(page, back=len(clean(rest)))
        if not notes_first:
            self._notes(notes, paragraph)

    def _notes(self, notes: list[Paragraph], caller: Paragraph) -> None:
        is_in_list = _is_item(caller) or caller.lines[0].bold_length  # where a paragraph would end the list
        for note in notes:
            self.builder.add(self._text(note), BlockKind.ITEM if is_in_list else BlockKind.PARAGRAPH)

    def _text(self, paragraph: Paragraph) -> str:
        return self._joiner.join([line.text for line in paragraph.lines])

    def _prose(self, paragraph: Paragraph, term: Paragraph | None) -> tuple[str, BlockKind]:
        first, text = paragraph.lines[0], self._text(paragraph)
        if term:
            is_definition = first.left > term.lines[0].left + 2
            return labelled(self._text(term), text), BlockKind.ITEM if is_definition else BlockKind.PARAGRAPH
        if bullet := BULLET.match(text):
            return text[bullet.end() :], BlockKind.ITEM
        if LABEL.match(text):
            return text, BlockKind.ITEM
        arguments = _ARGUMENTS.match(text, first.bold_length) if first.bold_length else None
        cut = arguments.end() if arguments else 0
        name, definition = text[:cut], text[cut:].lstrip(" :\xa0")
        hangs = paragraph.lines[-1].left > first.left + 2
        if name and definition and not name.endswith((".", ",")) and (hangs or not definition[0].islower()):
            return labelled(name, definition), BlockKind.ITEM
        return text, BlockKind.PARAGRAPH

    def _table(self, table: Table) -> None:
        pages = [row.page for row in table.rows]
        rows = [[self._joiner.join(cell) for cell in row.cells] for row in table.rows]
        self._turn_to(pages[0])
        self.builder.caption(table.caption)
        header, depth = header_of(rows, table.has_bold_header or None)
        if depth and rows[0][0] and not any(rows[0][1:]):  # a title across the table
            self.builder.caption(rows.pop(0)[0])
            pages, (header, depth) = pages[1:], header_of(rows)
        for page, text in zip(pages[depth:], body_texts(header, rows[depth:]), strict=True):
            self._turn_to(page)
            self.builder.add(text, BlockKind.ROW)


def _is_item(paragraph: Paragraph) -> bool:
    return bool(BULLET.match(paragraph.lines[0].text) or LABEL.match(paragraph.lines[0].text))


def _opens_with_option(paragraph: Paragraph) -> bool:
    return paragraph.lines[0].bold_length > 0 and paragraph.lines[0].text.startswith("-")


def _with_whole_tables(flow: list[Paragraph | Table]) -> list[Paragraph | Table]:
    """Give tables their captions, from above or below, and join the parts that a page break made."""
    result: list[Paragraph | Table] = []
    for element in flow:
        last = result[-1] if result else None
        if isinstance(element, Paragraph):
            if isinstance(last, Table) and not last.caption and (caption := _caption(element)):
                last.caption = caption
                continue
        elif isinstance(last, Table) and _goes_on(last, element):
            last.rows += element.rows[element.rows[0].cells == last.rows[0].cells :]
            continue
        elif isinstance(last, Paragraph) and (caption := _caption(last)):
            element.caption = caption
            result.pop()
        result.append(element)
    return result


def _caption(paragraph: Paragraph) -> str:
    text = " ".join(line.text for line in paragraph.lines)
    return text if _CAPTION.match(text) and len(paragraph.lines) <= 3 and not paragraph.notes else ""


def _goes_on(table: Table, part: Table) -> bool:
    header, first = table.rows[0], part.rows[0]
    if first.page != table.rows[-1].page + 1 or not 1 < len(first.cells) == len(header.cells):
        return False
    return not part.has_bold_header or (first.cells == header.cells and not table.caption)
