import pytest
from hypothesis import given
from hypothesis import strategies as st

from quoth.formats.plain import text_blocks

LONG = "The tenant pays the rent on the first day of each month, by transfer to the landlord's own account."


def texts(text):
    return [text[block.start : block.end] for block in text_blocks(text)]


@pytest.mark.parametrize(
    "text",
    [
        "The lease was signed in the spring of that year by\nAnn Smith and her two partners.",
        "The tenant may end the lease as is set out in section\n7. The landlord may not.",
        "The rent is due on the first day of each month.\nIt is paid by transfer to the account of the\nlandlord.",
    ],
)
def test_wrapped_lines_are_one_block(text):
    assert texts(text) == [text]


@pytest.mark.parametrize(
    "lines",
    [
        ["Name: Ann Smith", "Born: 1961", "city: Lyon"],
        ["2031-06-30 10:00:01 the server started on port 80", "2031-06-30 10:00:02 the server stopped on error 4"],
        ["The lease of the west site ends in June.", "The lease of the east site ends in March."],
        [f"{LONG} {LONG}", f"{LONG} {LONG}"],
        ["apples", "pears", "plums", "figs", "dates"],
    ],
)
def test_records_and_unwrapped_paragraphs_stay_apart(lines):
    assert texts("\n".join(lines)) == lines


def test_headings_and_items(outline):
    text = (
        f"Lease\n=====\n\n1. Rent\n\n1.1. When it is due\n\n{LONG}\n\nIt covers:\n- water\n- heating of\n  the flat\n"
    )
    assert outline("a.txt", text) == [
        "h1 Lease",
        "h1 1. Rent",
        "h2 1.1. When it is due",
        f"paragraph {LONG}",
        "paragraph It covers:",
        "item water",
        "item heating of\n  the flat",
    ]


def test_a_numbered_list_is_not_a_run_of_headings(outline):
    assert outline("a.txt", "1. Open the door\n\n2. Go in") == ["item 1. Open the door", "item 2. Go in"]


def test_a_heading_may_run_into_its_paragraph(outline):
    assert outline("a.txt", f"4. Payment of Rent. {LONG}\n") == ["h1 4. Payment of Rent", f"paragraph {LONG}"]


def test_a_term_keeps_its_definition(outline):
    assert outline("a.txt", "Deposit\n    Two months of rent.\n") == ["item Deposit\n    Two months of rent."]


def test_drawn_tables_become_rows(outline):
    rule = "+------+-----+"
    text = f"Ports:\n\n{rule}\n| Name | No. |\n{rule}\n| ssh  | 22  |\n| ntp  | 123 |\n{rule}\n\nEnd."
    assert outline("a.txt", text) == [
        "paragraph Ports:",
        "row Name: ssh; No.: 22",
        "row Name: ntp; No.: 123",
        "paragraph End.",
    ]


@given(
    st.lists(st.sampled_from([*"\n\n\n \t\f\r-*=.:é", "1. ", "Ab Cd. ", "word", "A", "- ", "===", LONG])).map("".join)
)
def test_blocks_are_ordered_and_lose_no_word(text):
    blocks = text_blocks(text)
    edges = [0, *(edge for block in blocks for edge in block[:2]), len(text)]
    assert edges == sorted(edges)
    assert all(text[block.start : block.end].strip() for block in blocks)
    assert [c for c in "".join(texts(text)) if c.isalnum()] == [c for c in text if c.isalnum()]


@pytest.mark.parametrize(
    ("opening", "title"),
    [
        ("House rules", "House rules"),
        ("\n            House Rules\n             Version 2", "House Rules Version 2"),
        ("Dear Ann,", ""),
        ("The rent is due.", ""),
        ("Site: west", ""),
    ],
)
def test_a_text_file_may_open_with_its_title(read, opening, title):
    assert read("a.txt", f"{opening}\n\nNo pets.\n").title == title


def test_an_underlined_title_stands_over_numbered_sections(read):
    assert read("a.txt", f"The lease\n=========\n\n1. Rent\n-------\n\n{LONG}\n").title == "The lease"
    assert read("a.txt", f"1. Rent\n-------\n\n{LONG}\n").title == ""


@pytest.mark.parametrize("entry", ["  * {}", "{} . . . . . 7"])
def test_contents_are_left_unread_and_questions_head_their_answers(read, outline, entry):
    questions = [f"1.{n} When is the rent of site {n} due?" for n in range(1, 5)]
    text = "\n".join(map(entry.format, questions)) + "".join(f"\n\n{q}\n\n{LONG} {LONG}" for q in questions)
    assert outline("a.txt", text) == [line for q in questions for line in (f"h2 {q}", f"paragraph {LONG} {LONG}")]
    assert read("a.txt", text).text == text


def test_a_repeated_procedure_is_not_a_list_of_contents(outline):
    steps = "1. Open the door\n2. Go in\n3. Sit down\n4. Wait\n\n"
    assert len(outline("a.txt", f"{steps}{LONG}\n\n{steps}")) == 9


def test_questions_are_headings_only_if_there_are_several(outline):
    pair = "Can the rent be paid in cash, if\nthe bank is shut?\n\nNo.\n\n"
    assert [line.split()[0] for line in outline("a.txt", pair * 3)] == ["h1", "paragraph"] * 3
    assert [line.split()[0] for line in outline("a.txt", pair)] == ["paragraph"] * 2


@pytest.mark.parametrize("turn", ["\f", "\n" * 60])
def test_running_heads_are_left_unread(outline, turn):
    text = "".join(f"{turn}The lease, page {n}\n\n{LONG}\n" for n in range(1, 7))
    assert outline("a.txt", text) == [f"paragraph {LONG}"] * 6


def test_each_line_in_columns_is_an_item(outline):
    rows = ["pay       sends the rent to the owner of the site,\n          by transfer", "check     shows what is due"]
    assert outline("a.txt", "\n".join(rows)) == [f"item {row}" for row in rows]


def test_a_frame_makes_no_columns():
    framed = "*  the tenant pays the rent on the     *\n*  first day of each month.            *"
    assert texts(framed) == [framed]
