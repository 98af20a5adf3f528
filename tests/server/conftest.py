import io

import pytest
from fastapi.testclient import TestClient
from reportlab.pdfgen.canvas import Canvas

import quoth
from quoth.server import Settings, create_app


@pytest.fixture
def collection():
    with quoth.Collection() as documents:
        documents.add([{"id": "memo", "text": "The lease ends on 30 June 2031.", "meta": {"site": "west"}}])
        yield documents


@pytest.fixture
def client_with(collection):
    """A client of an application with these settings, in this process."""
    return lambda **settings: TestClient(create_app(collection, Settings(**settings)), "http://127.0.0.1:8000")


@pytest.fixture
def half_scanned_pdf():
    canvas = Canvas(io.BytesIO())
    canvas.drawString(72, 700, "The gate is painted green every spring.")
    canvas.showPage()
    canvas.rect(72, 72, 400, 600, fill=True)
    canvas.showPage()
    return canvas.getpdfdata()
