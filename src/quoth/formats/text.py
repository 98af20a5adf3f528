"""Plain text files."""

from quoth.documents import Document
from quoth.formats.builder import verbatim
from quoth.formats.decoding import decode
from quoth.formats.plain import text_blocks


def read(data: bytes) -> Document:
    text = decode(data)
    return verbatim(text, text_blocks(text))
