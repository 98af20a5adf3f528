"""TREC's SGML collections: `<DOC>` after `<DOC>`, each with a `<DOCNO>` and a `<TEXT>`."""

import html
import re
from collections.abc import Iterator
from functools import partial
from gzip import GzipFile
from typing import Any, BinaryIO

from quoth.errors import InputError
from quoth.formats.builder import clean
from quoth.formats.decoding import decode
from quoth.formats.limits import MAX_FILE_BYTES, too_large
from quoth.formats.records import iso_date

_BOUNDARY = re.compile(rb"(</?DOC(?:\s[^<>]*)?>)", re.IGNORECASE)
_PARAGRAPH = re.compile(r"</?P>", re.IGNORECASE)
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|</?[A-Za-z][^<>]*>", re.DOTALL)
_ENTITY = re.compile(r"&#?\w{1,31};")  # with its semicolon: "R&regulation" holds no entity
_TITLES = "TITLE|HEADLINE|HEAD|HL|TI"  # each newspaper has its own


def sgml_records(stream: BinaryIO | GzipFile) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each document's first line number and record, holding one document at a time."""
    opened, body = 0, bytearray()
    is_empty, has_text = True, False
    for number, line in enumerate(iter(partial(stream.readline, MAX_FILE_BYTES), b""), 1):
        has_text = has_text or bool(line.strip())
        for position, piece in enumerate(_BOUNDARY.split(line)):
            if position % 2 == 0:
                body += piece if opened else b""
            elif piece.startswith(b"</") != bool(opened):
                raise _unclosed(opened) if opened else InputError(f"line {number}: </DOC> closes no <DOC>")
            elif opened:
                yield opened, _record(bytes(body), opened)
                opened, body, is_empty = 0, bytearray(), False
            else:
                opened = number
        if len(body) > MAX_FILE_BYTES:
            raise too_large(f"the document at line {opened}", MAX_FILE_BYTES)
    if opened:
        raise _unclosed(opened)
    if is_empty and has_text:
        raise InputError("not a TREC collection: it has no <DOC>")


def _unclosed(line: int) -> InputError:
    return InputError(f"line {line}: <DOC> is never closed")


def _record(data: bytes, line: int) -> dict[str, Any]:
    source = decode(data, line)
    identifier = _first("DOCNO", source)
    if not identifier:
        raise InputError(f"line {line}: <DOC> has no <DOCNO>")
    return {
        "id": identifier,
        "title": _first(_TITLES, source),
        "text": "\n\n".join(_fields("LP|LEADPARA|TEXT", source)),
        "date": iso_date(_first("DATE|DATE_TIME", source)),
    }


def _first(names: str, source: str) -> str:
    return clean(next(_fields(names, source), ""))


def _fields(names: str, source: str) -> Iterator[str]:
    for field in re.finditer(rf"<({names})(?:\s[^<>]*)?>(.*?)(?:</\1>|\Z)", source, re.DOTALL | re.IGNORECASE):
        text = _MARKUP.sub("", _PARAGRAPH.sub("\n\n", field[2]))
        yield _ENTITY.sub(lambda entity: html.unescape(entity[0]), re.sub(r"\n{3,}", "\n\n", text)).strip()
