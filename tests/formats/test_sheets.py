import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Font

from quoth.formats import gathering_cautions
from quoth.formats.office.number_formats import cell_text

ROWS = ["row Site: west; Rent: 900,50", "row Site: east; Rent: 75,25"]


@pytest.mark.parametrize(
    "text",
    [
        'Site,Rent\nwest,"900,50"\neast,"75,25"\n',
        "Site;Rent\r\nwest;900,50\r\neast;75,25",
        "Site\tRent\nwest\t900,50\neast\t75,25\n",
        "sep=;\nSite;Rent;\n\n;;\nwest; 900,50;\n\nSite;Rent;\neast;75,25;\n",
    ],
)
def test_delimiters_and_empty_rows(outline, text):
    assert outline("a.csv", text) == ROWS


def test_a_title_above_the_header(outline):
    assert outline("a.csv", "Rents, 2031\n\nSite;Rent\nwest;900,50\neast;75,25\n") == ["h2 Rents, 2031", *ROWS]


def test_an_empty_corner_is_not_a_title(outline):
    assert outline("a.csv", ",Rent\nwest,900\n") == ["row west; Rent: 900"]


def test_rows_without_a_header(outline):
    assert outline("a.csv", "west,900\neast,75\n") == ["row west: 900", "row east: 75"]


def test_a_second_table_has_its_own_header(outline):
    assert outline("a.csv", "Site,Rent\nwest,900\n\nRoom,Size\nhall,40\n")[1] == "row Room: hall; Size: 40"


def test_workbook_values_are_written_naturally(outline):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Leases"
    sheet.append(["Rents"])
    sheet.append([])
    sheet.append(["Site", "Ends", "Rooms", "Rise", "Rent", "Code", "Note"])
    sheet.append(["west", datetime.date(2031, 6, 30), 4.0, 0.035, 0.1 + 900.2, 1200, None])
    for cell, number_format in {"D4": "0.0%", "E4": "#,##0.00 [$€-40C]", "F4": "00000"}.items():
        sheet[cell].number_format = number_format
    hidden = book.create_sheet("Draft")
    hidden["A1"], hidden.sheet_state = "secret", "hidden"
    assert outline("a.xlsx", book) == [
        "h1 Leases",
        "h2 Rents",
        "row Site: west; Ends: 2031-06-30; Rooms: 4; Rise: 3.5%; Rent: 900.30 €; Code: 01200",
    ]


def test_a_far_cell_does_not_fill_the_sheet(read):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD50000"] = 1, 2
    assert read("a.xlsx", book).text.split() == ["1", "2"]


def test_a_header_of_two_rows(outline):
    sheet = "Site,2030,,2031,\n,Rent,Tax,Rent,Tax\nwest,900,90,950,95\n"
    assert outline("a.csv", sheet) == ["row Site: west; 2030 Rent: 900; 2030 Tax: 90; 2031 Rent: 950; 2031 Tax: 95"]


def workbook(rows, bold=(), merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for name in bold:
        book.active[name].font = Font(bold=True)
    for cells in merged:
        book.active.merge_cells(cells)
    return book


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (10 / 3, "0.00", "3.33"),
        (2.675, "0.00", "2.68"),
        (0.5, "#.##", "0.5"),
        (1 / 3, "0%", "33%"),
        (12, '0"%"', "12%"),
        (-0.001, "0.00", "0.00"),
        (1234567, "#,##0", "1234567"),
        (1234567, "#\\ ###\\ ##0", "1234567"),
        (1250000, '#,##0,"k"', "1250k"),
        (12.5, '0.0 "kg"', "12.5 kg"),
        (12.5, 'General" kg"', "12.5 kg"),
        (1200.5, "[$CHF-807] #,##0.00", "CHF 1200.50"),
        (-45.5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "-$45.50"),
        (1234.5, '_-* #,##0.00\\ "€"_-;\\-* #,##0.00\\ "€"_-;_-* "-"??\\ "€"_-;_-@_-', "1234.50 €"),
        (-0.05, "+0.0%;-0.0%", "-5.0%"),
        (-45, '0 "Cr";0 "Dr"', "-45 Dr"),
        (-45, "0.0;;", "-45.0"),
        (612345678, '0#" "##" "##" "##" "##', "06 12 34 56 78"),
        (42, '"INV-"0000', "INV-0042"),
        (0.00012, "0.00E+00", "0.00012"),
        (1.5, "# ?/?", "1.5"),
        (datetime.timedelta(hours=37, minutes=30), "[h]:mm", "37:30"),
        (datetime.datetime(2031, 6, 1), "[$-40C]mmm\\-yy;@", "2031-06"),
        (datetime.datetime(2031, 6, 1), "dd/mm/yyyy", "2031-06-01"),
    ],
)
def test_a_value_is_written_as_its_format_shows_it(value, code, text):
    assert cell_text(value, code) == text


