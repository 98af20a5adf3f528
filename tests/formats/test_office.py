import datetime
import io
import zipfile
from email.message import EmailMessage

import docx
import odfdo
import pptx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml

from quoth.errors import UnreadableFileError
from quoth.formats import package

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
CELLS = [["Site", "Rent"], ["west", "900"]]


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_file(*paragraphs):
    document = docx.Document()
    for place, paragraph in enumerate(paragraphs):
        document.element.body.insert(place, parse_xml(f"<w:p {NAMESPACES}>{paragraph}</w:p>"))
    return document


def fill(table, rows):
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            table.cell(y, x).text = text


def test_word_structure(read, outline):
    document = docx.Document()
    document.core_properties.title = "Microsoft Word - lease.doc"
    document.core_properties.created = datetime.datetime(2031, 6, 30, 10)
    document.add_heading("The lease", 0)
    document.add_heading("Rent", 1)
    document.add_paragraph("It is paid:")
    document.add_paragraph("by transfer", style="List Bullet")
    table = document.add_table(3, 2)
    fill(table, [*CELLS, ["", "950"]])
    table.cell(1, 0).merge(table.cell(2, 0))
    assert outline("a.docx", document) == [
        "h1 The lease",
        "h2 Rent",
        "paragraph It is paid:",
        "item by transfer",
        "row Site: west; Rent: 900",
        "row Site: west; Rent: 950",
    ]
    result = read("a.docx", document)
    assert (result.title, result.date) == ("The lease", "2031-06-30")


@pytest.mark.parametrize(
    ("style", "is_bold", "rows"),
    [
        ("Table Grid", False, ["row Ann: Lyon", "row Bob: Nice"]),
        ("Table Grid", True, ["row Ann: Bob; Lyon: Nice"]),
        ("Light List", False, ["row Ann: Bob; Lyon: Nice"]),
    ],
)
def test_a_word_table_has_a_header_if_its_first_row_stands_out(outline, style, is_bold, rows):
    document = docx.Document()
    table = document.add_table(2, 2, style)
    fill(table, [["Ann", "Lyon"], ["Bob", "Nice"]])
    for cell in table.rows[0].cells:
        cell.paragraphs[0].runs[0].bold = is_bold
    assert outline("a.docx", document) == rows


def test_word_insertions_count_and_deletions_do_not(outline):
    changes = "<w:del><w:r><w:delText>800</w:delText></w:r></w:del>"
    changes += f"<w:moveFrom>{run('x')}</w:moveFrom><w:ins>{run('900')}</w:ins>"
    assert outline("a.docx", word_file(run("Rent is ") + changes)) == ["paragraph Rent is 900"]


def test_a_word_text_box_is_read_once(outline):
    box = f"<w:txbxContent><w:p>{run('No pets.')}</w:p></w:txbxContent>"
    shape = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    document = word_file(f"{run('Rent is ')}<w:r>{shape}</w:r>{run('due.')}")
    assert outline("a.docx", document) == ["paragraph Rent is due.", "paragraph No pets."]


def test_a_word_footnote_follows_its_paragraph(read):
    document = word_file(f'{run("Rent")}<w:r><w:footnoteReference w:id="2"/></w:r>{run(" is due.")}', run("End."))
    notes = f'<w:footnotes {NAMESPACES}><w:footnote w:id="2"><w:p>{run("In euros.")}</w:p></w:footnote></w:footnotes>'
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    assert read("a.docx", document).text == "Rent is due.\n\nIn euros.\n\nEnd.\n"


def test_slides_are_pages(read, outline):
    deck = pptx.Presentation()
    first, second = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (1, 5))
    first.shapes.title.text, first.placeholders[1].text = "Rent", "Due monthly\nBy transfer"
    first.notes_slide.notes_text_frame.text = "No cash."
    second.shapes.title.text = "Sites"
    fill(second.shapes.add_table(2, 2, 0, 0, 100, 100).table, CELLS)
    assert outline("a.pptx", deck) == [
        "h2 Rent",
        "item Due monthly",
        "item By transfer",
        "paragraph No cash.",
        "h2 Sites",
        "row Site: west; Rent: 900",
    ]
    document = read("a.pptx", deck)
    assert document.pages == (0, document.text.index("Sites"))


