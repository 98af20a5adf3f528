import io

import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas


class Form:
    def __init__(self):
        self.canvas = Canvas(None)
        self.canvas.setFont("Helvetica", 10)
        self.print, self.fields = self.canvas.drawString, self.canvas.acroForm

    def field(self, x, y, value, **options):
        self.fields.textfield(**{"name": f"f{x}_{y}", "width": 100} | options, value=value, x=x, y=y - 5, height=16)

    def save(self, stream):
        stream.write(self.canvas.getpdfdata())


@pytest.fixture
def form():
    return Form()


def test_a_value_takes_the_label_on_its_left(outline, form):
    form.print(72, 750, "Fill in each line.")
    for x, y, label, value in [(72, 700, "Name:", "Zoé"), (300, 700, "Age ______", "31"), (72, 670, "Agent:", "")]:
        form.print(x, y, label)
        form.field(x + 40, y, value)
    form.print(72, 600, "Send it back.")
    assert outline("a.pdf", form) == [
        "paragraph Fill in each line.",
        "row Name: Zoé; Age: 31",
        "paragraph Send it back.",
    ]


def test_labels_above_head_their_columns(outline, form):
    for x, label, values in [(72, "Item", ["desk", "lamp"]), (200, "Price", ["450", "30"])]:
        form.print(x, 720, label)
        for y, value in zip((700, 680), values, strict=True):
            form.field(x, y, value)
    assert outline("a.pdf", form) == ["row Item: desk; Price: 450", "row Item: lamp; Price: 30"]


def test_without_a_printed_label_the_file_names_the_field(outline, form):
    form.field(72, 700, "900", tooltip="Monthly rent")
    form.field(72, 600, "Lyon", name="City")
    assert outline("a.pdf", form) == ["row Monthly rent: 900", "row City: Lyon"]


def test_a_blank_in_a_sentence(outline, form):
    form.print(72, 700, "I ask for")
    form.field(115, 700, "15", width=20)
    form.print(140, 700, "working days.")
    assert outline("a.pdf", form) == ["paragraph I ask for 15 working days."]


def test_ticks_and_choices(outline, form):
    form.print(72, 700, "Status:")
    for x, option in [(120, "Single"), (200, "Married")]:
        form.fields.radio(name="status", value=option, selected=option == "Married", x=x, y=697, size=12)
        form.print(x + 16, 700, option)
    form.fields.checkbox(name="pets", x=72, y=667, size=12)
    form.print(90, 670, "I have pets")
    form.print(72, 640, "Team")
    form.fields.choice(name="team", value="hr", options=[("Sales", "s"), ("Staff", "hr")], x=120, y=635, height=16)
    assert outline("a.pdf", form) == ["row Status: ☒ Married", "row ☐ I have pets", "row Team: Staff"]


def test_text_that_is_typed_on_the_page_is_read_but_not_secrets(outline, form):
    form.print(72, 700, "Approved by:")
    form.canvas.freeTextAnnotation("Tom Reed", "/Helv 10 Tf", (140, 695, 240, 711))
    form.field(72, 600, "hunter2", fieldFlags="password")
    form.field(72, 500, "internal", annotationFlags="hidden")
    assert outline("a.pdf", form) == ["row Approved by: Tom Reed"]


def test_a_blank_form_stays_as_it_is_printed(outline, form):
    form.print(72, 700, "Name:")
    form.field(120, 700, "")
    assert outline("a.pdf", form) == ["paragraph Name:"]


def test_a_form_that_was_merged_into_another_file(read, form):
    form.print(72, 700, "Name:")
    form.field(120, 700, "Zoé")
    merged = pypdfium2.PdfDocument.new()
    merged.new_page(595, 842)
    merged.import_pages(pypdfium2.PdfDocument(form.canvas.getpdfdata()))
    merged.save(stream := io.BytesIO())
    document = read("a.pdf", stream.getvalue())
    assert (document.text, document.pages) == ("Name: Zoé\n", (0, 0))


def test_prose_is_no_label_for_a_margin_note_or_an_empty_field(outline, form):
    form.print(72, 700, "The rent is due on the first day of each month, by transfer to the account")
    form.print(72, 688, "of the landlord.")
    form.canvas.freeTextAnnotation("Check this", "/Helv 10 Tf", (450, 695, 540, 711))
    form.print(72, 600, "Sign here if you agree to pay a deposit of two months within ten days.")
    form.field(450, 600, "")
    blocks = "\n".join(outline("a.pdf", form))
    assert all(text in blocks for text in ("the account of the landlord.", "row Check this", "within ten days."))


def test_a_short_statement_beside_or_above_an_empty_field_stays(read, form):
    form.field(72, 750, "Zoé")
    form.print(72, 700, "The deposit is 900 euros. Initials:")
    form.field(250, 700, "")
    form.print(72, 620, "Send it back by 1 May.")
    form.field(72, 600, "")
    text = read("a.pdf", form).text
    assert "The deposit is 900 euros." in text
    assert "Send it back by 1 May." in text


def test_a_scan_is_reported_even_with_a_note_typed_on_it(read, form):
    form.canvas.rect(0, 0, 595, 842, fill=True)
    form.canvas.freeTextAnnotation("Paid", "/Helv 10 Tf", (140, 695, 240, 711))
    document = read("a.pdf", form)
    assert (document.text, document.meta) == ("Paid\n", {"pages_without_text": [1]})
