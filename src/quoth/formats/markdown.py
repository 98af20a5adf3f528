"""Markdown (CommonMark with tables and front matter). The parser gives the lines of each block."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, chain

from markdown_it import MarkdownIt
from markdown_it.token import Token

from quoth.documents import Block, BlockKind, Document
from quoth.formats.builder import Builder, clean
from quoth.formats.decoding import decode
from quoth.formats.records import iso_date
from quoth.formats.verbatim import Table, verbatim

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\n(?=(?>(?:#[^\n]*\n)*)[\w-]+ *[:=]).{0,10000}?\n\1 *$", re.DOTALL | re.MULTILINE
)
_FIELD = re.compile(r"""^(\w+) *[:=](?: *[>|]-?$)?(?:\n(?= ))? *(\S.*(?:\n +\S.*)*)""", re.MULTILINE)
_READ_FIELDS = {"description", "summary", "abstract", "author"}
_HTML_TABLE = re.compile(r"\s*<table\b.*</table>\s*", re.DOTALL | re.IGNORECASE)
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)
_IMAGES = re.compile(r"(?:\[?!\[[^\[\]]*\]\([^()]*\)(?:\]\([^()]*\))?\s*)+")


def read(data: bytes) -> Document:
    text = decode(data)
    matter = match[0] if (match := _FRONT_MATTER.match(text)) else ""
    fields = {field[1].lower(): field for field in _FIELD.finditer(matter)}
    title, date = (clean(fields[name][2]).strip("\"'") if name in fields else "" for name in ("title", "date"))
    records = sorted(Block(*field.span(), BlockKind.ITEM) for name, field in fields.items() if name in _READ_FIELDS)
    tokens = _parser().parse("\n" * matter.count("\n") + text[len(matter) :])
    return verbatim(text, chain(records, _pieces(text, tokens)), title, iso_date(date))


@cache
def _parser() -> MarkdownIt:
    # Inline markup stays in the text, so it is not parsed.
    return MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable(["inline", "text_join"])


def _pieces(text: str, tokens: list[Token]) -> Iterator[Block | Table]:
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    stream = iter(tokens)
    open_items = 0
    for token in stream:
        if token.tag == "li":
            open_items += token.nesting
        if token.map is None:
            continue
        start, end = line_starts[token.map[0]], line_starts[token.map[1]] - 1
        match token.type:
            case "table_open":
                yield Table(start, end, _rows(stream))
            case "heading_open":
                yield from _block(text, next(stream), start, end, BlockKind.HEADING, int(token.tag[1]))
            case "inline" if not _IMAGES.fullmatch(token.content):
                is_item = open_items or "\n: " in token.content  # or a term with its definition
                yield from _block(text, token, start, end, BlockKind.ITEM if is_item else BlockKind.PARAGRAPH)
            case "fence":
                yield from _block(text, token, line_starts[token.map[0] + 1], end, BlockKind.CODE)
            case "code_block":
                yield from _block(text, token, start, end, BlockKind.CODE)
            case "html_block" if _HTML_TABLE.fullmatch(token.content):
                yield Table(start, end, _html_rows(token.content), has_header=False)
            case "html_block":
                yield from _between_tags(text, start, end)


def _block(text: str, token: Token, start: int, end: int, kind: BlockKind, level: int = 0) -> Iterator[Block]:
    """Find a token's content among its lines, which also hold its markers."""
    if content := token.content.strip():
        first, last = content.partition("\n")[0].strip(), content.rpartition("\n")[2].strip()
        opening, closing = text.find(first, start, end), text.rfind(last, start, end)
        yield Block(max(opening, start), end if closing < 0 else closing + len(last), kind, level)


def _rows(stream: Iterator[Token]) -> list[list[str]]:
    rows: list[list[str]] = []
    while (token := next(stream)).type != "table_close":
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token.content.replace("<br>", " ").replace("**", ""))
    return rows


def _html_rows(source: str) -> list[list[str]]:
    """Each is written already, with its header, and so is one cell."""
    from quoth.formats.html import write_html

    write_html(source, builder := Builder())
    table = builder.document()
    return [[table.text[block.start : block.end]] for block in table.blocks]


def _between_tags(text: str, start: int, end: int) -> Iterator[Block]:
    """The text of embedded HTML, without the tags and comments around it."""
    masked = _TAG.sub(lambda tag: " " * len(tag[0]), text[start:end])
    if not masked.isspace():
        yield Block(end - len(masked.lstrip()), start + len(masked.rstrip()))
