import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from quoth.server import Settings, create_app

QUESTION = {"question": "When does the lease end?"}


def test_where_narrows_the_documents(client_with):
    client = client_with()
    assert client.post("/ask", json=QUESTION | {"where": {"site": "west"}}).json()["answer"]["value"] == "2031-06-30"
    assert client.post("/ask", json=QUESTION | {"where": {"site": "east"}}).json()["answer"] is None


def test_annotate_resolves_against_the_date(client_with):
    reply = client_with().post("/annotate", json={"text": "We leave tomorrow.", "date": "2031-06-30"})
    assert reply.json() == [{"start": 9, "end": 17, "type": "date", "value": "2031-07-01"}]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "question: Field required"),
        ([], "body: "),
        ({"question": " "}, "empty"),
        ({"question": "a" * 2001}, "2,000"),
        ({"question": "\ud83d?"}, "nicode"),
        (QUESTION | {"were": {"site": "west"}}, "were"),
        (QUESTION | {"where": {"after": "soon"}}, "ISO date"),
        (QUESTION | {"where": {"\ud83d": None}}, "where"),
        (QUESTION | {"system": "watson"}, "multitext"),
        (QUESTION | {"effort": "heroic"}, "thorough"),
        (QUESTION | {"language": "de"}, "de"),
    ],
)
def test_a_wrong_question_gets_its_cause(client_with, body, cause):
    reply = client_with().post("/ask", content=json.dumps(body), headers={"Content-Type": "application/json"})
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


def test_other_wrong_requests_get_their_cause(client_with):
    client = client_with(writable=True)
    as_json = {"Content-Type": "application/json"}
    for reply, status, cause in [
        (client.post("/ask", content="{", headers=as_json), 422, "not JSON"),
        (client.post("/ask", content="[" * 100_000, headers=as_json), 400, "parsing"),
        (client.post("/ask", data=QUESTION), 415, "application/json"),
        (client.post("/choose", json=QUESTION | {"options": []}), 422, "option"),
        (client.get("/ask"), 405, "Method"),
        (client.get("/excerpt?id=memo&start=9&end=2"), 422, "start < end"),
        (client.delete("/document?id=other"), 404, "'other'"),
        (client.post("/files?name=scan.pdf", content=b"not a PDF"), 422, "scan.pdf"),
        (client.post("/files?name=a.txt", files={"file": b"A form."}), 415, "--data-binary"),
        (client.post("/documents", json=[{"id": "a", "text": "A."}] * 2), 422, "repeated"),
    ]:
        assert (reply.status_code, cause in reply.json()["detail"]) == (status, True), reply.text
    assert client.get("/info").json()["documents"] == 1


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(min_size=1).filter(str.strip) | st.sampled_from(["..", "/a//b/", "é/🚲 ?#&%2F+\n"]))
def test_any_id_can_be_added_read_and_removed(client_with, doc):
    client = client_with(writable=True)
    assert client.post("/documents", json=[{"id": doc, "text": "Hello."}]).json()["added"] == [doc]
    assert client.get("/document", params={"id": doc}).json()["text"] == "Hello."
    assert client.delete("/document", params={"id": doc}).status_code == 204
    assert client.get("/document", params={"id": doc}).status_code == 404


def test_the_listing_goes_page_by_page(client_with, collection):
    collection.add([{"id": name, "text": "Hello."} for name in "abc"])
    first = client_with().get("/documents?limit=2").json()
    last = client_with().get("/documents", params={"limit": 2, "after": first["next"]}).json()
    assert [listed["id"] for listed in first["documents"] + last["documents"]] == ["a", "b", "c", "memo"]
    assert last["next"] is None


def test_excerpts_join_up_to_the_document(client_with, collection):
    text = "\f".join(f"Page {n} 🚲 tells of bicycles, at some length and in many words. " * 5 for n in range(1, 9))
    collection.add([{"id": "long", "text": text}])
    client, excerpts = client_with(), [{"end": 0, "has_more": True, "text": "", "pages": []}]
    while excerpts[-1]["has_more"]:
        start = excerpts[-1]["end"]
        excerpts.append(client.get("/excerpt", params={"id": "long", "start": start, "end": start + 500}).json())
    assert len(excerpts) > 2
    assert "".join(excerpt["text"] for excerpt in excerpts) == text
    pages = [page for excerpt in excerpts for page in excerpt["pages"]]
    assert {page["page"] for page in pages} == set(range(1, 9))
    assert all(text.count("\f", 0, page["start"]) + 1 == page["page"] for page in pages)


