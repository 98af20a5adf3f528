"""Plain text files."""

from collections.abc import Sequence

from quoth.documents import Block, Document
from quoth.formats.builder import Table, verbatim
from quoth.formats.decoding import decode
from quoth.formats.drawn_tables import blanked, drawn_tables
from quoth.formats.plain import text_blocks


def read(data: bytes) -> Document:
    text = decode(data)
    return verbatim(text, pieces(text))


def pieces(text: str, found: Sequence[Block | Table] = ()) -> list[Block | Table]:
    """The text's tables and blocks, in order, with those that the caller has found and blanked."""
    tables = drawn_tables(text)
    blocks = text_blocks(blanked(text, [(table.start, table.end) for table in tables]))
    return sorted([*found, *tables, *blocks], key=lambda piece: piece.start)
