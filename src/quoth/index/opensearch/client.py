"""Requests to one index: kept within the server's limits, tried again when that can help, failing in one line."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import opensearchpy
import orjson

from quoth.errors import QuothError
from quoth.index.opensearch.address import CA, PASSWORD, USER, Address, connection_options

Json: TypeAlias = dict[str, Any]

CONFLICT, TOO_LARGE = 409, 413
MAX_PAGE = 10_000  # index.max_result_window

_BUSY = (429, 502, 503, 504)
_REQUEST_BYTES = 5_000_000  # http.max_content_length is 100 MB, but 10 MB on some hosted clusters
_TIMEOUT = 60
_CONNECTIONS = 32
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 10
# Seconds of patience. A server that has never answered more likely has another address.
_WHILE_BUSY, _WHILE_GONE, _WHILE_UNHEARD = 120, 15, 1


class ServerError(QuothError):
    def __init__(self, message: str, kind: str = "") -> None:
        super().__init__(message)
        self.kind = kind  # OpenSearch's name for the error


class Search(NamedTuple):
    body: Json
    routing: str | None = None
    is_distributed: bool = False  # shards pool their term statistics before they score

    def lines(self) -> bytes:
        header = {"routing": self.routing, "search_type": self.is_distributed and "dfs_query_then_fetch"}
        return ndjson({name: value for name, value in header.items() if value}, self.body)


class Client:
    def __init__(self, address: Address) -> None:
        self.url, self._name = address.url, address.name
        self._has_answered = False
        options = {**connection_options(address), "timeout": _TIMEOUT, "pool_maxsize": _CONNECTIONS}
        self._client = opensearchpy.OpenSearch([options], max_retries=0)

    def mappings(self) -> Json:
        """By index: an alias may stand for several."""
        return self._call(self._client.indices.get_mapping)

    def create(self, definition: Json) -> None:
        self._call(self._client.indices.create, body=definition)

    def set_meta(self, meta: Json) -> None:
        self._call(self._client.indices.put_mapping, body={"_meta": meta})

    def refresh(self) -> None:
        self._call(self._client.indices.refresh)

    def get(self, ids: Sequence[Json], **options: Any) -> list[Json]:
        """Records as they are now, refreshed or not."""

        def send(wanted: list[Json]) -> list[Json]:
            return list(self._call(self._client.mget, body={"docs": wanted}, **options)["docs"])

        return self._each(ids, send, is_pending=lambda reply: "error" in reply)

    def search(self, searches: Sequence[Search]) -> list[Json]:
        """Several searches in one round trip. A reply from only some of the shards is never used."""

        def send(wanted: list[Search]) -> list[Json]:
            body = b"".join(search.lines() for search in wanted)
            return list(self._call(self._client.msearch, body=body)["responses"])

        replies = self._each(searches, send, is_pending=_is_incomplete)
        if failed := next((reply for reply in replies if "error" in reply), None):
            raise self._error(failed.get("status"), failed["error"])
        return replies

    def hits(self, search: Search, first: Json | None = None) -> Iterator[Json]:
        """Every hit of a sorted search, a page of its "size" at a time. `first` is a page already in hand."""
        body, reply = search.body, first
        while True:
            page = (reply or self.search([search._replace(body=body)])[0])["hits"]["hits"]
            yield from page
            if not page or len(page) < body["size"]:
                return
            body, reply = {**body, "search_after": page[-1]["sort"]}, None

    def bulk(self, operations: Sequence[bytes]) -> list[Json]:
        """Each operation's outcome. A request waits for the one before it, so a slow server slows the loading."""
        return [
            outcome
            for request in _requests(operations)
            for outcome in self._each(request, self._bulk, is_pending=lambda outcome: outcome["status"] in _BUSY)
        ]

    def close(self) -> None:
        self._client.close()

    def _bulk(self, operations: list[bytes]) -> list[Json]:
        try:
            reply = self._call(self._client.bulk, body=b"".join(operations))
        except ServerError as error:
            if error.kind != str(TOO_LARGE):
                raise
            if half := len(operations) // 2:
                return self._bulk(operations[:half]) + self._bulk(operations[half:])
            return [{"status": TOO_LARGE, "error": {"reason": "larger than the server takes in one request"}}]
        return [outcome for item in reply["items"] for outcome in item.values()]

    def _each(
        self, items: Sequence[Any], send: Callable[[list[Any]], list[Json]], is_pending: Callable[[Json], bool]
    ) -> list[Json]:
        """A reply for each item. They succeed or fail one by one, and only those still pending are sent again."""
        replies: dict[int, Json] = {}
        pending, backoff = list(range(len(items))), Backoff()
        while pending:
            for position, reply in zip(pending, send([items[position] for position in pending]), strict=True):
                if reply.get("status") in (401, 403) or _kind(reply.get("error")) == "index_not_found_exception":
                    raise self._error(reply.get("status"), reply["error"])
                replies[position] = reply
            pending = [position for position in pending if is_pending(replies[position])]
            if pending and not backoff.pause(_WHILE_BUSY):
                last = replies[pending[0]]
                raise self._error(last.get("status"), last.get("error", "some shards did not answer"))
        return [replies[position] for position in range(len(items))]

    def _call(self, method: Callable[..., Json], **arguments: Any) -> Json:
        backoff = Backoff()
        while True:
            try:
                reply = method(index=self._name, **arguments)
            except opensearchpy.TransportError as error:
                if not backoff.pause(self._patience(error)):
                    raise self._transport_error(error) from None
            except opensearchpy.SerializationError:
                raise ServerError(f"{self.url}: the reply is not from OpenSearch") from None
            else:
                if not isinstance(reply, dict):
                    raise ServerError(f"{self.url}: the reply is not from OpenSearch")
                self._has_answered = True
                return reply

    def _patience(self, error: opensearchpy.TransportError) -> float:
        if isinstance(error, opensearchpy.ConnectionError):
            return _WHILE_GONE if self._has_answered else _WHILE_UNHEARD
        return _WHILE_BUSY if error.status_code in _BUSY else 0

    def _transport_error(self, error: opensearchpy.TransportError) -> ServerError:
        if isinstance(error, opensearchpy.SSLError):
            return ServerError(f"{self.url}: TLS failed ({error.error}); for a private authority, set {CA}")
        if isinstance(error, opensearchpy.ConnectionError):
            lost = "stopped answering: run again when it is back, and Quoth will go on from there"
            return ServerError(f"{self.url}: the server {lost if self._has_answered else 'cannot be reached'}")
        return self._error(error.status_code, error.info.get("error") if isinstance(error.info, dict) else None)

    def _error(self, status: object, error: Json | str | None) -> ServerError:
        if status in (401, 403) and _kind(error) != "cluster_block_exception":  # the server's words name the user
            return ServerError(f"{self.url}: access was refused (HTTP {status}): check {USER} and {PASSWORD}")
        return ServerError(f"{self.url}: {reason(error) if error else f'HTTP {status}'}", _kind(error) or str(status))


