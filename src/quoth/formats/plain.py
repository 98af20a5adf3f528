"""The structure of plain text: paragraphs, records, list items and headings.

A line wrongly taken for a heading is no longer read as text, so doubt is settled against headings.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from quoth.documents import Block, BlockKind

_BULLET = re.compile(r"[-*+•◦▪▫‣⁃●○■□·–—]\s+(?=\S)")
LABEL = re.compile(r"(?:\d{1,2}(?:\.\d{1,2}){0,4}[.)]|\(?(?:[a-z]|[ivx]{1,4}|\d{1,2})\)|[a-z]\.)\s+(?=\S)")
SENTENCE_ENDS = (".", "!", "?", ":", ";", "…", '."', ".”", ".)", "»")

_BLANK_LINES = re.compile(r"\n(?>(?:[^\S\n]*+\n)+)")
_RULE = re.compile(r"[-=~^*#_+`'\"|:.─━═\s]{3,}")
_UNDERLINE = re.compile(r"([-=~^*#_+`'\"─━═])\1{2,}+")
RECORD = re.compile(
    r"\w[\w ./'’()-]{0,30}(?:\s?:\s|\s?=)"  # key: value
    r"|\[?(?:\d{4}[-/]\d\d[-/]\d\d|(?:\w{3} +\d+ )?\d\d:\d\d|\d+\.\d+\.\d+\.\d+ )"  # a line of a log
)
_SECTION_NUMBER = re.compile(
    r"(?:[^\W\d]{4,9}\s(?=\w+[.:]\s))?((?:\d{1,2}|[A-Z](?=\.))(?:\.\d{1,2})*)[.:]?[ \xa0]+(?=\S)"
)
_RUN_IN_HEADING = re.compile(r"\d{1,2}(?:\.\d{1,2})*\. +([^.:;,\n]{3,60})\.\s+(?=[A-Z])")
_COLUMN_GAP = re.compile(r"\S(?: {4}|\t)\s*+(?![*#|]$)")  # but not before the side of a frame
_FIGURE_STATED = re.compile(r"^\D+:\s\D{0,12}\d|[$€£] ?\d|\d\s?[$€£]")
_WIDEST_WRAP = 140
_LONGEST_HEADING = 80
_LONGEST_QUESTION = 200
_FEWEST_QUESTIONS = 3  # fewer are rhetorical


def text_blocks(text: str) -> tuple[Block, ...]:
    if "\n" not in text:
        return tuple(_trimmed(text, 0, len(text)))
    blocks: list[Block] = []
    underlines: dict[str, int] = {}
    for start, end in stretches(text):
        if text.find("\n", start, end) < 0:
            blocks += _single_line(text, start, end)
        else:
            blocks += _lines(text, start, end, underlines)
    return tuple(_with_headings(text, blocks))


def page_starts(text: str) -> tuple[int, ...]:
    """Form feeds part pages. A text without any has no pages."""
    return (0, *(match.end() for match in re.finditer("\f", text))) if "\f" in text else ()


def stretches(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of what lies between blank lines."""
    start = 0
    for gap in _BLANK_LINES.finditer(text):
        yield start, gap.start()
        start = gap.end()
    yield start, len(text)


def _trimmed(text: str, start: int, end: int) -> list[Block]:
    """The stretch without the space around it, unless nothing is left."""
    content = text[start:end].lstrip()
    start = end - len(content)
    return [Block(start, start + len(content.rstrip()))] if content else []


def _single_line(text: str, start: int, end: int) -> list[Block]:
    return [_marked(text, b) for b in _trimmed(text, start, end) if not _RULE.fullmatch(text, b.start, b.end)]


def _marked(text: str, line: Block) -> Block:
    """A line that opens a list item becomes one. A bullet is markup; a number can be referred to."""
    start, end = line.start, line.end
    if bullet := _BULLET.match(text, start, end):
        is_framed = text.endswith(" " + text[start], start, end)
        return line if is_framed else Block(bullet.end(), end, BlockKind.ITEM)
    return Block(start, end, BlockKind.ITEM) if LABEL.match(text, start, end) else line


def _lines(text: str, start: int, end: int, underlines: dict[str, int]) -> list[Block]:
    """Lines with no blank one between them: join those that were wrapped."""
    lines = text[start:end].split("\n")
    width = max(map(len, lines))
    is_prose = _is_prose(lines)
    blocks: list[Block] = []
    above, opening = "", ""  # the line before, and the first line of its block
    for line in lines:
        content = line.strip()
        first = start + len(line) - len(line.lstrip())
        start += len(line) + 1
        if not content or _RULE.fullmatch(content):
            if above and above.strip() == opening and _underlines(content, opening):
                level = section_depth(opening) or underlines.setdefault(content[0], len(underlines) + 1)
                blocks[-1] = blocks[-1]._replace(kind=BlockKind.HEADING, level=level)
            above = ""
            continue
        block = _marked(text, Block(first, first + len(content)))
        if _COLUMN_GAP.search(content) and (not above or _COLUMN_GAP.search(opening)):  # a term and its definition
            block = block._replace(kind=BlockKind.ITEM)
        if above and _defines(above, opening, line) and block.kind is BlockKind.PARAGRAPH:
            blocks[-1] = Block(blocks[-1].start, block.end, BlockKind.ITEM)
        elif above and is_prose and _continues(blocks[-1], block, opening, above, content, width):
            blocks[-1] = Block(blocks[-1].start, block.end, blocks[-1].kind)
        else:
            blocks.append(block)
            opening = content
        above = line.rstrip()
    return blocks


