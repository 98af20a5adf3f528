"""E-mail messages: subject, correspondents and body, then the messages and files that they enclose."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from itertools import groupby

from quoth.documents import BlockKind, Document
from quoth.errors import InputError
from quoth.formats import is_collection, is_supported, read_bytes
from quoth.formats.builder import Builder, clean
from quoth.formats.cautions import caution
from quoth.formats.decoding import decode
from quoth.formats.plain import text_blocks

_HEADERS = ("From", "To", "Cc", "Date")
_NO_CHARSET = ("us-ascii", "unknown-8bit")
_LINE = re.compile(r"^((?>(?:>(?![=\d]) ?)*))(.*?)\r?$", re.MULTILINE)  # the marks of a quotation, and the rest


def read(data: bytes) -> Document:
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    if not any(name in message for name in (*_HEADERS, "Subject")):
        raise InputError("not an e-mail message: it has no headers")
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InputError("encrypted: it needs the recipient's key")
    builder = Builder()
    _write_message(message, builder, level=1)

    headers = _headers(message)
    meta: dict[str, str | list[str]] = {name.lower(): text for name, text in headers.items() if name != "Date"}
    if attachments := [name for part in message.walk() if (name := part.get_filename())]:
        meta["attachments"] = attachments
    sent = getattr(message["Date"], "datetime", None)
    return builder.document(headers.get("Subject", ""), sent and sent.date().isoformat(), meta)


def _headers(message: MIMEPart) -> dict[str, str]:
    return {name: clean(str(message[name])) for name in (*_HEADERS, "Subject") if message[name]}


def _write_message(message: MIMEPart, builder: Builder, level: int) -> None:
    headers = _headers(message)
    builder.heading(headers.pop("Subject", ""), level)
    builder.add("; ".join(f"{name}: {text}" for name, text in headers.items()), BlockKind.ROW)
    for part in sorted(_parts(message), key=MIMEPart.is_attachment):
        if part.get_content_type() == "message/rfc822":
            enclosed = part.get_content()
            assert isinstance(enclosed, EmailMessage)
            _write_message(enclosed, builder, level=2)
        elif _is_body(part):
            _write_body(part, builder)
        elif (name := part.get_filename("")) and is_supported(name) and not is_collection(name):
            _write_attachment(name, _payload(part), builder)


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


def _write_attachment(name: str, data: bytes, builder: Builder) -> None:
    try:
        (document,) = read_bytes(name, data)
    except InputError as error:
        caution(f"an attachment was not read: {error}")
    else:
        builder.heading(name, 2)
        builder.include(document, below=2)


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
