"""Wrong arguments get a one-line error, and errors keep their meaning between processes."""

import pickle
import sys
from pathlib import Path

import pytest

import quoth

QUESTION, LEASE = "When does the lease end?", quoth.Document("lease", "The lease ends on 30 June 2031.")


@pytest.fixture
def docs():
    with quoth.Collection() as collection:
        collection.add([LEASE])
        yield collection


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda docs: docs.ask(QUESTION, fragment_bytes=3), "fragment_bytes must be a whole number of at least 4"),
        (lambda docs: docs.ask(QUESTION, fragment_bytes="50"), "fragment_bytes must be"),
        (lambda docs: docs.ask(QUESTION, fragment_bytes=5.5), "fragment_bytes must be"),
        (lambda docs: docs.ask(QUESTION, system=quoth.MultiText), "unknown system"),
        (lambda docs: docs.ask_many([QUESTION], jobs=-1), "jobs must be"),
        (lambda docs: docs.origins(limit=-1), "limit must be"),
    ],
)
def test_a_wrong_argument_is_named(docs, call, message):
    with pytest.raises(quoth.InputError, match=message):
        call(docs)


def test_the_install_command_names_this_environment(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/my env/python")
    monkeypatch.setitem(sys.modules, "pip", None)
    assert str(quoth.MissingExtraError("mcp")).endswith('uv pip install --python "/my env/python" "quoth[mcp]"')


def test_one_item_stands_for_a_list_of_one(docs):
    docs.add(quoth.Document("note", "Hello."))
    assert list(docs) == ["lease", "note"]
    (result,) = docs.ask_many(QUESTION, system="prodicos")
    assert result.answer.text == quoth.ask(QUESTION, LEASE, system="prodicos").answer.text == "30 June 2031"


def test_a_number_or_a_path_names_the_document_that_it_made(docs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    note = Path("note.txt")
    note.write_text("A note.")
    docs.sync(note)
    docs.add([{"id": 8, "text": "Eight."}, *quoth.read_documents(note, b"A copy.")])
    assert [docs.get(doc).text for doc in (8, note, "note.txt")] == ["Eight.", "A note.", "A copy."]
    assert docs.read(8, 0, 1).doc == "8"
    docs.remove(8, note)
    assert list(docs) == ["lease", "note.txt"]


def test_a_record_among_texts_needs_no_id():
    result = quoth.ask(QUESTION, ["Hello.", {"title": "Lease", "text": LEASE.text}], system="prodicos")
    assert result.answer.evidence[0].doc == "1"


@pytest.mark.parametrize(
    "error",
    [
        quoth.MissingExtraError("mcp"),
        quoth.RejectedDocumentsError("http://localhost/docs", {"a": "too large"}),
        quoth.UnknownDocumentError("a"),
    ],
)
def test_an_error_survives_pickling(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
