"""reStructuredText: plain text, but for its code, directives and comments.

docutils gives no offsets and rejects Sphinx's directives, so it is not used.
"""

import re
from collections.abc import Iterator

from quoth.documents import CAPTION_LEVEL, Block, BlockKind, Document
from quoth.formats.decoding import decode
from quoth.formats.drawn_tables import blanked
from quoth.formats.records import iso_date
from quoth.formats.text import pieces
from quoth.formats.verbatim import Table, verbatim

# A line that starts with ".. " or ends with "::", its options, and all that is indented under it.
_CONSTRUCT = re.compile(
    r"^(?P<indent>[ \t]*+)(?:(?P<dots>\.\.)(?: ++(?:(?P<name>[\w:-]+?)::(?!\S))? *(?P<argument>.*))?|.*::) *$"
    r"(?P<options>(?>(?:\n(?P=indent)[ \t]++:[\w-]++:(?!`).*)*))",
    re.MULTILINE,
)
_LINE = re.compile(r"\n([ \t]*+)(.*)")
_DATE_FIELD = re.compile(r"^:date: *(\S+)", re.MULTILINE | re.IGNORECASE)
_CODE = {"code", "code-block", "sourcecode", "parsed-literal", "doctest", "math"}
_TERMS = {"option", "cmdoption", "envvar", "confval", "describe"}
_TERMS |= {"function", "class", "method", "attribute", "exception", "data", "macro", "type"}
_UNREAD = {"toctree", "contents", "image", "index", "raw", "include", "literalinclude", "highlight", "meta"}


def read(data: bytes) -> Document:
    text = decode(data)
    markup: list[tuple[int, int]] = []
    found: list[Block | Table] = []
    position = 0
    while match := _CONSTRUCT.search(text, position):
        end, piece = _construct(text, match)
        markup.append((match.start() if match["dots"] else match.end(), end))
        found += piece
        position = max(end, match.start() + 1)
    date = _DATE_FIELD.search(text, 0, 2000)
    return verbatim(text, pieces(blanked(text, markup), found), date=date and iso_date(date[1]))


def _construct(text: str, match: re.Match[str]) -> tuple[int, list[Block | Table]]:
    """Where its markup ends, and what is read of that. Most directives hold prose, which is left in place."""
    name, argument = match["name"], match["argument"] or ""
    if name and argument and name.rpartition(":")[2] in _TERMS:  # its definition may run to many paragraphs
        start = match.start("argument")
        return match.end(), [Block(start, start + len(argument.rstrip()), BlockKind.HEADING, CAPTION_LEVEL - 1)]
    if name and name not in _CODE | _UNREAD | {"list-table"}:
        return (match.start("argument") if argument else match.end()), []
    if not name and argument.startswith("["):  # a footnote
        return match.start("argument"), []
    lines = list(_indented(text, match.end(), len(match["indent"].expandtabs())))
    if not lines:
        return match.end(), []
    start, end = lines[0].start(2), lines[-1].end()
    if name == "list-table":
        return end, [Table(start, end, _list_rows(lines), ":header-rows:" in match["options"])]
    return end, [Block(start, end, BlockKind.CODE)] if name in _CODE or not match["dots"] else []


def _indented(text: str, start: int, indent: int) -> Iterator[re.Match[str]]:
    """The lines from here that are indented further, without the blank ones."""
    floor = indent + 1
    for line in _LINE.finditer(text, start):
        if not line[2].strip():
            continue
        depth = len(line[1].expandtabs())
        if depth < floor:
            return
        floor = depth if floor == indent + 1 else floor  # prose resumes left of the first line
        yield line


def _list_rows(lines: list[re.Match[str]]) -> list[list[str]]:
    body = "\n".join(line[2] for line in lines)
    return [
        re.split(r"^-(?: |$)", row, flags=re.MULTILINE)[1:] for row in re.split(r"^\*\s+", body, flags=re.MULTILINE)
    ]