@given(st.floats(allow_nan=False, allow_infinity=False) | st.integers(), st.text('0#?.,%;"\\[]$-_* E/@k'))
def test_any_format_gives_digits(value, code):
    assert any(map(str.isdecimal, cell_text(value, code)))


def test_a_cell_that_is_merged_downwards_names_each_of_its_rows(outline):
    book = workbook([["Team", "Name"], ["Sales", "Ann"], [None, "Bob"], [None, "Cy"]], merged=["A2:A3"])
    assert outline("a.xlsx", book) == ["row Team: Sales; Name: Ann", "row Team: Sales; Name: Bob", "row Name: Cy"]


def test_bold_type_shows_headers_and_labels(outline):
    rows = [["Weight", 1, 2], ["north", 4, 6], [], ["Office", "Head"], ["Lyon", "Ann"]]
    assert outline("a.xlsx", workbook(rows, bold=["A1", "B1", "C1", "A4", "B4"])) == [
        "row Weight: north; 1: 4; 2: 6",
        "row Office: Lyon; Head: Ann",
    ]
    form = workbook([["Client", "Ann"], ["City", "Lyon"]], bold=["A1", "A2"])
    assert outline("a.xlsx", form) == ["row Client: Ann", "row City: Lyon"]


def test_dates_may_head_columns(outline):
    assert outline("a.csv", "Name,2031-06-02,2031-06-03,2031-06-04\nAnn,early,late,\n") == [
        "row Name: Ann; 2031-06-02: early; 2031-06-03: late"
    ]


def test_a_spacer_column_does_not_part_a_row(outline):
    assert outline("a.csv", "Name,Team,,Head,Pay\nAnn,Sales,,Bob,900\n") == [
        "row Name: Ann; Team: Sales; Head: Bob; Pay: 900"
    ]


def test_a_fuller_row_does_not_displace_the_header(outline):
    rows = outline("a.csv", "Name,City,Score,\nAnn,Lyon,5,\nBob,Nice,none,ill\nCy,Metz,7,\n")
    assert rows[-1] == "row Name: Cy; City: Metz; Score: 7"


def test_formulas_that_were_never_calculated_are_reported(read):
    with gathering_cautions() as cautions:
        read("a.xlsx", workbook([["Rent", "Year"], [900, "=12*A2"]]))
    assert "formulas have no saved value, first at Sheet!B2" in cautions[0]


def test_particulars_above_the_header(outline):
    statement = "Account,4821,Currency,EUR\nDate,Payee,Debit,Credit,Balance\n2031-06-30,Ann,900,,100\n"
    assert outline("a.csv", statement)[1:] == ["row Date: 2031-06-30; Payee: Ann; Debit: 900; Balance: 100"]


def test_labels_beyond_an_empty_column_but_not_an_empty_cell(outline):
    assert outline("a.csv", "Invoice,12,,Client,Ann\n") == ["row Invoice: 12; Client: Ann"]
    assert outline("a.csv", "Ann,12,,Lyon,west\nBob,9,x,Nice,east\n")[0] == "row Ann: 12; Lyon; west"
    assert outline("a.csv", "2031-06-30,45,,Tesco,Leeds\n") == ["row 2031-06-30: 45; Tesco; Leeds"]
