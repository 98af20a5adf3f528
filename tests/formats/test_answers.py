"""From a file to a cited answer."""

import docx
from reportlab.pdfgen.canvas import Canvas

import quoth


def best_evidence(path, question):
    collection = quoth.Collection()
    collection.sync(path)
    evidence = collection.ask(question).candidates[0].evidence[0]
    return collection.get(evidence.doc).text[evidence.start : evidence.end], evidence


def test_an_answer_from_a_pdf_cites_its_page(tmp_path):
    canvas = Canvas(str(path := tmp_path / "Bail été.PDF"))
    for line in ("The flat has three rooms.", "The lease ends on 30 June 2031."):
        canvas.drawString(72, 600, line)
        canvas.showPage()
    canvas.save()
    answer, evidence = best_evidence(path, "When does the lease end?")
    assert (answer, evidence.page) == ("30 June 2031", 2)


def test_an_answer_from_a_word_table_comes_from_the_row_asked_about(tmp_path):
    document = docx.Document()
    document.add_paragraph("Mail services", style="Caption")
    table = document.add_table(0, 2)
    for row in (["Service", "Port"], ["imap", "143"], ["imaps", "993"], ["smtp", "25"]):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.add_paragraph("The server was installed in 2029.")
    document.save(path := tmp_path / "ports.docx")
    answer, evidence = best_evidence(path, "Which port does smtp use?")
    assert (answer, evidence.section) == ("25", "Mail services")
    answer, evidence = best_evidence(path, "When was the server installed?")
    assert (answer, evidence.section) == ("2029", "")
