"""Decide who gets in, before a request's body is read."""

import asyncio
import hmac
import ipaddress
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from quoth.server.problems import RETRY_SOON, problem
from quoth.server.settings import MEGABYTE, Settings

_WRITES = {("POST", "/documents"), ("POST", "/files"), ("DELETE", "/document")}
_MAX_BODY = MEGABYTE  # of any request but an upload
_STALL_SECONDS = 30
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d+)?")
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_SAFE_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class Guard:
    """ASGI middleware. The `public` paths tell nothing about the documents, so they need no token and never queue."""

    def __init__(self, app: ASGIApp, settings: Settings, capacity: int, public: Collection[str]) -> None:
        self._app, self._settings, self._public = app, settings, public
        self._names = {"localhost", *(host.lower() for host in settings.hosts)}
        self._free_places = capacity

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        send = _with_safe_headers(send)
        try:
            return await self._admit(scope, receive, send)
        except HTTPException as refusal:
            return await problem(refusal)(scope, receive, send)

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        self._check_site(headers)
        # A proxy or a larger application may put a prefix before the path.
        if scope["path"].removeprefix(scope.get("root_path", "")) in self._public:
            return await self._app(scope, receive, send)
        self._check_token(headers)
        # Loosely matched, so that no spelling of a path that the router accepts can get past.
        is_write = any(scope["method"] == method and path in scope["path"] for method, path in _WRITES)
        if is_write and not self._settings.writable:
            raise HTTPException(403, "this server is read-only: start it with --write")
        limit = self._settings.max_upload if is_write else _MAX_BODY
        _check_size(int(headers.get("content-length", 0)), limit)
        with self._place():
            return await self._app(scope, _limited(receive, limit), send)

    def _check_site(self, headers: Headers) -> None:
        """Another site's page shows in Origin, or in Host if it has pointed its own name at this machine."""
        host = headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        if not (parts and self._answers_to(parts[1] or parts[2])):
            raise HTTPException(403, f"this server does not answer to the Host {host!r}: see --allow-host")
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise HTTPException(403, f"requests from the Origin {origin!r} are refused")

    def _answers_to(self, name: str) -> bool:
        if name in self._names:
            return True
        try:
            return ipaddress.ip_address(name).is_loopback or self._settings.token is not None
        except ValueError:
            return False

    def _check_token(self, headers: Headers) -> None:
        if self._settings.token is None:
            return
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), self._settings.token.encode()):
            cause = "the token is missing or wrong: send Authorization: Bearer TOKEN"
            raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})

    @contextmanager
    def _place(self) -> Iterator[None]:
        """A place at a worker or in the queue. Only the event loop counts them, so no lock is needed."""
        if not self._free_places:
            raise HTTPException(503, "the server is busy and its queue is full", RETRY_SOON)
        self._free_places -= 1
        try:
            yield
        finally:
            self._free_places += 1


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise HTTPException(413, f"the body is larger than the limit of {limit / MEGABYTE:g} MB")


def _limited(receive: Receive, limit: int) -> Receive:
    """Count a body as it comes, since a chunked one declares no length, and give up on one that stalls."""
    size = 0

    async def receive_within_limit() -> Message:
        nonlocal size
        try:
            async with asyncio.timeout(_STALL_SECONDS):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, f"the body stalled for {_STALL_SECONDS} seconds") from None
        if message["type"] == "http.disconnect":
            raise HTTPException(400, "the body was cut short")
        size += len(message.get("body", b""))
        _check_size(size, limit)
        return message

    return receive_within_limit


def _with_safe_headers(send: Send) -> Send:
    async def send_safely(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *_SAFE_HEADERS]
        await send(message)

    return send_safely
