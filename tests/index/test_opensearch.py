"""What is particular to OpenSearch. The server is real; a proxy in front of it counts requests and breaks some."""

import base64
import json
import socket
import ssl
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import urlsplit

import pytest
import trustme

import quoth
from quoth.documents import Block, BlockKind
from quoth.index.filters import Filter
from quoth.index.opensearch import address, client, heads, schema
from quoth.language import Language

WHEN = "When does the lease end?"
DROP = "drop"


class Proxy(ThreadingHTTPServer):
    """`before(path, body)` may return DROP or (status, reply) in the server's place; `after(path)` may return DROP."""

    def __init__(self, url, tls=None):
        super().__init__(("127.0.0.1", 0), Forwarder)
        self.target, self.requests = urlsplit(url), []
        self.before = self.after = lambda *_: None
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' * bool(tls)}://127.0.0.1:{self.server_port}{self.target.path}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def forward(self, method, path, body):
        connection = HTTPConnection(self.target.netloc)
        connection.request(method, path, body, {"content-type": "application/json"})
        response = connection.getresponse()
        reply = response.status, json.load(response)
        connection.close()
        return reply


class Forwarder(BaseHTTPRequestHandler):
    def do_GET(self):
        proxy, body = self.server, self.rfile.read(int(self.headers.get("content-length", 0)))
        proxy.requests.append(self.headers)
        reply = proxy.before(self.path, body) or proxy.forward(self.command, self.path, body)
        if DROP not in (reply, proxy.after(self.path)):
            self.send_response(reply[0])
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply[1]).encode())

    do_POST = do_PUT = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(client, "_FIRST_PAUSE", 0.001)
    monkeypatch.setattr(client, "_WHILE_UNHEARD", 0)


@pytest.fixture
def url(new_url):
    return new_url()


@pytest.fixture
def name(url):
    return url.rpartition("/")[2]


@pytest.fixture
def proxy(url):
    with Proxy(url) as server:
        yield server


@pytest.fixture
def stored(opensearch, name):
    """The text of every passage on the server, live or not."""

    def texts():
        opensearch.indices.refresh(index=name)
        hits = opensearch.search(index=name, body={"query": schema.IS_PASSAGE, "size": 1000})["hits"]["hits"]
        return sorted(schema.read_passage(hit["_source"]).text for hit in hits)

    return texts


def paragraphs(year, length=3):
    return [f"The lease ends in {year}. Clause {n} {'runs on and ' * 10}stops.\n\n" for n in range(length)]


def lease(year, length=3, doc="lease"):
    return {"id": doc, "text": "".join(paragraphs(year, length))}


def visible(docs):
    with docs._view(Filter()) as view:
        return "".join(passage.text for passage in view.search({}, 1000))


@pytest.mark.parametrize(
    "url",
    [
        "https://admin:s3cret@{host}/name",
        "https://admin:s3cret/x@{host}/name",
        "https://{host}/name?password=s3cret",
        "https://127.0.0.1:s3cret/name",
        "ftp://{host}/s3cret",
        "http://{host}/s3cret*",
        "http://{host}/_all",
        "http://{host}",
    ],
)
def test_a_bad_url_is_refused_and_not_repeated(url):
    with Proxy("") as server, pytest.raises(quoth.InputError) as raised:
        quoth.Collection(url.format(host=f"127.0.0.1:{server.server_port}"))
    assert "s3cret" not in "".join(traceback.format_exception(raised.value))


def test_an_unreachable_server():
    with socket.socket() as deaf, pytest.raises(quoth.QuothError, match="cannot be reached"):
        deaf.bind(("127.0.0.1", 0))
        quoth.Collection(f"http://127.0.0.1:{deaf.getsockname()[1]}/name")


def test_credentials_need_https_to_leave_the_machine(monkeypatch):
    monkeypatch.setenv("QUOTH_OPENSEARCH_USER", "clerk")
    monkeypatch.setenv("QUOTH_OPENSEARCH_PASSWORD", "s3cret")
    with pytest.raises(quoth.InputError, match="only over https"):
        address.connection_options(address.parse_address("http://search.invalid/name"))


