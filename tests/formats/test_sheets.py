import datetime

import openpyxl
import pytest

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
        "row Site: west; Ends: 2031-06-30; Rooms: 4; Rise: 3.5%; Rent: 900.3 €; Code: 01200",
    ]


def test_a_far_cell_does_not_fill_the_sheet(read):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD50000"] = 1, 2
    assert read("a.xlsx", book).text.split() == ["1", "2"]


def test_a_header_of_two_rows(outline):
    sheet = "Site,2030,,2031,\n,Rent,Tax,Rent,Tax\nwest,900,90,950,95\n"
    assert outline("a.csv", sheet) == ["row Site: west; 2030 Rent: 900; 2030 Tax: 90; 2031 Rent: 950; 2031 Tax: 95"]
