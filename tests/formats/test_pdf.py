import io
from bisect import bisect_right
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from reportlab.graphics.shapes import Drawing, Rect
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BalancedColumns, PageBreak, Paragraph, SimpleDocTemplate, Table

from quoth.errors import UnreadableFileError

STYLES = getSampleStyleSheet()
PROSE = "The tenant pays the rent on the first day of each month, by transfer to the account of the landlord."
PORTS = [["Service", "Port", "Use"], ["imaps", "993", "mail"], ["ssh", "22", ""], ["ntp", "123", "time"]]
PORT_ROWS = [
    "row Service: imaps; Port: 993; Use: mail",
    "row Service: ssh; Port: 22",
    "row Service: ntp; Port: 123; Use: time",
]
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]


def paragraph(text, style="BodyText", **options):
    return Paragraph(text, STYLES[style], **options)


def typeset(*story, **options):
    SimpleDocTemplate(stream := io.BytesIO(), **options).build(list(story))
    return stream.getvalue()


def drawn(*pages, turned=False):
    """Each page is a list of lines: (y, text), then perhaps x, size and font."""
    canvas = Canvas(stream := io.BytesIO())
    for lines in pages:
        if turned:
            canvas.translate(595, 0)
            canvas.rotate(90)
        for line in lines:
            y, text, x, size, font = (*line, *(72, 10, "Helvetica")[len(line) - 2 :])
            canvas.setFont(font, size)
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def page_of(document, words):
    return bisect_right(document.pages, document.text.index(words))


def test_headings_paragraphs_items_and_code(outline):
    data = typeset(
        paragraph("Lease", "Heading1"),
        paragraph("Rent", "Heading2"),
        paragraph(f"{PROSE} {PROSE} {PROSE}"),
        paragraph("Le loyer réglé à Noël couvre :"),
        paragraph("water", "Bullet", bulletText="•"),
        paragraph("heating", "Bullet", bulletText="•"),
        paragraph("pay --all<br/>pay --check", "Code"),
    )
    assert outline("a.PDF", data) == [
        "h1 Lease",
        "h2 Rent",
        f"paragraph {PROSE} {PROSE} {PROSE}",
        "paragraph Le loyer réglé à Noël couvre :",
        "item water",
        "item heating",
        "code pay --all\npay --check",
    ]


def test_hyphens_go_unless_the_word_has_one(read):
    lines = [
        "To install the package on a new machine, the adminis-",
        "trator runs apt-get once, and then on each day runs apt-",
        "get again, as is the custom in the whole of the Anglo-",
        "Saxon world.",
    ]
    text = read("a.pdf", drawn([(700 - 12 * n, line) for n, line in enumerate(lines)])).text
    assert "the administrator runs" in text
    assert "runs apt-get again" in text
    assert "Anglo-Saxon" in text


def test_ligatures_become_letters(read):
    pdfmetrics.registerFont(ttfonts.TTFont("Vera", "Vera.ttf"))
    assert read("a.pdf", drawn([(700, "Le bénéﬁce a gonﬂé.", 72, 10, "Vera")])).text == "Le bénéfice a gonflé.\n"


def test_running_heads_page_numbers_and_contents_are_dropped(read):
    contents = [(700 - 12 * n, f"Site {n} . . . . . . . . . . {n + 2}") for n in range(3)]
    bodies = [contents, *([(700, f"The rent of site {n} is due.")] for n in range(3))]
    document = read("a.pdf", drawn(*([(800, "Lease, draft"), *b, (40, f"{n} / 4")] for n, b in enumerate(bodies, 1))))
    assert document.text.strip().split("\n\n") == [f"The rent of site {n} is due." for n in range(3)]
    assert page_of(document, "site 1") == 3


def test_a_heading_that_changes_with_each_page_is_kept(read):
    text = read("a.pdf", drawn(*([(800, f"Invoice {n}"), (700, PROSE)] for n in (1001, 1002, 1003)))).text
    assert "Invoice 1002" in text


def test_a_price_list_is_not_a_table_of_contents(read):
    prices = [(700 - 12 * n, f"Room {n} . . . . . . . . . . {90 + n}") for n in range(4)]
    assert "93" in read("a.pdf", drawn(prices)).text


def test_a_paragraph_goes_on_past_a_footnote_and_a_page(read):
    first = [(130, PROSE), (118, PROSE.removesuffix(" landlord.")), (90, "1 In euros only.", 72, 8)]
    document = read("a.pdf", drawn(first, [(700, "owner, who lives in Lyon.")]))
    assert "account of the owner, who lives in Lyon." in document.text
    assert [page_of(document, words) for words in ("euros", "account", "owner")] == [1, 1, 2]


def test_raised_digits_do_not_join_a_number(read):
    assert (
        "10⁶ m²"
        in read("a.pdf", typeset(paragraph("It covers 10<font size=7><super>6</super></font> m².", "Normal"))).text
    )