def test_tls_is_verified_and_credentials_stay_hidden(url, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("QUOTH_OPENSEARCH_USER", "clerk")
    monkeypatch.setenv("QUOTH_OPENSEARCH_PASSWORD", "s3cret€")
    with Proxy(url, tls) as proxy:
        with pytest.raises(quoth.QuothError, match="TLS failed"):
            quoth.Collection(proxy.url)
        monkeypatch.setenv("QUOTH_OPENSEARCH_CA", str(tmp_path / "ca.pem"))
        with pytest.raises(quoth.QuothError, match="TLS failed"):
            quoth.Collection(proxy.url.replace("127.0.0.1", "localhost"))
        assert not proxy.requests

        docs = quoth.Collection(proxy.url)
        assert base64.b64decode(proxy.requests[0]["authorization"].split()[1]).decode() == "clerk:s3cret€"
        proxy.before = lambda *_: (403, {"error": {"reason": "no permissions for User [name=clerk]"}})
        with pytest.raises(quoth.QuothError, match="access was refused") as raised:
            len(docs)
        assert "clerk" not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(("meta", "message"), [({}, "did not create"), ({"quoth": {"format": 99}}, "newer Quoth")])
def test_foreign_and_newer_indexes_are_left_alone(opensearch, proxy, name, meta, message):
    opensearch.indices.create(index=name, body={"mappings": {"_meta": meta}})
    with pytest.raises(quoth.InputError, match=message):
        quoth.Collection(proxy.url)
    assert len(proxy.requests) == 1


def test_another_analyser_rebuilds_from_the_stored_documents(url, tmp_path, monkeypatch, stored):
    (tmp_path / "lease.txt").write_text(lease(2031)["text"])
    with monkeypatch.context() as old:
        for module in (schema, heads):
            old.setattr(module, "analyser_fingerprint", lambda: "old")
        old.setattr(Language, "term_line", lambda *_: "stale")
        before = quoth.Collection(url)
        before.sync(tmp_path)
    with before._view(Filter()) as view:
        assert view.statistics(["stale"]).passages_with
    docs = quoth.Collection(url)
    assert docs.ask(WHEN).answer.text == "2031"
    assert stored() == paragraphs(2031)
    assert str(docs.sync(tmp_path)) == "1 unchanged"


@pytest.mark.parametrize("effort", list(quoth.Effort))
def test_a_question_takes_at_most_three_round_trips(proxy, effort):
    docs = quoth.Collection(proxy.url)
    docs.add([lease(2031, 30)])
    for question in (WHEN, "Who wrote the clause?", " ".join(f"w{n}" for n in range(400))):
        proxy.requests.clear()
        docs.ask(question, effort=effort)
        assert 1 <= len(proxy.requests) <= 3


@pytest.mark.parametrize("effort", list(quoth.Effort))
def test_so_does_a_question_that_a_tiny_collection_covers_badly(proxy, effort):
    docs = quoth.Collection(proxy.url)
    texts = ["The lease is long.", "The roof leaks.", "The depot is shut.", "Nothing else is known."]
    docs.add([{"id": str(number), "text": text} for number, text in enumerate(texts)])
    proxy.requests.clear()
    docs.ask("Who mends the depot's roof under the lease?", effort=effort)
    assert 1 <= len(proxy.requests) <= 3


def test_busy_replies_and_dropped_connections_are_tried_again(proxy, stored):
    docs, turns = quoth.Collection(proxy.url), count()
    busy = {"status": 429, "error": {"type": "rejected_execution_exception"}}

    def trouble(path, body):
        turn = next(turns) % 4
        if turn == 1 and path.endswith("_bulk"):
            operations = [line for line in map(json.loads, body.splitlines()) if len(line) == 1]
            return 200, {"items": [{"index": busy} for _ in operations]}
        return (429, busy) if turn == 0 else None

    replies = count()
    proxy.before, proxy.after = trouble, lambda _: DROP if next(replies) % 4 == 2 else None
    docs.add([lease(2031)])
    docs.add([lease(2040, 2)])
    assert stored() == paragraphs(2040, 2)
    assert docs.get("lease").text == lease(2040, 2)["text"]


def test_each_rejected_document_is_reported_and_the_rest_are_kept(proxy, tmp_path, stored):
    docs, long_id = quoth.Collection(proxy.url), "x" * 40_000
    docs.add([lease(2031)])
    proxy.before = lambda _, body: (413, {}) if b'"title":"huge"' in body else None
    with pytest.raises(quoth.RejectedDocumentsError, match=r"'lease' \(larger than") as raised:
        docs.add([{**lease(2040), "title": "huge"}, lease(2050, doc=long_id), lease(2060, doc="good")])
    assert raised.value.failures.keys() == {"lease", long_id}
    assert stored() == paragraphs(2031) + paragraphs(2060)

    (tmp_path / "more.jsonl").write_text(json.dumps({"id": "more", "title": "huge", "text": "More."}))
    with pytest.raises(quoth.RejectedDocumentsError):
        docs.sync(tmp_path)
    proxy.before = lambda *_: None
    docs.sync(tmp_path)
    assert "more" in docs


def test_a_load_cut_off_at_any_request_leaves_one_version_and_can_be_run_again(
    proxy, url, tmp_path, stored, monkeypatch
):
    monkeypatch.setattr(client, "_WHILE_GONE", 0)
    direct, flaky, file = quoth.Collection(url), quoth.Collection(proxy.url), tmp_path.resolve() / "lease.txt"
    file.write_text(lease(2000)["text"])
    direct.sync(file)
    for cut in count():
        old, new = file.read_text(), lease(2001 + cut, 2 + cut % 2)["text"]
        file.write_text(new)
        proxy.requests.clear()
        proxy.before = lambda *_, cut=cut: DROP if len(proxy.requests) > cut else None
        try:
            flaky.sync(file)
            break
        except quoth.QuothError as error:
            assert "run again" in str(error)
        stored()  # refreshes, as a restart would
        assert visible(direct) == direct.get(str(file)).text in (old, new)
        direct.sync(file)
        assert "".join(stored()) == direct.get(str(file)).text == new
    assert cut > 10


def test_what_a_dead_loader_left_is_swept_when_its_claim_runs_out(proxy, url, stored, monkeypatch):
    monkeypatch.setattr(client, "_WHILE_GONE", 0)
    monkeypatch.setattr(heads, "_CLAIM_SECONDS", -1)
    docs = quoth.Collection(proxy.url)
    proxy.before = lambda *_: DROP if stored() else None
    with pytest.raises(quoth.QuothError):
        docs.add([lease(2031)])
    other = quoth.Collection(url)
    assert (stored(), visible(other), len(other)) == (paragraphs(2031), "", 0)
    other.add([])
    assert stored() == []


def test_several_loaders_at_once(url, stored):
    def load(loader):
        with quoth.Collection(url) as docs:
            for turn in range(3):
                docs.add([lease(2000 + 10 * turn + loader // 2, 2 + turn, f"lease{n}") for n in range(10)])

    with ThreadPoolExecutor(4) as executor:
        list(executor.map(load, range(4)))
    docs = quoth.Collection(url)
    texts = [docs.get(doc).text for doc in docs]
    assert len(texts) == 10
    assert stored() == sorted(part + "\n\n" for text in texts for part in text.split("\n\n")[:-1])


def test_a_view_keeps_to_one_version(url):
    docs = quoth.Collection(url)
    docs.add([lease(2031)])
    with docs._view(Filter()) as view:
        assert view.search({}, 1)
        docs.add([lease(2040)])
        assert (view.search({}, 9), view.read([("lease", 0, 999)])) == ([], [[]])


def test_more_passages_than_the_result_window(url):
    docs = quoth.Collection(url)
    blocks = [Block(3 * n, 3 * n + 2, BlockKind.ROW) for n in range(10_050)]
    text = "ab\n" * len(blocks)
    docs.add([quoth.Document("table", text, language="en", blocks=tuple(blocks))])
    assert docs.get("table").text == text
    with docs._view(Filter()) as view:
        assert len(view.search({"ab": 1}, 10_020)) == 10_020


def test_filters_at_and_past_the_limits(url):
    docs = quoth.Collection(url)
    docs.add([lease(2031, doc="/" + "x" * 2000)])
    assert docs.ask(WHEN, where={"path": ["/" + "x" * 998, *(f"/{n}" for n in range(799))]}).answer
    for where in ({"path": "/" + "x" * 999}, {f"key{n}": 1 for n in range(801)}):
        with pytest.raises(quoth.InputError, match="OpenSearch takes"):
            docs.ask(WHEN, where=where)
