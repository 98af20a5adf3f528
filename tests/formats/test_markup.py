import pytest
from hypothesis import given
from hypothesis import strategies as st

from quoth.errors import UnreadableFileError
from quoth.formats import read_bytes

MARKDOWN = """---
title: "The lease"
date: 2031-06-30
---
# Rent ##

It is paid
monthly:

- by transfer
- by *cheque*

| Site | Rent |
|------|-----:|
| west | 900  |
| east |      |

<!-- a comment -->

```sh
pay --all
```
"""

RST = """=====
Lease
=====

.. _rent:

Rent
----

.. note:: It is due monthly.

.. a comment
   on two lines

Pay it thus::

    pay --all
    pay --check

.. code-block:: sh
   :linenos:

   pay --late

deposit
    Two months of rent.

====  ====
Site  Rent
====  ====
west  900
====  ====

.. list-table::
   :header-rows: 1

   * - Site
     - Size
   * - east
     - 40
"""

HTML = """<html><head><title>The lease</title><meta name="date" content="2031-06-30T10:00:00Z">
<style>p {}</style></head><body><nav><a href="/">Home</a></nav><script>var rent = 1;</script>
<h2>Rent<a class="headerlink">¶</a></h2><p>It is <b>paid</b>
monthly:<ul><li>by transfer<li><p>by cheque</ul><aside>No cash.</aside>
<dl><dt>Deposit<dd>Two months.</dl><pre>pay --all
pay --check</pre><p hidden>Draft</p><div>Site: west<br>Floor: 2</div>
<table><caption>Rents</caption><tr><th>Site<th>Year<th>Rent
<tr><td rowspan=2>west<td>2030<td>900<tr><td>2031<td></table>"""


def test_markdown(read, outline):
    assert outline("a.md", MARKDOWN) == [
        "h1 Rent",
        "paragraph It is paid\nmonthly:",
        "item by transfer",
        "item by *cheque*",
        "row Site: west; Rent: 900",
        "row Site: east",
        "code pay --all",
    ]
    document = read("a.md", MARKDOWN)
    assert (document.title, document.date) == ("The lease", "2031-06-30")
    assert document.text.startswith(MARKDOWN[: MARKDOWN.index("|")])


def test_restructuredtext(outline):
    assert outline("a.rst", RST) == [
        "h1 Lease",
        "h2 Rent",
        "paragraph It is due monthly.",
        "paragraph Pay it thus::",
        "code pay --all\n    pay --check",
        "code pay --late",
        "item deposit\n    Two months of rent.",
        "row Site: west; Rent: 900",
        "row Site: east; Size: 40",
    ]


def test_html(read, outline):
    assert outline("a.html", HTML) == [
        "h2 Rent",
        "paragraph It is paid monthly:",
        "item by transfer",
        "item by cheque",
        "paragraph No cash.",
        "item Deposit: Two months.",
        "code pay --all\npay --check",
        "paragraph Site: west",
        "paragraph Floor: 2",
        "h9 Rents",
        "row Site: west; Year: 2030; Rent: 900",
        "row Site: west; Year: 2031",
    ]
    document = read("a.html", HTML)
    assert (document.title, document.date) == ("The lease", "2031-06-30")


def test_a_declared_charset_is_respected(read):
    assert read("a.html", '<meta charset="iso-8859-15"><p>Un œuf à 2 €'.encode("iso-8859-15")).text == "Un œuf à 2 €\n"


def test_a_table_that_lays_out_the_page_is_read_as_prose(outline):
    page = "<table><tr><td>Menu<td><h1>Rent</h1><p>It is due.<tr><td>A<td>B</table>"
    assert outline("a.html", page)[1:3] == ["h1 Rent", "paragraph It is due."]


@pytest.mark.parametrize("depth", [300, 100_000])
def test_deep_nesting_is_refused(read, depth):
    with pytest.raises(UnreadableFileError, match="nested deeper than the limit of 250"):
        read("a.html", "<div>" * depth + "deep")


PIECES = [*"\n\n\n \t|", "# ", "- ", "> ", "```", "word", "|a|b|\n", "|-|-|\n", "== ==\n", ".. ", "::", "    ", "<p>"]


@given(st.sampled_from(["a.md", "a.rst", "a.txt", "a.html", "a.csv"]), st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_markup_gives_ordered_blocks(name, text):
    (document,) = read_bytes(name, text.encode())
    edges = [0, *(edge for block in document.blocks for edge in block[:2]), len(document.text)]
    assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ("<tr><td>Ann<td>Lyon<td>Rent<tr><td>Bob<td>Nice<td>Sale", ["Ann: Lyon; Rent", "Bob: Nice; Sale"]),
        ("<tr><td><b>Name</b><td><b>City</b><tr><td>Bob<td>Nice", ["Name: Bob; City: Nice"]),
        ("<thead><tr><td>Name<td>City<tbody><tr><td>Bob<td>Nice", ["Name: Bob; City: Nice"]),
        ("<tr><td>Name<td>Rent<tr><td>Bob<td>900", ["Name: Bob; Rent: 900"]),
        ("<tr><th>Name<td>Bob<tr><th>City<td>Nice", ["Name: Bob", "City: Nice"]),
    ],
)
def test_a_header_needs_evidence(outline, table, rows):
    assert outline("a.html", f"<table>{table}</table>") == [f"row {row}" for row in rows]


