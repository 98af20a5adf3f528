import datetime
import io
import zipfile

import docx
import odfdo
import pptx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.package import Part as SlidePart
from pptx.opc.packuri import PackURI as SlideURI

from quoth.errors import UnreadableFileError
from quoth.formats import limits

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
CELLS = [["Site", "Rent"], ["west", "900"]]


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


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


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx", "a.pptx"])
def test_an_encrypted_office_file_is_named_as_such(read, name):
    with pytest.raises(UnreadableFileError, match="encrypted"):
        read(name, bytes.fromhex("d0cf11e0a1b11ae1") + bytes(512))


def test_unpacked_size_is_limited(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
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


def old_field(state):
    return f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{state}</w:ffData></w:fldChar></w:r>'


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (run("500", "<w:strike/>") + run("650"), "650"),
        (f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click here')}</w:sdtContent></w:sdt>", ""),
        (f"<w:sdt><w:sdtPr/><w:sdtContent>{run('900')}</w:sdtContent></w:sdt>", "900"),
        (old_field('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'), "☒"),
        (old_field('<w:checkBox><w:default w:val="0"/></w:checkBox>'), "☐"),
        (old_field('<w:ddList><w:result w:val="1"/><w:listEntry w:val="a"/><w:listEntry w:val="b"/></w:ddList>'), "b"),
        (f"<m:oMath><m:f><m:num>{run('1')}</m:num><m:den>{run('2')}</m:den></m:f></m:oMath>", "1/2"),
        ('<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g"), "µg"),
    ],
)
def test_word_text_is_what_the_page_shows(read, content, text):
    assert read("a.docx", word_file(run("[") + content + run("]"))).text == f"[{text}]\n"


def test_a_line_break_parts_records_but_not_a_sentence(outline):
    document = docx.Document()
    document.add_paragraph("Contact: Ann\nHours:\n9 in the morning\nto five")
    assert outline("a.docx", document) == ["paragraph Contact: Ann", "paragraph Hours: 9 in the morning to five"]


def test_a_bold_amount_is_no_heading(outline):
    document = word_file(*(run(text, "<w:b/>") for text in ("Article 3: Rent", "Total due: 900")))
    assert outline("a.docx", document) == ["h8 Article 3: Rent", "paragraph Total due: 900"]


def test_a_letterhead_is_read_once_and_is_no_title(read):
    document = docx.Document()
    document.add_heading("Invoice", 0)
    section = document.sections[0]
    section.header.paragraphs[0].text = section.first_page_header.paragraphs[0].text = "VAT number 123"
    page = f'<w:fldSimple {NAMESPACES} w:instr="PAGE">{run("1")}</w:fldSimple>'
    section.footer.paragraphs[0]._p.append(parse_xml(page))
    result = read("a.docx", document)
    assert (result.title, result.text) == ("Invoice", "VAT number 123\n\nInvoice\n")


def test_clauses_have_their_automatic_numbers(outline):
    def clause(list_id, depth):
        return f'<w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr></w:pPr>{run("x")}'

    document = word_file(*(clause(90, depth) for depth in (0, 1, 2, 2, 1, 2, 0, 1)), clause(91, 0), clause(91, 0))
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{label}"/></w:lvl>'
        for depth, (style, label) in enumerate([("decimal", "%1."), ("decimal", "%1.%2"), ("lowerRoman", "(%3)")])
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    for definition in (
        f'<w:abstractNum {NAMESPACES} w:abstractNumId="90">{levels}</w:abstractNum>',
        f'<w:num {NAMESPACES} w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
        f'<w:num {NAMESPACES} w:numId="91"><w:abstractNumId w:val="90"/>{restart}</w:num>',
    ):
        document.part.numbering_part.element.append(parse_xml(definition))
    labels = ["1.", "1.1", "(i)", "(ii)", "1.2", "(i)", "2.", "2.1", "1.", "2."]
    assert outline("a.docx", document) == [f"item {label} x" for label in labels]


def test_a_chart_is_read_as_its_table(outline):
    deck, data = pptx.Presentation(), CategoryChartData(number_format="0%")
    data.categories = [datetime.date(2031, 6, 1), datetime.date(2031, 7, 1)]
    data.add_series("West", (0.5, None))
    data.add_series("East", (0.25, 0.75))
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, 9, 9, data).chart.chart_title.text_frame.text = "Rooms let"
    assert outline("a.pptx", deck) == [
        "h9 Rooms let",
        "row 2031-06-01; West: 50%; East: 25%",
        "row 2031-07-01; East: 75%",
    ]