def test_a_term_keeps_its_definition(outline):
    lines = [(730, "Terms", 72, 14), (700, "Deposit", 72, 10, "Helvetica-Bold"), (688, "Two months of rent.", 92)]
    assert outline("a.pdf", drawn(lines))[1:] == ["item Deposit: Two months of rent."]


def test_columns_are_read_in_turn(read):
    text = " ".join(f"Clause {n} binds the tenant." for n in range(60))
    assert read("a.pdf", typeset(BalancedColumns([paragraph(text)]))).text.split() == text.split()


@pytest.mark.parametrize("style", [GRID, []], ids=["ruled", "unruled"])
def test_rows_carry_their_headers(outline, style):
    data = typeset(paragraph(PROSE), Table(PORTS, style=style), paragraph("Table 1: Ports"))
    assert outline("a.pdf", data) == [f"paragraph {PROSE}", "h9 Table 1: Ports", *PORT_ROWS]


def test_a_cell_may_wrap_above_its_row_in_an_unruled_table(outline):
    rows = [["Site", "Rent", "Terms"], ["west", "900", "Monthly"], ["east", "75", "Yearly,\nin advance"]]
    assert outline("a.pdf", typeset(Table(rows)))[1] == "row Site: east; Rent: 75; Terms: Yearly, in advance"


def test_a_cell_may_wrap(outline):
    table = Table([["Site", "Terms"], ["west", paragraph(PROSE)]], colWidths=[60, 150], style=GRID)
    assert outline("a.pdf", typeset(table)) == [f"row Site: west; Terms: {PROSE}"]


@pytest.mark.parametrize("style", [GRID, []], ids=["ruled", "unruled"])
@pytest.mark.parametrize("repeats_header", [0, 1])
def test_a_table_goes_on_across_pages(read, style, repeats_header):
    rows = [[f"site{n}", str(n)] for n in range(120)]
    document = read("a.pdf", typeset(Table([["Site", "Rent"], *rows], style=style, repeatRows=repeats_header)))
    assert document.text.strip().split("\n\n") == [f"Site: {site}; Rent: {rent}" for site, rent in rows]
    assert page_of(document, "site119") == len(document.pages) > 2


def test_a_turned_page(outline):
    lines = [(400 - 14 * y, text, 72 + 90 * x) for y, row in enumerate(PORTS) for x, text in enumerate(row)]
    assert outline("a.pdf", drawn(lines, turned=True)) == PORT_ROWS


def test_title_and_date(read):
    document = read("a.pdf", typeset(paragraph(PROSE), title="The lease", invariant=True))
    assert (document.title, document.date) == ("The lease", "2000-01-01")
    assert read("a.pdf", typeset(paragraph(PROSE), title="Microsoft Word - lease.doc")).title == ""
    assert read("a.pdf", typeset(paragraph(PROSE))).title == ""


def test_the_largest_text_of_the_first_page_is_its_title(read):
    cover = [(740, "Smith and Sons", 72, 12), (700, "Terms of", 72, 24), (670, "the lease", 72, 24)]
    assert read("a.pdf", drawn(cover, [(700, PROSE)])).title == "Terms of the lease"


def test_pages_with_only_a_picture_are_named_but_not_blank_ones(read):
    picture = Drawing(50, 50, Rect(0, 0, 50, 50))
    document = read("a.pdf", typeset(picture, PageBreak(), PageBreak(), paragraph(PROSE)))
    assert document.meta == {"pages_without_text": [1]}
    assert page_of(document, "tenant") == 3


@pytest.mark.parametrize("style", [GRID, []], ids=["ruled", "unruled"])
def test_a_table_may_have_no_header(outline, style):
    rows = [["Esc", "Menu", "Open the main menu."], ["F2", "Save", "Save the game."], ["F3", "Load", "Load a game."]]
    assert outline("a.pdf", typeset(Table(rows, style=style))) == [f"row {a}: {b}; {c}" for a, b, c in rows]


def test_a_merged_cell_names_each_of_its_rows(outline):
    table = Table([["Site", "Rent"], ["west", "900"], ["", "950"]], style=[*GRID, ("SPAN", (0, 1), (0, 2))])
    assert outline("a.pdf", typeset(table)) == ["row Site: west; Rent: 900", "row Site: west; Rent: 950"]


def test_the_head_of_a_short_section_is_dropped_with_the_others(read):
    heads = ["RENT"] * 5 + ["DEPOSIT"]
    assert "DEPOSIT" not in read("a.pdf", drawn(*([(800, head), (700, PROSE)] for head in heads))).text