def test_a_row_across_a_table_is_a_subheading(outline):
    page = "<table><tr><th>Site<th>Rent<tr><th colspan=2>Lyon<tr><td>west<td>900<a href='#n'><sup>1</sup></a></table>"
    assert outline("a.html", page) == ["h9 Lyon", "row Site: west; Rent: 900"]


def test_a_list_of_links_into_the_page_is_its_contents(outline):
    links = "<li><a href='#a'>When is it due?</a>" * 3
    prose = "<li>The rent is due <a href='#a'>monthly</a>." * 3
    assert outline("a.html", f"<ul>{links}</ul><ul>{prose}</ul>") == ["item The rent is due monthly."] * 3


def test_an_option_heads_its_definition(outline):
    assert outline("a.rst", ".. option:: --day=n\n\n\tSets the day.\n") == ["h8 --day=n", "paragraph Sets the day."]


def test_code_that_is_indented_with_tabs_ends_where_prose_resumes(outline):
    assert outline("a.rst", "\tRun::\n\n\t\tpay\n\n\tThen wait.\n")[1:] == ["code pay", "paragraph Then wait."]


def test_the_opening_heading_is_the_title(read):
    assert read("a.md", "# The lease\n\nRead it.\n\n# Rent\n\nPay it.").title == "The lease"


def test_html_superscripts_deletions_and_permalinks(outline):
    page = (
        "<h2>Size<a href='#size'> ¶</a></h2><p>The 1<sup>st</sup> holds <del>9</del> 2<sup>32</sup> of 10<sup>-3</sup>."
        "<table><tr><th>Unit<th>Bytes<tr><td>MB<td>10<sup>6</sup></table>"
    )
    assert outline("a.html", page) == ["h2 Size", "paragraph The 1st holds 2³² of 10⁻³.", "row Unit: MB; Bytes: 10⁶"]


def test_a_menu_is_dropped_only_if_it_is_made_of_links(outline):
    links = "".join(f"<div><a href='{name}.html'>{name}</a></div>" for name in ("Home", "About", "Shop"))
    page = f"<div class='mainMenu'>{links}</div><ul class='menu'><li>Soup, 6 euros</ul>"
    assert outline("a.html", page) == ["item Soup, 6 euros"]


def test_the_sources_that_sphinx_publishes_are_restructured_text(outline):
    assert outline("a.rst.txt", ".. _rent:\n\nThe rent is 900.\n") == ["paragraph The rent is 900."]


def test_what_a_click_unfolds_is_read(outline):
    page = """<h3><button>Rent</button></h3><p hidden=until-found>It is 900.</p><button>Print</button>
    <button aria-expanded=false aria-controls=a>Are pets allowed?</button><p id=a hidden>Cats are.</p>
    <p role=tabpanel style="display:none">The term is nine years.</p><p hidden>Draft</p>"""
    texts = ["It is 900.", "Are pets allowed?", "Cats are.", "The term is nine years."]
    assert outline("a.html", page) == ["h3 Rent", *(f"paragraph {text}" for text in texts)]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Now <s>50</s>40 euros", "Now 40 euros"),
        ("<span>Weight</span><span>12 kg</span>", "Weight 12 kg"),
        ("<span>CO</span><span>2</span> <span>re</span><span>nt</span>", "CO2 rent"),
        ("<span>10:</span><span>30</span>", "10:30"),
        ("<code><span>utf</span><span>8</span></code>", "utf8"),
        ("<table><tr><th>Plan<th>Backup<tr><td>Gold<td><img alt=Yes>", "Plan: Gold; Backup: Yes"),
    ],
)
def test_a_page_reads_as_it_shows(read, source, text):
    assert read("a.html", source).text == f"{text}\n"


def test_front_matter_with_a_comment_and_folded_values(read, outline):
    text = "---\n# draft\ntitle: >\n  The long\n  lease\nlayout: post\ndescription: It ends in 2031.\n---\nRent."
    assert read("a.md", text).title == "The long lease"
    assert outline("a.md", text) == ["item description: It ends in 2031.", "paragraph Rent."]


def test_an_html_table_in_markdown(outline):
    text = "<table>\n<tr><th>Site</th><th>Rent</th></tr>\n<tr><td>west</td><td>900</td></tr>\n</table>\n\nEnd."
    assert outline("a.md", text) == ["row Site: west; Rent: 900", "paragraph End."]
