import datetime
import gzip
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quoth.errors import InputError, UnreadableFileError
from quoth.formats import decode, document_from_record, is_collection, is_supported, json_lines, read_file
from quoth.formats.limits import MAX_FILE_BYTES

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["é", "Café", "L’été à Noël coûte 3 €", "«é»", "2 m² × 3 °C", "a;b\nœuf;2,5\n", ""])
def test_text_as_people_save_it(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"])))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert decode(f"Le bail finit en août. {text}".encode()) == f"Le bail finit en août. {text}"


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", ["a.jsonl", "a.JSONL.gz"])
def test_json_lines_as_people_save_them(tmp_path, name, encoding):
    data = ('{"id": 1, "text": "Un été à Noël"}\r\n\r\n' * 3000).encode(encoding)
    path = tmp_path / name
    path.write_bytes(gzip.compress(data) if name.endswith("gz") else data)
    assert list(json_lines(path)) == [(line, {"id": 1, "text": "Un été à Noël"}) for line in range(1, 6000, 2)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [(b"{oops", "not valid JSON"), (b"[1]", "one JSON object"), (b'{"id": "b"}', '"text" is missing')],
)
def test_a_collection_streams_up_to_a_bad_line_and_names_it(tmp_path, line, cause):
    path = tmp_path / "a.jsonl"
    path.write_bytes(b'{"id": "a", "text": "One."}\n' + line)
    documents = read_file(path)
    assert next(documents).id == "a"
    with pytest.raises(UnreadableFileError, match=rf"a\.jsonl: line 2: .*{cause}"):
        next(documents)


def test_a_record_keeps_its_text_and_pages():
    record = {"id": 7, "text": " One.\r\n\fTwo. ", "title": None, "date": "2031-06-30T10:00:00Z", "meta": {"a": [1]}}
    document = document_from_record(record)
    assert (document.id, document.text, document.title) == ("7", record["text"], "")
    assert (document.date, document.meta, document.pages) == ("2031-06-30", {"a": [1]}, (0, 8))


@pytest.mark.parametrize("date", [datetime.date(2031, 6, 30), datetime.datetime(2031, 6, 30, 10)])
def test_date_objects_are_accepted(date):
    assert document_from_record({"id": "a", "text": "", "date": date}).date == "2031-06-30"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("id", value) for value in ("", None, True, 1.5, "\ud800")],
        *[("text", value) for value in (None, 3, "a\udc80")],
        *[("date", value) for value in ("30/06/2031", "2031-02-30", "2031-13", [])],
        *[("meta", value) for value in ([], {"a": object()}, {1: 2})],
        ("title", 3),
        ("language", "de"),
    ],
)
def test_a_wrong_field_is_named(field, value):
    with pytest.raises(InputError, match=f'^"{field}"'):
        document_from_record({"id": "a", "text": "b", field: value})


def test_formats_are_known_by_name():
    assert all(map(is_supported, ["a.PDF", "dir/README", "LICENSE", "a.tsv", "a.jsonl.gz"]))
    assert not any(map(is_supported, ["a.exe", "Makefile", "a.gz", "a.doc"]))
    assert is_collection("A.JSONL")
    assert not is_collection("a.json")


def test_a_file_is_named_by_its_path_and_not_dated_by_the_disk(tmp_path):
    path = tmp_path / "Été.TXT"
    path.write_text("One.")
    (document,) = read_file(path)
    assert (document.id, document.text, document.date) == (str(path), "One.", None)


@pytest.mark.parametrize(
    "suffix",
    ["txt", "md", "rst", "csv", "html", "pdf", "docx", "pptx", "xlsx", "odt", "eml", "jsonl", "jsonl.gz", "exe"],
)
def test_binary_data_is_refused_in_one_line(read, suffix):
    with pytest.raises(UnreadableFileError) as error:
        read(f"a.{suffix}", bytes(range(256)) * 8)
    assert re.fullmatch(rf"a\.{suffix}: .+", str(error.value))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UnreadableFileError, match=r"gone\.txt: No such file"):
        list(read_file(tmp_path / "gone.txt"))


def test_a_file_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "big.txt"
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(UnreadableFileError, match="limit of 256 MB"):
        list(read_file(path))


def test_a_stray_byte_in_utf8_is_never_silent(caplog):
    decode("Été\nà Noël\n".encode() + b"\xa0")
    assert "line 3 is not valid UTF-8, so all of it was read as Windows-1252" in caplog.text
    with pytest.raises(InputError, match="line 2 is not valid UTF-8"):
        decode("“Été”\n".encode() + b"\xa0")