def test_contents_may_list_chapters_without_dots(read):
    contents = [(700, "1.1 Rent . . . . . . . . 2"), (688, "1.2 Deposit . . . . . . . . 2")]
    contents += [(670, "Index", 72, 10, "Helvetica-Bold"), (670, "2", 400, 10, "Helvetica-Bold")]
    assert read("a.pdf", drawn(contents, [(700, PROSE)])).text.strip() == PROSE


def test_an_option_keeps_its_argument_and_not_the_line_above(outline):
    data = typeset(paragraph("<b>Options:</b>"), paragraph(f"<b>--day</b> &lt;n&gt; {PROSE}"))
    assert outline("a.pdf", data) == ["paragraph Options:", f"item --day <n>: {PROSE}"]


def test_a_wrapped_term_beside_its_definition(outline):
    lines = [
        (700, "pay now"),
        (689, "site", 72, 10, "Courier"),
        (700, "Pays all that is due in", 200),
        (689, "Lyon.", 200),
    ]
    assert outline("a.pdf", drawn(lines)) == ["item pay now site: Pays all that is due in Lyon."]


def test_an_indented_first_line_is_no_definition(outline):
    lines = [(720, "pay --all", 72, 10, "Courier"), (700, PROSE.removesuffix(" landlord."), 87), (688, "owner.")]
    assert outline("a.pdf", drawn(lines))[0] == "code pay --all"


def test_a_margin_note_follows_its_paragraph(outline):
    opening = "The tenant pays the rent¹ on the first day of each month, by transfer to"
    lines = [(700, opening), (700, "¹ In euros, and never", 450, 8), (690, "in cash.", 450, 8), (688, "the owner.")]
    assert outline("a.pdf", drawn(lines)) == [
        f"paragraph {opening.replace('¹', '')} the owner.",
        "paragraph In euros, and never in cash.",
    ]


def test_a_footnote_does_not_part_a_sentence_from_its_code(outline):
    lines = [
        (700, "The rent of each of the sites¹ is paid with"),
        (660, "pay", 90, 10, "Courier"),
        (90, "1 Net.", 72, 8),
    ]
    assert outline("a.pdf", drawn(lines))[1:] == ["paragraph The rent of each of the sites is paid with", "code pay"]


def test_options_addresses_and_decimals_stay_whole(read):
    lines = [(700, "To see which is the later of the two, run it with --compare-"), (688, "versions and wait.")]
    lines += [(650, "https://example.org/", 72, 10, "Courier"), (638, "rent/due", 72, 10, "Courier")]
    lines += [(600, "0,", 72, 10), (600, "5 V", 82.1, 10), (560, "Rooms 1, 2 and 3")]
    text = read("a.pdf", drawn(lines)).text
    assert all(part in text for part in ("--compare-versions", "https://example.org/rent/due", "0,5 V", "1, 2 and"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (drawn([], []), "scanned"),
        (typeset(paragraph(PROSE), encrypt="secret"), "encrypted"),
        (typeset(paragraph(PROSE))[:300], "corrupt"),
    ],
    ids=["scanned", "encrypted", "corrupt"],
)
def test_unreadable_files_are_named_with_their_cause(read, data, cause):
    with pytest.raises(UnreadableFileError, match=rf"^a\.pdf: .*{cause}"):
        read("a.pdf", data)


def test_threads_read_the_same(read):
    data = typeset(paragraph(PROSE), Table(PORTS, style=GRID))
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: read("a.pdf", data).text, range(40))) == {read("a.pdf", data).text}


def painted(operators, producer="TeX"):
    """One line of Helvetica at (72, 700), from PDF's own text operators."""
    canvas = Canvas(stream := io.BytesIO())
    canvas.setProducer(producer)
    canvas.setFont("Helvetica", 10)
    canvas.addLiteral(f"BT /F1 10 Tf 72 700 Td {operators} ET")
    canvas.save()
    return stream.getvalue()


def test_spaces_are_where_they_show_in_a_file_made_from_postscript(read):
    operators = "(It has n) Tj 2.8 Tc [(oe) 280] TJ 0 Tc (ffect if ) Tj -2.9 Tw (neg ative) Tj"
    assert read("a.pdf", painted(operators, "GPL Ghostscript 10.00.0")).text == "It has no effect if negative\n"


def test_an_accent_that_is_drawn_over_its_letter_joins_it(read):
    operators = r"[(Un \264) 444 (et) (\264) 444 (e \140) 444 (a No\250) 444 (el, \140a la mode)] TJ"
    assert read("a.pdf", painted(operators)).text == "Un été à Noël, `a la mode\n"


@pytest.mark.parametrize(("height", "text"), [(700, "max_size"), (704, "max size")])
def test_a_short_rule_on_the_baseline_is_an_underscore(read, height, text):
    operators = f"[(max) -450 (size)] TJ ET 91.3 {height} 3.6 0.4 re f BT"
    assert read("a.pdf", painted(operators)).text == f"{text}\n"


