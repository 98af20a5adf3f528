"""E-mail messages: subject, correspondents and body. Attachments are named, not read."""

from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart

from quoth.documents import BlockKind, Document
from quoth.errors import InputError
from quoth.formats.builder import Builder, clean
from quoth.formats.decoding import decode
from quoth.formats.plain import text_blocks

_HEADERS = ("From", "To", "Cc", "Date")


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
    body = message.get_body(preferencelist=("html", "plain"))  # HTML keeps the tables
    if body is None:
        return
    text = _text(body)
    if body.get_content_subtype() == "html":
        from quoth.formats.html import write_html

        write_html(text, builder)
    else:
        for start, end, kind, level in text_blocks(text):
            builder.add(text[start:end], kind, level and level + 1)


def _text(body: MIMEPart) -> str:
    payload = body.get_payload(decode=True)
    if body.get_content_charset() is None and isinstance(payload, bytes):
        return decode(payload)
    return str(body.get_content())