def test_an_upload_is_read_from_the_body_and_never_from_its_name(client_with, tmp_path):
    private = tmp_path / "private.md"
    private.write_text("The safe's code is 4417.")
    client, name = client_with(writable=True), {"name": str(private)}
    assert client.get("/document", params={"id": str(private)}).status_code == 404
    assert client.post("/files", params=name, content="# Old").json()["added"] == [str(private)]
    assert client.post("/files", params=name, content="# New").json()["replaced"] == [str(private)]
    assert client.get("/document", params={"id": str(private)}).json()["text"] == "# New"


def test_an_upload_names_its_pages_without_text(client_with, half_scanned_pdf):
    client = client_with(writable=True)
    assert client.post("/files?name=scan.pdf", content=half_scanned_pdf).json()["pages_without_text"] == [2]
    assert client.post("/files?name=none.jsonl").json() == {"added": [], "replaced": [], "pages_without_text": []}


def test_of_parallel_uploads_with_one_name_only_one_adds(client_with):
    client = client_with(writable=True)
    with ThreadPoolExecutor(6) as clients:
        replies = clients.map(lambda n: client.post("/files?name=note.txt", content=f"Note {n}.").json(), range(6))
    assert sorted(len(reply["added"]) for reply in replies) == [0, 0, 0, 0, 0, 1]


def test_an_id_may_be_a_number(client_with):
    assert client_with(writable=True).post("/documents", json=[{"id": 8, "text": "Eight."}]).json()["added"] == ["8"]


def test_a_watched_file_cannot_be_overwritten(client_with, tmp_path):
    client = client_with(writable=True, watched=(str(tmp_path),))
    doc = str(tmp_path / "lease.md")
    assert client.post("/documents", json=[{"id": doc, "text": "Hello."}]).status_code == 409
    assert client.delete("/document", params={"id": doc}).status_code == 409


def test_openapi_describes_the_results_and_the_token(client_with):
    client = client_with(token="a" * 16)
    description = client.get("/openapi.json").json()
    ask = description["paths"]["/ask"]["post"]
    assert ask["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].endswith("/Result")
    assert ask["security"]
    assert {"doc", "page", "start", "quote"} <= description["components"]["schemas"]["Evidence"]["properties"].keys()
    assert client_with().get("/docs").status_code == 404


def test_a_path_in_where_is_matched_as_given(client_with, collection, tmp_path):
    folder, link = tmp_path.resolve() / "bikes", tmp_path / "link"
    folder.mkdir()
    link.symlink_to(folder)
    (folder / "price.txt").write_text("The Petrel costs £2,400.", encoding="utf-8")
    collection.sync(folder)
    question = "How much does the Petrel cost?"
    assert collection.ask(question, where={"path": link}).answer
    for path, is_found in [(f"{folder}/", True), (str(link), False), (f"{folder}/../bikes/", False)]:
        reply = client_with().post("/ask", json={"question": question, "where": {"path": path}})
        assert bool(reply.json()["answer"]) == is_found


def test_an_unexpected_error_is_json_and_keeps_its_details_from_the_client(collection, monkeypatch):
    def fail(**_):
        raise RuntimeError("a private detail")

    monkeypatch.setattr(collection, "ask", fail)
    app = create_app(collection, Settings(workers=1, queue=0))
    client = TestClient(app, "http://127.0.0.1:8000", raise_server_exceptions=False)
    reply = client.post("/ask", json=QUESTION)
    assert (reply.status_code, reply.headers["content-type"]) == (500, "application/json")
    assert reply.json() == {"detail": "an unexpected error: the server's log has the details"}
    assert client.get("/info").status_code == 200  # the failed request gave its place back