class Backoff:
    """Pauses that double, with jitter so that loaders do not come back in step."""

    def __init__(self) -> None:
        self._started, self._pause = time.monotonic(), _FIRST_PAUSE

    def pause(self, patience: float) -> bool:
        """Sleep, unless `patience` seconds have gone by."""
        if time.monotonic() - self._started >= patience:
            return False
        time.sleep(self._pause * random.uniform(0.5, 1))
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        return True


def ndjson(*objects: Json) -> bytes:
    return b"".join(orjson.dumps(each, option=orjson.OPT_APPEND_NEWLINE) for each in objects)


def reason(error: Json | str) -> str:
    if isinstance(error, dict):
        cause = next(iter(error.get("root_cause", [])), error)
        error = str(cause.get("reason") or cause.get("type"))
    return " ".join(error.split())[:200]


def _kind(error: object) -> str:
    return str(error.get("type", "")) if isinstance(error, dict) else ""


def _is_incomplete(reply: Json) -> bool:
    if "error" in reply:
        return reply.get("status") in _BUSY
    shards = reply["_shards"]
    return bool(reply["timed_out"] or shards["successful"] < shards["total"])


def _requests(operations: Sequence[bytes]) -> Iterator[list[bytes]]:
    request: list[bytes] = []
    size = 0
    for operation in operations:
        if request and size + len(operation) > _REQUEST_BYTES:
            yield request
            request, size = [], 0
        request.append(operation)
        size += len(operation)
    if request:
        yield request
