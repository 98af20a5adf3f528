import io
import zipfile
from email.message import EmailMessage

import pytest

from quoth.errors import UnreadableFileError
from quoth.formats import gathering_cautions, limits


def mail(subject, body, **options):
    message = EmailMessage()
    message["Subject"] = subject
    message.set_content(body, **options)
    return message


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_headers_and_body(read, subtype):
    message = mail("Loyer d'été", "Le loyer est dû.", subtype=subtype, charset="iso-8859-1")
    message["From"], message["Date"] = "Zoé <zoe@example.org>", "Mon, 30 Jun 2031 23:30:00 -0500"
    message.add_attachment(b"png", maintype="image", subtype="png", filename="plan.png")
    document = read("a.eml", message.as_bytes())
    assert (document.title, document.date) == ("Loyer d'été", "2031-06-30")
    assert document.meta == {"from": "Zoé <zoe@example.org>", "subject": "Loyer d'été", "attachments": ["plan.png"]}
    assert "From: Zoé" in document.text
    assert document.text.endswith("\n\nLe loyer est dû.\n")


def test_text_on_both_sides_of_a_picture(read):
    message = mail("Lease", "The rent is 900.")
    message.add_attachment(b"png", "image", "png", disposition="inline")
    message.add_attachment("The term is nine years.", disposition="inline")
    assert read("a.eml", message.as_bytes()).text == "Lease\n\nThe rent is 900.\n\nThe term is nine years.\n"


@pytest.mark.parametrize("disposition", ["inline", "attachment"])
def test_a_forwarded_message_keeps_its_own_sender(outline, disposition):
    message, forwarded = mail("Fwd", "See below."), mail("Deposit", "It is 1,800.")
    forwarded["From"] = "zoe@example.org"
    message.add_attachment(forwarded, disposition=disposition)
    assert outline("a.eml", message.as_bytes())[2:] == [
        "h2 Deposit",
        "row From: zoe@example.org",
        "paragraph It is 1,800.",
    ]


def test_attachments_are_read_under_their_names_and_a_bad_one_is_reported(outline):
    message = mail("Lease", "See the files.")
    message.add_attachment(b"%PDF", "application", "pdf", filename="torn.pdf")
    message.add_attachment("Rents\n\nSite,Rent\nwest,900\n", filename="rents.csv")
    with gathering_cautions() as cautions:
        assert outline("a.eml", message.as_bytes())[2:] == ["h2 rents.csv", "h4 Rents", "row Site: west; Rent: 900"]
    assert cautions == ["an attachment was not read: torn.pdf: corrupt, or not a PDF"]


def test_quoted_lines_lose_their_marks(outline):
    body = "Zoe wrote:\n> The rent is due on the first day of\n> each month.\n>> when is it due?\n>5 days is late."
    assert outline("a.eml", mail("Rent", body).as_bytes().replace(b"\n", b"\r\n"))[1:] == [
        "paragraph Zoe wrote:",
        "paragraph The rent is due on the first day of each month.",
        "paragraph when is it due?",
        "paragraph >5 days is late.",
    ]


def test_flowed_text_may_wrap_inside_a_word(read):
    data = b"Subject: Rent\nContent-Type: text/plain; format=flowed; delsp=yes\n\nIt is  \n900 eu \nros."
    assert read("a.eml", data).text.endswith("It is 900 euros.\n")


@pytest.mark.parametrize(("declared", "actual"), [("iso-8859-1", "cp1252"), ("us-ascii", "utf-8")])
def test_an_understated_character_set(read, declared, actual):
    data = f"Subject: Bail\nContent-Type: text/plain; charset={declared}\n\nL’été coûte 3 €.".encode(actual)
    assert read("a.eml", data).text.endswith("L’été coûte 3 €.\n")


def test_an_unknown_character_set_is_named(read):
    with pytest.raises(UnreadableFileError, match="its character set, 'x-own', is unknown"):
        read("a.eml", b"Subject: Rent\nContent-Type: text/plain; charset=x-own\n\n900")


def test_a_forwarded_message_that_cannot_be_read_does_not_spoil_the_rest(read):
    message, forwarded = mail("Fwd", "See below."), mail("Deposit", "It is 1,800.")
    forwarded.set_param("charset", "x-own")
    message.add_attachment(forwarded)
    with gathering_cautions() as cautions:
        assert read("a.eml", message.as_bytes()).text == "Fwd\n\nSee below.\n"
    assert "a forwarded message: its character set" in cautions[0]


@pytest.mark.parametrize("kind", ["message/rfc822", "application/octet-stream; name=a.eml"])
def test_nesting_is_limited(read, kind):
    with gathering_cautions() as cautions:
        document = read("a.eml", f"Subject: Fwd\nContent-Type: {kind}\n\n" * 30 + "Subject: Rent\n\n900")
    assert document.text.split() == ["Fwd"] * 21
    assert "nested deeper than the limit of 20 levels" in cautions[0]


def test_nesting_that_the_parser_cannot_follow_is_named(read):
    with pytest.raises(UnreadableFileError, match="nested deeper"):
        read("a.eml", "Subject: Fwd\nContent-Type: message/rfc822\n\n" * 5000)


def test_attachments_share_the_limit_on_unpacked_content(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", f"<text><p>Rent</p>{' ' * 600_000}</text>")
    message = mail("Lease", "")
    for name in ("a.odt", "b.odt"):
        message.add_attachment(stream.getvalue(), "application", "zip", filename=name)
    with gathering_cautions() as cautions:
        assert read("a.eml", message.as_bytes()).text.split() == ["Lease", "a.odt", "Rent"]
    assert "b.odt: with the attachments before it, its unpacked content is larger" in cautions[0]
    assert read("b.odt", stream.getvalue()).text == "Rent\n"