def test_opendocument(read, outline):
    document = odfdo.Document("text")
    document.meta.title = "The lease"
    paragraph = odfdo.Paragraph("Rent is  due.")
    paragraph.insert_note(after="Rent", note_id="n1", citation="1", body="In euros.")
    table = odfdo.Table("Rents")
    table.set_values(CELLS)
    for element in (odfdo.Header(1, "Rent"), paragraph, odfdo.List(["by transfer"]), table):
        document.body.append(element)
    assert outline("a.odt", document) == [
        "h2 Rent",
        "paragraph Rent is due.",
        "paragraph In euros.",
        "item by transfer",
        "row Site: west; Rent: 900",
    ]
    assert read("a.odt", document).title == "The lease"


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_mail(read, subtype):
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoé <zoe@example.org>", "Loyer d'été"
    message["Date"] = "Mon, 30 Jun 2031 23:30:00 -0500"
    message.set_content("Le loyer est dû.", subtype=subtype, charset="iso-8859-1")
    message.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="bail.pdf")
    document = read("a.eml", message.as_bytes())
    assert (document.title, document.date) == ("Loyer d'été", "2031-06-30")
    assert document.meta == {"from": "Zoé <zoe@example.org>", "subject": "Loyer d'été", "attachments": ["bail.pdf"]}
    assert "From: Zoé" in document.text
    assert document.text.endswith("\n\nLe loyer est dû.\n")


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx", "a.pptx"])
def test_an_encrypted_office_file_is_named_as_such(read, name):
    with pytest.raises(UnreadableFileError, match="encrypted"):
        read(name, bytes.fromhex("d0cf11e0a1b11ae1") + bytes(512))


def test_unpacked_size_is_limited(read, monkeypatch):
    monkeypatch.setattr(package, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(UnreadableFileError, match="unpacked content is larger than the limit of 1 MB"):
        read("a.docx", word_file(run("a" * 1_000_000)))


def test_nesting_is_limited(read):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "<a>" * 300 + "</a>" * 300)
    with pytest.raises(UnreadableFileError, match="nested deeper"):
        read("a.odt", stream.getvalue())


def test_a_superscript_does_not_join_the_number_before_it(read):
    word, slides, writer = docx.Document(), pptx.Presentation(), odfdo.Document("text")
    paragraph = word.add_paragraph("10")
    paragraph.add_run("6").font.superscript = True
    line = slides.slides.add_slide(slides.slide_layouts[6]).shapes.add_textbox(0, 0, 9, 9).text_frame.paragraphs[0]
    line.add_run().text, (power := line.add_run()).text = "10", "6"
    power.font._element.set("baseline", "30000")
    style = odfdo.Style("text", name="Up")
    style.set_properties({"style:text-position": "super 58%"}, area="text")
    writer.insert_style(style, automatic=True)
    writer.body.append(text := odfdo.Paragraph("10"))
    text.append(odfdo.Span("6", style="Up"))
    for name, file in {"a.docx": word, "a.pptx": slides, "a.odt": writer}.items():
        assert read(name, file).text == "10⁶\n"


def test_mail_text_on_both_sides_of_a_picture_and_in_a_forwarded_message(read):
    message, forwarded = EmailMessage(), EmailMessage()
    message["Subject"] = "Lease"
    message.set_content("The rent is 900.")
    message.add_attachment(b"png", "image", "png", disposition="inline")
    message.add_attachment("The term is nine years.", disposition="inline")
    forwarded.set_content("The deposit is 1,800.")
    message.add_attachment(forwarded, disposition="inline")
    message.add_attachment("Not this.", filename="notes.txt")
    parts = ["Lease", "The rent is 900.", "The term is nine years.", "The deposit is 1,800."]
    assert read("a.eml", message.as_bytes()).text.strip().split("\n\n") == parts


@pytest.mark.parametrize(("declared", "actual"), [("iso-8859-1", "cp1252"), ("us-ascii", "utf-8")])
def test_mail_that_understates_its_character_set(read, declared, actual):
    data = f"Subject: Bail\nContent-Type: text/plain; charset={declared}\n\nL’été coûte 3 €.".encode(actual)
    assert read("a.eml", data).text.endswith("L’été coûte 3 €.\n")
