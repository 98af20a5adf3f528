"""E-mail messages: subject, correspondents and body. Attachments are named, not read."""

from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart

from quoth.documents import BlockKind, Document
from quoth.errors import InputError
from quoth.formats.builder import Builder, clean
from quoth.formats.decoding import decode
from quoth.formats.plain import text_blocks

_HEADERS = ("From", "To", "Cc", "Date")
_NO_CHARSET = ("us-ascii", "unknown-8bit")


def read(data: bytes) -> Document:
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    if not any(name in message for name in (*_HEADERS, "Subject")):
        raise InputError("not an e-mail message: it has no headers")
    headers = {name: clean(str(message[name])) for name in (*_HEADERS, "Subject") if message[name]}
    builder = Builder()
    builder.heading(headers.get("Subject", ""), 1)
    builder.add("; ".join(f"{name}: {headers[name]}" for name in _HEADERS if name in headers), BlockKind.ROW)
    _write_body(message, builder)

    meta: dict[str, str | list[str]] = {name.lower(): text for name, text in headers.items() if name != "Date"}
    if attachments := [name for part in message.walk() if (name := part.get_filename())]:
        meta["attachments"] = attachments
    sent = getattr(message["Date"], "datetime", None)
    return builder.document(headers.get("Subject", ""), sent and sent.date().isoformat(), meta)


def _write_body(message: EmailMessage, builder: Builder) -> None:
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InputError("encrypted: it needs the recipient's key")
    for body in _bodies(message):
        text = _text(body)
        if body.get_content_subtype() == "html":
            from quoth.formats.html import write_html

            write_html(text, builder)
        else:
            for start, end, kind, level in text_blocks(text):
                builder.add(text[start:end], kind, level and level + 1)


def _bodies(part: MIMEPart) -> list[MIMEPart]:
    """Text may come in several parts, around a picture or a forwarded message. `get_body` gives only the first."""
    if part.is_attachment():
        return []
    if not part.is_multipart():
        return [part] if part.get_content_type() in ("text/plain", "text/html") else []
    inner = [bodies for each in part.iter_parts() if (bodies := _bodies(each))]
    if part.get_content_subtype() == "alternative":  # the last is the richest, and HTML keeps the tables
        inner = inner[-1:]
    return [body for bodies in inner for body in bodies]


def _text(body: MIMEPart) -> str:
    payload, charset = body.get_payload(decode=True), body.get_content_charset("us-ascii")
    assert isinstance(payload, bytes)
    if charset in _NO_CHARSET:
        return decode(payload)
    return payload.decode("cp1252" if charset == "iso-8859-1" else charset, "replace")  # as mail programs read it
