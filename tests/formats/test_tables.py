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
