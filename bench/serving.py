"""Run the real `quoth serve` in a process of its own, for benchmarks, tests and screenshots."""

import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

# Chromium contacts nothing but the page that it is given.
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


class Running(NamedTuple):
    url: str
    process: subprocess.Popen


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