def test_small_capitals_do_not_end_a_paragraph(outline):
    lines = [(700, f"{PROSE[:-1]} (see"), (688, "APPENDIX", 72, 8.5), (688, "below).", 118)]
    assert outline("a.pdf", drawn(lines)) == [f"paragraph {PROSE[:-1]} (see APPENDIX below)."]


def test_definitions_of_one_line_each_stay_apart(outline):
    terms = [(700, "RENT", 72, 10, "Helvetica-Bold"), (700, PROSE, 105)]
    terms += [(688, "TERM", 72, 10, "Helvetica-Bold"), (688, "Nine years.", 105)]
    assert outline("a.pdf", drawn(terms)) == [f"item RENT: {PROSE}", "item TERM: Nine years."]


def test_line_numbers_are_dropped_but_a_column_of_figures_is_not(read):
    def beside(numbers):
        return read("a.pdf", drawn([(476, PROSE), *((500 - 12 * n, str(x), 40) for n, x in enumerate(numbers))])).text

    assert beside(range(1, 9)) == f"{PROSE}\n"
    assert "993" in beside([22, 25, 80, 123, 443, 993])


def test_rows_with_no_rule_between_them_under_a_title(outline):
    ports = [[f"app{n}", str(900 + n)] for n in range(5)]
    rules = [("BOX", (0, 0), (-1, -1), 0.5, "black"), ("LINEBELOW", (0, 0), (-1, 1), 0.5, "black")]
    style = [*rules, ("LINEAFTER", (0, 1), (0, -1), 0.5, "black"), ("FONT", (0, 0), (-1, 0), "Helvetica-Bold")]
    data = typeset(Table([["Ports", ""], ["Service", "Port"], *ports], style=style))
    assert outline("a.pdf", data) == ["h9 Ports", *(f"row Service: {name}; Port: {port}" for name, port in ports)]


def test_a_bookmark_may_lead_nowhere(read):
    canvas = Canvas(stream := io.BytesIO())
    for name in ("Rent", "Term"):
        canvas.drawString(72, 700, f"{name} is agreed.")
        canvas.bookmarkPage(name)
        canvas.addOutlineEntry(name, name)
        canvas.showPage()
    canvas.save()
    pdf = pypdfium2.PdfDocument(stream.getvalue())
    pdf.del_page(1)
    assert read("a.pdf", pdf).text == "Rent is agreed.\n"


def test_totals_under_an_unruled_table_are_rows_of_their_own(outline):
    rows = [["Item", "Price", "Amount"], ["desk", "£450", "£900"], ["", "Tax", "£180"], ["", "Total", "£1,080"]]
    assert outline("a.pdf", typeset(Table(rows, 100))) == [
        "row Item: desk; Price: £450; Amount: £900",
        "row Tax: £180",
        "row Total: £1,080",
    ]


def test_a_header_of_two_rows(outline):
    rows = [["Site", "2031", ""], ["", "Rent", "Tax"], ["west", "900", "90"]]
    table = Table(rows, style=[*GRID, ("SPAN", (1, 0), (2, 0))])
    assert outline("a.pdf", typeset(table)) == ["row Site: west; 2031 Rent: 900; 2031 Tax: 90"]


def test_a_background_is_not_the_frame_of_a_table(outline):
    SimpleDocTemplate(stream := io.BytesIO()).build(
        [paragraph(PROSE), Table(PORTS, style=GRID)], onFirstPage=lambda canvas, _: canvas.rect(0, 0, 595, 842)
    )
    assert outline("a.pdf", stream.getvalue()) == [f"paragraph {PROSE}", *PORT_ROWS]


def test_values_that_are_drawn_after_all_the_labels_join_them(outline):
    labels = [(700, "Tenant:"), (670, "Invoice number"), (640, "City ________"), (610, "Notes")]
    values = [(701, "Ann Lee", 160), (670, "F-12", 160), (641, "Lyon", 100), (610, "Other column", 160)]
    assert [line.partition(" ")[2] for line in outline("a.pdf", drawn(labels + values))][:3] == [
        "Tenant: Ann Lee",
        "Invoice number: F-12",
        "City: Lyon",
    ]


def test_a_running_foot_with_particulars_is_read_once(read):
    pages = [[(700, PROSE), (680, PROSE), (30, "Norwood Ltd, VAT number 123")]] * 3
    assert read("a.pdf", drawn(*pages)).text.count("VAT number 123") == 1


def test_a_bold_amount_is_no_heading(outline):
    data = drawn([(700, PROSE), (660, "Total due: £900", 72, 14, "Helvetica-Bold"), (620, PROSE)])
    assert outline("a.pdf", data) == [f"paragraph {PROSE}", "paragraph Total due: £900", f"paragraph {PROSE}"]
