"""Bytes to text, and JSON Lines to objects."""

import io
import re
from collections.abc import Iterator
from functools import partial
from gzip import GzipFile
from typing import Any, BinaryIO

import orjson

from quoth.errors import InputError
from quoth.formats.cautions import caution
from quoth.formats.limits import MAX_FILE_BYTES, too_large

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the strictest first
_BYTE_ORDER_MARK = "\ufeff"
_UNDECODED = re.compile("[\udc80-\udcff]")
_SAMPLE_BYTES = 1 << 16


def decode(data: bytes, first_line: int = 1) -> str:
    """The text of UTF-8, UTF-16 or Windows-1252 bytes, with "\\n" at the end of each line."""
    text = data.decode(_encoding(data, first_line)).removeprefix(_BYTE_ORDER_MARK)
    if "\0" in text:
        raise InputError("binary data, not text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def json_objects(stream: BinaryIO | GzipFile) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object, in constant memory. Blank lines are skipped."""
    encoding = _encoding(_first_lines(stream))
    lines = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    for number, line in enumerate(iter(partial(lines.readline, MAX_FILE_BYTES), ""), 1):
        if len(line) == MAX_FILE_BYTES:
            raise too_large(f"line {number}", MAX_FILE_BYTES)
        if content := line.removeprefix(_BYTE_ORDER_MARK).strip():
            yield number, _object(content, number)


def _encoding(data: bytes, first_line: int = 1) -> str:
    from charset_normalizer import from_bytes

    # Its own ranking takes short French for Baltic, and tables or logs for binary data. So it is
    # only asked which of our encodings fit.
    matches = from_bytes(data, steps=1, threshold=10, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    fitting = [encoding for match in matches for encoding in match.could_be_from_charset]
    if not fitting:
        raise InputError(f"binary data, or not in UTF-16 or Windows-1252; {_fault_in_utf8(data, first_line)}")
    encoding = min(fitting, key=_ENCODINGS.index)
    if encoding == "cp1252":  # nearly any bytes fit it, among them UTF-8 with one that has gone astray
        doubt = "so all of it was read as Windows-1252; if it is meant to be UTF-8, its accents are wrong"
        caution(f"{_fault_in_utf8(data, first_line)}, {doubt}: mend that line")
    return encoding


def _fault_in_utf8(data: bytes, first_line: int) -> str:
    """Where to look, for a message."""
    before = _UNDECODED.split(data.decode(errors="surrogateescape"), maxsplit=1)[0]
    line = first_line + before.count("\n")
    return f"line {line} is not valid UTF-8"


def _first_lines(stream: BinaryIO | GzipFile) -> bytes:
    """A sample that ends between two characters. The stream is rewound."""
    sample = stream.read(_SAMPLE_BYTES) + stream.readline(MAX_FILE_BYTES)
    sample += stream.read(len(sample) % 2)  # the second half of a UTF-16 line feed
    stream.seek(0)
    return sample


def _object(line: str, number: int) -> dict[str, Any]:
    try:
        value = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        if "UTF-8" in error.msg:
            raise InputError(f"line {number}: not valid UTF-8; save the file as UTF-8") from None
        cause = f"not valid JSON at column {error.colno} ({error.msg})"
        raise InputError(f"line {number}: {cause}; each line must be one JSON object") from None
    if not isinstance(value, dict):
        raise InputError(f"line {number}: each line must be one JSON object, in braces")
    return value
