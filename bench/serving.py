"""Run the real `quoth serve` in a process of its own and call it, for benchmarks, tests and screenshots."""

import json
import re
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

# Chromium contacts nothing but the page that it is given.
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


class Running(NamedTuple):
    url: str
    process: subprocess.Popen


class Client(threading.local):
    """A kept-alive connection for each thread. It is the standard library's, which takes least from the cores."""

    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(urlsplit(url).netloc)

    def ask(self, question: str) -> dict:
        return self.post("/ask", json.dumps({"question": question}).encode())

    def post(self, route: str, body: bytes) -> dict:
        self._connection.request("POST", route, body, {"Content-Type": "application/json"})
        reply = self._connection.getresponse()
        if reply.status != 200:
            raise RuntimeError(f"{reply.status}: {reply.read()}")
        return json.loads(reply.read())


@contextmanager
def serving(*arguments: object, env: Mapping[str, str] | None = None) -> Iterator[Running]:
    command = [sys.executable, "-m", "quoth", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as process:
        try:
            said = ""
            while not (url := re.search(r"Serving at (\S+)", said)):
                if not (line := process.stderr.readline()):
                    raise RuntimeError(f"the server did not start: {said}")
                said += line
            yield Running(url[1], process)
        finally:
            process.terminate()