def _defines(above: str, opening: str, line: str) -> bool:
    """Whether a line is indented under a term, or under the first line of an item."""
    indent = len(above) - len(opening)
    is_deeper = line.startswith((" " * (indent + 2), above[:indent] + "\t"))
    return is_deeper and above.strip() == opening and not opening.endswith((".", "!", "?"))


def _is_prose(lines: list[str]) -> bool:
    """Many lines without one end of a sentence are a list of things."""
    return len(lines) < 5 or any(". " in line or line.rstrip().endswith(SENTENCE_ENDS) for line in lines)


def _underlines(rule: str, title: str) -> bool:
    fits = len(title) <= min(len(rule) * 2, _WIDEST_WRAP) and not title.endswith(".")
    return fits and _UNDERLINE.fullmatch(rule) is not None


def _continues(block: Block, line: Block, opening: str, above: str, content: str, width: int) -> bool:
    """Whether a line goes on with the block above it."""
    is_open = not above.endswith(SENTENCE_ENDS)
    # A wrapped line ends because the next word would not have fitted.
    is_full = 30 <= width <= _WIDEST_WRAP and len(above) + len(content.partition(" ")[0]) >= 0.8 * width
    if line.kind is BlockKind.ITEM:  # unless the line above ran on, as in "see section\n7. It says"
        return block.kind is not BlockKind.ITEM and is_open and is_full and content[0].isdigit()
    if RECORD.match(content) and RECORD.match(opening):
        return False
    if is_open:
        return is_full or (content[0].islower() and len(above) <= _WIDEST_WRAP)
    return is_full and (above.strip() != opening or not content.endswith(SENTENCE_ENDS))


def section_depth(line: str) -> int:
    """2 for "4.1. Powers", 1 for "Chapter 4. Votes", 0 for a line without a section number."""
    number = _SECTION_NUMBER.match(line)
    if number is None or not (line[number.end()].isupper() or "." in number[1]):
        return 0
    return number[1].count(".") + 1 if "." in number[0] or ":" in number[0] else 0


def states_figure(line: str) -> bool:
    """Whether a line is a fact such as "Total due: £1,728", however boldly it is set."""
    return _FIGURE_STATED.search(line) is not None


def _is_title_case(words: str) -> bool:
    long_words = [word for word in words.split() if len(word) > 3]
    return 5 * sum(word[0].islower() for word in long_words) <= len(long_words)


def _with_headings(text: str, blocks: list[Block]) -> Iterator[Block]:
    depth = 0  # of the last heading that showed its level
    questions = _questions(text, blocks)
    for block, following in zip_longest(blocks, blocks[1:]):
        if block.kind is BlockKind.HEADING:
            depth = block.level
        elif following and (block in questions or _stands_over(text, block, following)):
            line = text[block.start : block.end]
            if level := _numbered_heading(line, text[following.start : following.end]):
                depth = level
                block = Block(block.start, block.end, BlockKind.HEADING, level)
            elif block.kind is BlockKind.PARAGRAPH and (block in questions or _is_bare_heading(line, following)):
                block = Block(block.start, block.end, BlockKind.HEADING, depth + 1)
        elif block.kind is BlockKind.ITEM:
            run_in = _RUN_IN_HEADING.match(text, block.start, block.end)
            if run_in and run_in[1].count(" ") < 6 and _is_title_case(run_in[1]):
                depth = section_depth(run_in[0])
                yield Block(block.start, run_in.end(1), BlockKind.HEADING, depth or 1)
                block = Block(run_in.end(), block.end)
        yield block


def _questions(text: str, blocks: list[Block]) -> set[Block]:
    """Those of a FAQ: each is a block of its own, above one that is not a question."""
    questions = {
        block
        for block, following in pairwise(blocks)
        if text[block.end - 1] == "?" != text[following.end - 1] and block.end - block.start <= _LONGEST_QUESTION
    }
    return questions if len(questions) >= _FEWEST_QUESTIONS else set()


def _stands_over(text: str, block: Block, following: Block) -> bool:
    """Whether a block is a short line on its own: between blank lines, or above an unwrapped paragraph."""
    if block.end - block.start > _LONGEST_HEADING or text.find("\n", block.start, block.end) >= 0:
        return False
    before = text[max(block.start - _LONGEST_HEADING, 0) : block.start]
    if before.strip() and before.count("\n", len(before.rstrip())) < 2:
        return False
    return text.count("\n", block.end, following.start) > 1 or following.end - following.start > _WIDEST_WRAP


def _numbered_heading(line: str, following: str) -> int:
    """The level of a numbered line, or 0 if it reads as an item of a list."""
    number = line.split()[0].removesuffix(".")
    depth = 1 if number.isdecimal() and following.startswith((f"{number}.1 ", f"{number}.1.")) else section_depth(line)
    if not depth or line.endswith((";", ",", ":")) or (line.endswith(".") and not _is_title_case(line)):
        return 0
    return 0 if section_depth(following) == depth else depth


def _is_bare_heading(line: str, following: Block) -> bool:
    """A few words, with no punctuation or figures of their own, above a real paragraph."""
    return (
        line[0].isupper()
        and line[-1].isalpha()
        and line.count(" ") < (10 if line.isupper() else 6)
        and not re.search(r"[\d:;.=@]", line)
        and following.end - following.start > _LONGEST_HEADING
    )
