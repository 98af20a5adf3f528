"""The same table gives the same rows in each format that tells how its cells are merged."""

import docx
import odfdo
import pptx
import pytest

# "<" is a cell that is merged with the one on its left, "^" with the one above.
GROUPED = [["Site", "2030", "<", "2031", "<"], ["^", "Rent", "Tax", "Rent", "Tax"], ["west", "900", "90", "950", "95"]]
SECTIONS = [["Rents", "<"], ["Site", "Rent"], ["North", "<"], ["Lille", "900"], ["South", "<"], ["Nice", "950"]]
TALL = [["Site", "Year", "Rent"], ["west", "2030", "900"], ["^", "2031", "950"]]
TOTAL = [["Item", "Price", "Amount"], ["desk", "450", "900"], ["", "Total", "900"]]


def spans(rows):
    """Each cell's row, column, height and width."""
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            if text not in ("<", "^"):
                height = 1 + (y + 1 < len(rows) and rows[y + 1][x] == "^")
                yield y, x, height, 1 + (row[x + 1 : x + 2] == ["<"])


def merged(table, rows):
    for y, x, height, width in spans(rows):
        table.cell(y, x).text = rows[y][x]
        if height * width > 1:
            table.cell(y, x).merge(table.cell(y + height - 1, x + width - 1))


def word(rows):
    document = docx.Document()
    merged(document.add_table(len(rows), len(rows[0])), rows)
    return "a.docx", document


def slides(rows):
    deck = pptx.Presentation()
    merged(
        deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_table(len(rows), len(rows[0]), 0, 0, 9, 9).table, rows
    )
    return "a.pptx", deck


def opendocument(rows):
    document, table = odfdo.Document("text"), odfdo.Table("Rents")
    table.set_values(rows)
    for y, x, height, width in spans(rows):
        if height * width > 1:
            table.set_span((x, y, x + width - 1, y + height - 1))
    document.body.append(table)
    return "a.odt", document


def page(rows):
    lines = [""] * len(rows)
    for y, x, height, width in spans(rows):
        lines[y] += f"<td rowspan={height} colspan={width}>{rows[y][x]}"
    return "a.html", "<table><tr>" + "<tr>".join(lines)


@pytest.mark.parametrize("make", [word, slides, opendocument, page])
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (GROUPED, ["row Site: west; 2030 Rent: 900; 2030 Tax: 90; 2031 Rent: 950; 2031 Tax: 95"]),
        (SECTIONS, ["h9 Rents", "h9 North", "row Site: Lille; Rent: 900", "h9 South", "row Site: Nice; Rent: 950"]),
        (TALL, ["row Site: west; Year: 2030; Rent: 900", "row Site: west; Year: 2031; Rent: 950"]),
        (TOTAL, ["row Item: desk; Price: 450; Amount: 900", "row Total: 900"]),
    ],
)
def test_merged_cells_and_totals(outline, make, rows, expected):
    assert outline(*make(rows)) == expected


@pytest.mark.parametrize("make", [word, slides, opendocument, page])
def test_labels_and_values_side_by_side(outline, make):
    rows = [["Invoice:", "F-12", "Date:", "3 March"], ["Client:", "Ann", "Due:", "2 April"]]
    assert outline(*make(rows)) == ["row Invoice: F-12; Date: 3 March", "row Client: Ann; Due: 2 April"]


def test_labels_may_stand_out_instead_of_ending_with_a_colon(outline):
    table = "<table><tr><th>Name<td>Ann<th>Team<td>Sales<tr><th>City<td>Lyon<th>Age<td>31"
    assert outline("a.html", table) == ["row Name: Ann; Team: Sales", "row City: Lyon; Age: 31"]


def test_a_marked_header_of_two_rows_needs_no_figures_under_it(outline):
    table = "<table><tr><th colspan=2>Home<tr><th>City<th>Street<tr><td>Lyon<td>Rue Neuve"
    assert outline("a.html", table) == ["h9 Home", "row City: Lyon; Street: Rue Neuve"]
    table = "<table><tr><th>Name<th colspan=2>Home<tr><th><th>City<th>Street<tr><td>Ann<td>Lyon<td>Rue Neuve"
    assert outline("a.html", table) == ["row Name: Ann; Home City: Lyon; Home Street: Rue Neuve"]


@pytest.mark.parametrize("make", [word, slides, opendocument, page])
def test_a_statement_across_the_table_is_no_heading(outline, make):
    rows = [["Item", "Price"], ["Deposit: £90", "<"], ["desk", "450"], ["Delivery within ten days", "<"]]
    assert outline(*make(rows)) == ["row Deposit: £90", "row Item: desk; Price: 450", "row Delivery within ten days"]


@pytest.mark.parametrize("make", [word, opendocument, page])
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([["Tenant", ""], ["Name", "Ann"], ["Age", "31"]], ["row Tenant", "row Name: Ann", "row Age: 31"]),
        (
            [["Term", "2031-01-01", "2031-12-31"], ["Name", "Ann", ""]],
            ["row Term: 2031-01-01; 2031-12-31", "row Name: Ann"],
        ),
        (
            [["Name:", "", "Team:", "Sales"], ["City:", "Lyon", "Age:", ""]],
            ["row Name; Team: Sales", "row City: Lyon; Age"],
        ),
    ],
)
def test_particulars_have_no_header(outline, make, rows, expected):
    assert outline(*make(rows)) == expected


def test_one_bold_value_makes_no_header(outline):
    name, document = word([["Name", "Ann"], ["City", "Lyon"]])
    document.tables[0].cell(0, 1).paragraphs[0].runs[0].bold = True
    assert outline(name, document) == ["row Name: Ann", "row City: Lyon"]


def test_a_bold_column_does_not_hide_the_header(outline):
    table = "<table><tr><th>Name<th>City<tr><td>Ann<td><b>Lyon</b><tr><td>Bob<td><b>Nice</b>"
    assert outline("a.html", table) == ["row Name: Ann; City: Lyon", "row Name: Bob; City: Nice"]


def test_a_markdown_header_is_one_row_and_may_be_empty(outline):
    table = "|Name|Desk||\n|-|-|-|\n|Ann|west|none|\n|Bob|east|12|"
    assert outline("a.md", table) == ["row Name: Ann; Desk: west; none", "row Name: Bob; Desk: east; 12"]
    assert outline("a.md", "| | |\n|-|-|\n|Name|Ann|\n|City|Lyon|") == ["row Name: Ann", "row City: Lyon"]


def test_a_hidden_group_of_rows(outline):
    table = "<table><tr><th>Site<th>Rent<tr><td>west<td>900<tbody hidden><tr><td>draft<td>1"
    assert outline("a.html", table) == ["row Site: west; Rent: 900"]


def test_a_wide_header_does_not_multiply_a_long_text(read):
    table = f"<table><tr><th>Site<th colspan=999>{'y' * 10_000}<tr>{'<td>1' * 1000}"
    assert 10_000 < len(read("a.html", table).text) < 250_000
