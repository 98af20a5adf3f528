"""The document of a text format: its source as it stands, so that offsets match the file."""

from collections.abc import Iterable
from typing import NamedTuple

from quoth.documents import Block, BlockKind, Document
from quoth.formats.builder import clean, opening_heading
from quoth.formats.limits import MAX_UNPACKED_BYTES, too_large
from quoth.formats.plain import page_starts
from quoth.formats.tables import Rows, row_texts


class Table(NamedTuple):
    """A table that is drawn in a text, from `start` to `end`."""

    start: int
    end: int
    rows: Rows
    has_header: bool | None = True


def verbatim(source: str, pieces: Iterable[Block | Table], title: str = "", date: str | None = None) -> Document:
    """Only tables are rewritten, as a line a row."""
    parts: list[str] = []
    blocks: list[Block] = []
    copied = shift = 0
    for piece in pieces:
        if isinstance(piece, Block):
            blocks.append(Block(piece.start + shift, piece.end + shift, piece.kind, piece.level))
            continue
        parts.append(source[copied : piece.start])
        position = piece.start + shift
        for row in map(clean, row_texts(piece.rows, has_header=piece.has_header)):
            blocks.append(Block(position, position + len(row), BlockKind.ROW))
            parts.append(row + "\n")
            position += len(row) + 1
            if position > MAX_UNPACKED_BYTES:
                raise too_large("its text", MAX_UNPACKED_BYTES)
        copied = piece.end + 1
        shift = position - copied
    text = "".join([*parts, source[copied:]])
    title = title or opening_heading(text, blocks)
    return Document("", text, title, date, blocks=tuple(blocks), pages=page_starts(text))
