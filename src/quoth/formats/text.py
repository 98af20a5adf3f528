"""Plain text files."""

import re
from collections.abc import Sequence

from quoth.documents import Block, Document
from quoth.formats.decoding import decode
from quoth.formats.drawn_tables import blanked, drawn_tables
from quoth.formats.furniture import furniture
from quoth.formats.plain import RECORD, SENTENCE_ENDS, text_blocks
from quoth.formats.verbatim import Table, verbatim

# One short line, or a few centred ones, then a blank line.
_OPENING = re.compile(r"\s{0,200}?((?:^ {8,80}\S.{0,70}\n){1,3}|^\w.{2,70}\n) *\n", re.MULTILINE)


def read(data: bytes) -> Document:
    text = decode(data)
    return verbatim(text, pieces(text), _title(text))


def _title(text: str) -> str:
    opening = _OPENING.match(text)
    lines = [line.strip() for line in opening[1].splitlines() if _is_words(line)] if opening else []
    if not lines or not lines[0][0].isupper() or RECORD.match(lines[0]) or lines[-1].endswith((*SENTENCE_ENDS, ",")):
        return ""
    return " ".join(lines)


def _is_words(line: str) -> bool:
    return "://" not in line and any(map(str.isalnum, line))


def pieces(text: str, found: Sequence[Block | Table] = ()) -> list[Block | Table]:
    """The text's tables and blocks, in order, with those that the caller has found and blanked."""
    tables = drawn_tables(text)
    blocks = text_blocks(blanked(text, [(table.start, table.end) for table in tables] + furniture(text)))
    return sorted([*found, *tables, *blocks], key=lambda piece: piece.start)
