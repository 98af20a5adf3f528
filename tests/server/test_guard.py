import pytest

import quoth
from quoth.server import Settings

TOKEN = "correct-horse-battery"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("Docs.Example", 200),
        ("other.example", 403),
        ("localhost.other.example", 403),
        ("localhost:80@other.example", 403),
        ("192.0.2.1", 403),
        ("", 403),
    ],
)
def test_host(client_with, host, status):
    client = client_with(hosts=("docs.example",))
    assert [client.get(path, headers={"Host": host}).status_code for path in ("/", "/documents")] == [status] * 2


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://127.0.0.1:8000", 200), ("http://127.0.0.1:9000", 403), ("https://other.example", 403), ("null", 403)],
)
def test_origin(client_with, origin, status):
    reply = client_with(writable=True).post("/files?name=a.txt", content="Hello.", headers={"Origin": origin})
    assert reply.status_code == status
    assert "access-control-allow-origin" not in reply.headers


@pytest.mark.parametrize("tail", ["", "%0A"])
def test_read_only_by_default(client_with, collection, tail):
    client = client_with()
    for reply in [
        client.post(f"/documents{tail}", json=[{"id": "a", "text": "Hello."}]),
        client.post(f"/files{tail}?name=a.txt", content="Hello."),
        client.delete(f"/document{tail}?id=memo"),
    ]:
        assert reply.status_code == 403
        assert "--write" in reply.json()["detail"]
    assert list(collection) == ["memo"]


def test_every_route_but_health_needs_the_token(client_with):
    client = client_with(token=TOKEN, writable=True)
    paths = client.get("/openapi.json").json()["paths"]
    unguarded = {path for path in paths for method in paths[path] if client.request(method, path).status_code != 401}
    assert unguarded == {"/health"}
    assert client.get("/").status_code == 200
    assert client.get("/info", headers={"Authorization": f"Bearer {TOKEN}!"}).status_code == 401
    assert client.get("/info", headers={"Authorization": f"Bearer {TOKEN}", "Host": "192.0.2.1"}).status_code == 200


def test_a_token_is_long_and_never_shown():
    assert TOKEN not in repr(Settings(token=TOKEN))
    with pytest.raises(quoth.InputError, match="at least 16"):
        Settings(token="")


def test_bodies_are_limited(client_with):
    client = client_with(writable=True, max_upload=2_000_000)
    assert "limit of 1 MB" in client.post("/annotate", json={"text": " " * 1_500_000}).json()["detail"]
    assert client.post("/documents", json=[{"id": "a", "text": " " * 1_500_000}]).status_code == 200
    assert client.post("/files?name=a.txt", content=b" " * 2_000_001).status_code == 413


def test_every_reply_forbids_outside_content(client_with):
    for path in ("/", "/info", "/missing"):
        policy = client_with().get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
