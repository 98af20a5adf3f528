"""Open the port and run the server on it."""

import asyncio
import errno
import ipaddress
import logging
import socket
from dataclasses import dataclass
from typing import Any, Self

import uvicorn
from fastapi import FastAPI

import quoth

_SHUTDOWN_SECONDS = 2  # for the requests in hand
_IDLE_SECONDS = 75  # clients and proxies must drop a connection first, or a request may go down one that is closing


@dataclass(frozen=True)
class Address:
    family: socket.AddressFamily
    place: tuple[Any, ...]

    @classmethod
    def resolve(cls, host: str, port: int) -> Self:
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise quoth.InputError(f"{host!r} is not an address or a known host name") from None
        family, *_, place = min(found)  # IPv4, where a name has both
        return cls(family, place)

    @property
    def is_loopback(self) -> bool:
        return ipaddress.ip_address(self.place[0]).is_loopback

    def listen(self) -> socket.socket:
        try:
            listener = socket.create_server(self.place, family=self.family, backlog=1024)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise quoth.QuothError(f"port {self.place[1]} is in use: choose another with --port") from None
            raise
        # Connections inherit this. Without it, a reply's body waits 40 ms for its headers to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return listener


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Answer until interrupted. Requests are not logged: they hold people's questions and documents' names."""
    config = uvicorn.Config(
        app,
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        timeout_keep_alive=_IDLE_SECONDS,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_worth_logging)
    uvicorn.Server(config).run([listener])


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """The requests that a shutdown cuts short are counted in one line, and need no traceback each."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))
