"""The real command, on a real port."""

import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest

import quoth
from bench.serving import serving

QUESTIONS = ["When does the lease end?", "Who founded Tern Cycles?", "What is the annual rent?", "Who won the cup?"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def client(folder):
    (folder / "files").mkdir()
    with (
        serving("examples/en", folder / "files", "--index", folder / "index", "--write") as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        yield client


def eventually(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def stalled_request(server):
    with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port)) as slow:
        slow.sendall(b"POST /ask HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n")
        assert b"100 Continue" in slow.recv(100)
        yield


def test_parallel_clients_get_the_serial_answers(client):
    def ask(question):
        return client.post("/ask", json={"question": question}).raise_for_status().json()

    serial = list(map(ask, QUESTIONS))
    with ThreadPoolExecutor(32) as clients:
        assert list(clients.map(ask, QUESTIONS * 8)) == serial * 8


def test_changes_show_without_a_restart_and_uploads_outlast_them(client, folder):
    def ids():
        return {listed["id"] for listed in client.get("/documents").json()["documents"]}

    client.post("/files?name=upload.txt", content="The canteen opens at noon.").raise_for_status()
    with quoth.Collection(folder / "index", wait=True) as elsewhere:
        elsewhere.add([{"id": "other", "text": "The ferry was built in 1962."}])
    assert client.post("/ask", json={"question": "When was the ferry built?"}).json()["answer"]["text"] == "1962"
    (folder / "files" / "new.txt").write_text("The gate closes at dusk.")
    eventually(lambda: str(folder / "files" / "new.txt") in ids())
    assert {"upload.txt", "other"} <= ids()


def test_a_chunked_body_is_limited_too(client):
    reply = client.post("/ask", content=iter([b" " * 100_000] * 11), headers={"Content-Type": "application/json"})
    assert "content-length" not in reply.request.headers
    assert reply.status_code == 413


def test_a_limit_of_one_serves_in_turn_and_refuses_the_overflow(tmp_path):
    with (
        serving("--index", tmp_path / "index", "--write", "--workers", 1, "--queue", 0) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        assert {client.get("/info").status_code for _ in range(30)} == {200}
        with stalled_request(server):  # it holds the only place
            refused = client.get("/info")
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
            assert client.get("/health").status_code == 200
        eventually(lambda: client.get("/info").status_code == 200)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == -signal.SIGINT
        assert not server.process.stderr.read().strip()


def test_stopping_cuts_a_stalled_request_short_with_no_traceback(tmp_path):
    with serving("--index", tmp_path / "index", "--write") as server, stalled_request(server):
        server.process.terminate()
        assert server.process.communicate(timeout=60)[1].count("\n") == 1


def refusal(*arguments, before="pass"):
    program = f"import sys; {before}; from quoth.cli import main; main()"
    environment = {name: value for name, value in os.environ.items() if name != "QUOTH_TOKEN"}
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True, timeout=60, env=environment
    )
    assert done.stderr.count("\n") == 1
    return done.returncode, done.stderr


@pytest.mark.parametrize(("option", "remedy"), [("--host=0.0.0.0", "QUOTH_TOKEN"), ("--write", "--index")])
def test_unsafe_options_are_refused(option, remedy):
    status, message = refusal("serve", "examples/en", option)
    assert status == 2
    assert remedy in message


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal("serve", "examples/en", f"--port={port}")[1]


def test_a_file_that_breaks_while_served_is_named_and_an_old_one_is_not_again(tmp_path):
    (tmp_path / "old.pdf").write_text("Not a PDF.")
    with serving(tmp_path, "--index", tmp_path / "index") as server:
        (tmp_path / "new.pdf").write_text("Nor this.")
        assert "new.pdf" in server.process.stderr.readline()


@pytest.mark.parametrize(("command", "package", "extra"), [("serve", "fastapi", "server"), ("mcp", "mcp", "mcp")])
def test_a_missing_extra_gives_the_install_command(command, package, extra):
    _, message = refusal(command, "examples/en", before=f"sys.modules[{package!r}] = None")
    assert str(quoth.MissingExtraError(extra)) in message
