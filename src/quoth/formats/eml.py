"""E-mail messages: subject, correspondents and body, then the messages and files that they enclose."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from itertools import groupby

from quoth.documents import BlockKind, Document
from quoth.errors import InputError
from quoth.formats import is_collection, is_supported, naming_errors, read_bytes
from quoth.formats.builder import Builder, clean
from quoth.formats.cautions import caution
from quoth.formats.decoding import decode
from quoth.formats.limits import MAX_ENCLOSURES, as_one_file, too_deep
from quoth.formats.plain import text_blocks

_HEADERS = ("From", "To", "Cc", "Date")
_NO_CHARSET = ("us-ascii", "unknown-8bit")
_LINE = re.compile(r"^((?>(?:>(?![=\d]) ?)*))(.*?)\r?$", re.MULTILINE)  # the marks of a quotation, and the rest


def read(data: bytes) -> Document:
    message, builder = _parse(data), Builder()
    with as_one_file():
        _write_message(message, builder, depth=0)

    headers = _headers(message)
    meta: dict[str, str | list[str]] = {name.lower(): text for name, text in headers.items() if name != "Date"}
    if attachments := [name for part in message.walk() if (name := part.get_filename())]:
        meta["attachments"] = attachments
    sent = getattr(message["Date"], "datetime", None)
    return builder.document(headers.get("Subject", ""), sent and sent.date().isoformat(), meta)


def _parse(data: bytes) -> EmailMessage:
    try:
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    except RecursionError:
        raise too_deep(MAX_ENCLOSURES) from None
    if not any(name in message for name in (*_HEADERS, "Subject")):
        raise InputError("not an e-mail message: it has no headers")
    return message


def _headers(message: MIMEPart) -> dict[str, str]:
    return {name: clean(str(message[name])) for name in (*_HEADERS, "Subject") if message[name]}


def _write_message(message: MIMEPart, builder: Builder, depth: int) -> None:
    if depth > MAX_ENCLOSURES:
        raise too_deep(MAX_ENCLOSURES)
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InputError("encrypted: it needs the recipient's key")
    headers = _headers(message)
    builder.heading(headers.pop("Subject", ""), 2 if depth else 1)
    builder.add("; ".join(f"{name}: {text}" for name, text in headers.items()), BlockKind.ROW)
    for part in sorted(_parts(message), key=MIMEPart.is_attachment):
        if _is_body(part):
            _write_body(part, builder)
        elif enclosed := _enclosure(part, depth + 1):
            builder.heading(enclosed.id, 2)
            builder.include(enclosed, below=2 if enclosed.id else 0)


def _enclosure(part: MIMEPart, depth: int) -> Document | None:
    """An attached file, whose id is its name, or a forwarded message, which has none."""
    name = part.get_filename("")
    is_forwarded = part.get_content_type() == "message/rfc822"
    try:
        if is_forwarded or name.lower().endswith(".eml"):
            with naming_errors(name or "a forwarded message"):
                message = part.get_content() if is_forwarded else _parse(_payload(part))
                assert isinstance(message, EmailMessage)
                _write_message(message, builder := Builder(), depth)
            return builder.document()
        if is_supported(name) and not is_collection(name):
            return next(read_bytes(name, _payload(part)))
    except InputError as error:
        caution(f"an attachment was not read: {error}")
    return None


def _parts(part: MIMEPart) -> Iterator[MIMEPart]:
    """Text may come in several parts, around a picture or a forwarded message. `get_body` gives only the first."""
    if part.get_content_maintype() != "multipart":
        yield part
        return
    inner = [list(_parts(each)) for each in part.iter_parts()]
    if part.get_content_subtype() == "alternative":  # the last is the richest, and HTML keeps the tables
        inner = [parts for parts in inner if any(map(_is_body, parts))][-1:]
    yield from (each for parts in inner for each in parts)


def _is_body(part: MIMEPart) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not part.is_attachment()


def _write_body(body: MIMEPart, builder: Builder) -> None:
    text = _text(body)
    if body.get_content_subtype() == "html":
        from quoth.formats.html import write_html

        write_html(text, builder)
        return
    text = _unquoted(text)
    if str(body.get_param("delsp")).lower() == "yes":  # then a space that ends a line only marks where it wraps
        text = re.sub(r"(?<!^--) \n", "", text, flags=re.MULTILINE)
    builder.include(Document("", text, blocks=text_blocks(text)), below=1)


def _unquoted(text: str) -> str:
    """Each writer's lines, without the marks that would land inside their sentences."""
    turns = groupby(_LINE.findall(text), key=lambda line: line[0].count(">"))
    return "\n\n".join("\n".join(words for _, words in lines) for _, lines in turns)


def _payload(part: MIMEPart) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _text(body: MIMEPart) -> str:
    charset = body.get_content_charset("us-ascii")
    if charset in _NO_CHARSET:
        return decode(_payload(body))
    try:
        return _payload(body).decode("cp1252" if charset == "iso-8859-1" else charset, "replace")  # as mail programs do
    except LookupError:
        raise InputError(f"its character set, {charset!r}, is unknown") from None