def test_the_text_of_a_diagram(outline):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    model = b"<dataModel><ptLst><pt><t><p><r><t>Sign the lease</t></r></p></t></pt></ptLst></dataModel>"
    part = SlidePart(SlideURI("/ppt/diagrams/data1.xml"), CONTENT_TYPE.DML_DIAGRAM_DATA, deck.part.package, model)
    link = slide.part.relate_to(part, RELATIONSHIP_TYPE.DIAGRAM_DATA)
    slide.shapes._spTree.append(parse_xml(f'<graphicData xmlns:r="r"><relIds r:dm="{link}"/></graphicData>'))
    assert outline("a.pptx", deck) == ["item Sign the lease"]


def test_word_text_that_a_style_hides_is_left_out(read):
    document = docx.Document()
    document.styles.add_style("Drafting note", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.styles.add_style("Aside", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Drafting note"]
    document.styles.add_style("Old", WD_STYLE_TYPE.CHARACTER).font.strike = True
    document.add_paragraph("Go down to 400 if pressed.", "Aside").add_run("Shown all the same.").font.hidden = False
    rent = document.add_paragraph("The rent is ")
    rent.add_run("500", "Old")
    rent.add_run("650.")
    assert read("a.docx", document).text == "Shown all the same.\n\nThe rent is 650.\n"


def test_opendocument_letterhead_and_struck_text(read):
    document = odfdo.Document("text")
    style = odfdo.Style("text", name="Struck")
    style.set_properties({"style:text-line-through-style": "solid"}, area="text")
    document.insert_style(style, automatic=True)
    document.get_style("master-page", "Standard").set_page_footer("VAT number 123")
    document.body.append(text := odfdo.Paragraph("650"))
    text.append(odfdo.Span("500", style="Struck"))
    assert read("a.odt", document).text == "VAT number 123\n\n650\n"


def test_the_manifest_of_an_old_opendocument_file_declares_no_namespace(read):
    def file(entry):
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
            archive.writestr("content.xml", "<text><p>Rent</p></text>")
            archive.writestr("META-INF/manifest.xml", f"<manifest:manifest><manifest:{entry}/></manifest:manifest>")
        return stream.getvalue()

    assert read("a.odt", file("file-entry")).text == "Rent\n"
    with pytest.raises(UnreadableFileError, match="encrypted"):
        read("a.odt", file("encryption-data"))


def test_a_word_header_that_is_turned_off_is_not_read(read):
    document = docx.Document()
    section = document.sections[0]
    section.first_page_header.paragraphs[0].text, section.even_page_footer.paragraphs[0].text = "First", "Even"
    document.add_paragraph("Rent")
    assert read("a.docx", document).text == "Rent\n"
    section.different_first_page_header_footer = document.settings.odd_and_even_pages_header_footer = True
    assert read("a.docx", document).text.split() == ["First", "Even", "Rent"]


def test_a_clause_in_a_table_is_counted(outline):
    document = docx.Document()
    document.add_table(1, 2).cell(0, 0).add_paragraph("Rent", "List Number")
    document.add_paragraph("Term", "List Number")
    assert outline("a.docx", document) == ["row 1. Rent", "item 2. Term"]


def test_what_an_opendocument_file_hides_is_not_read(read):
    styles = """<styles xmlns:s="s"><automatic-styles><style s:name="Off"><text-properties s:display="none"/></style>
    </automatic-styles><master-styles><master-page><header-first s:display="false"><p>Old client</p></header-first>
    <footer><tracked-changes><p>Deleted</p></tracked-changes><p>Page <page-number>1</page-number></p>
    <p>Norwood Ltd, VAT 123, page <page-number>1</page-number></p></footer></master-page></master-styles></styles>"""
    content = """<text xmlns:s="s"><section s:display="none"><p>Draft</p></section>
    <section><p>Rent<span s:style-name="Off">secret</span></p></section></text>"""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("styles.xml", styles)
        archive.writestr("content.xml", content)
    assert read("a.odt", stream.getvalue()).text == "Norwood Ltd, VAT 123, page 1\n\nRent\n"
