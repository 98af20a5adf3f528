import os
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest

from quoth.index.filters import parse_filter


@pytest.fixture(scope="session")
def found():
    """The places of the passages that a search finds, sorted."""

    def search(docs, terms, limit=100, required=(), where=None):
        weights = terms if isinstance(terms, dict) else dict.fromkeys(terms.split(), 1.0)
        with docs._view(parse_filter(where)) as view:
            return sorted(passage.place for passage in view.search(weights, limit, required))

    return search


@pytest.fixture
def python():
    """Starts a script in a process group of its own, bound by file permissions even if we are root."""
    started = []

    def start(script, *arguments, unprivileged=False):
        command = [sys.executable, "-c", dedent(script), *map(str, arguments)]
        if unprivileged and os.geteuid() == 0:
            if not shutil.which("setpriv"):
                pytest.skip("root ignores permissions, and setpriv is missing")
            command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", *command]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        started.append(subprocess.Popen(command, text=True, process_group=0, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
