import os
import shutil
import signal
import subprocess
import sys
import uuid
from contextlib import ExitStack
from textwrap import dedent

import pytest
from hypothesis import settings

import quoth

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"  # read when Haystack is imported
# A shell's background job starts with Ctrl-C ignored, and would pass that on to the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def opensearch():
    """The official client, on the server that QUOTH_TEST_OPENSEARCH names."""
    url = os.environ.get("QUOTH_TEST_OPENSEARCH")
    if not url:
        reason = "needs a server: export QUOTH_TEST_OPENSEARCH=$(scripts/opensearch.sh start)"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    from opensearchpy import OpenSearch

    with OpenSearch(url, timeout=60) as client:
        yield client


@pytest.fixture
def new_url(opensearch):
    """Makes URLs for indexes that do not exist yet, and deletes the indexes afterwards."""
    prefix = f"quoth-test-{uuid.uuid4().hex}"
    yield lambda name="index": f"{os.environ['QUOTH_TEST_OPENSEARCH'].rstrip('/')}/{prefix}-{name}"
    opensearch.indices.delete(index=f"{prefix}-*")


@pytest.fixture(params=["embedded", "opensearch"])
def new_collection(request, tmp_path_factory):
    """Opens collections on each back end in turn. The same name opens the same index again."""
    locate = request.getfixturevalue("new_url") if request.param == "opensearch" else None
    locate = locate or tmp_path_factory.mktemp("indexes").joinpath
    with ExitStack() as stack:
        yield lambda name="index", **options: stack.enter_context(quoth.Collection(locate(name), **options))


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
