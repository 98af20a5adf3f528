"""Call Quoth through each interface. A caller takes a verb and its arguments, and returns once the reply is in."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

import mcp
from anyio.from_thread import start_blocking_portal

import quoth
from bench.serving import Client, serving

Caller = Callable[..., object]

_PASSAGE_WORDS, _PASSAGES = 200, 10
_UPLOADS_AT_ONCE = 3

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"  # read when Haystack is imported


@contextmanager
def by_api(index: Path) -> Iterator[Caller]:
    def call(verb: str, **fields):
        if verb == "sync":
            return collection.sync(fields["folder"])
        return getattr(quoth if verb == "annotate" else collection, verb)(**fields)

    with quoth.Collection(index) as collection:
        yield call


@contextmanager
def by_command(index: Path) -> Iterator[Caller]:
    """A new process for each call."""

    def call(verb: str, text: str = "", options: Sequence[str] = (), **fields):
        if verb == "annotate":
            words = ["annotate", "-"]
        elif verb == "sync":
            words = ["index", fields["folder"], "--index", index]
        else:
            words = [verb, *(fields.pop(name) for name in ("question", "answer") if name in fields), "--index", index]
            words += [f"--{name}={value}" for name, value in [*fields.items(), *(("option", one) for one in options)]]
        command = [sys.executable, "-m", "quoth", words[0], "--json", *words[1:]]
        return subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True)

    yield call


@contextmanager
def by_http(index: Path) -> Iterator[Caller]:
    """To sync is to upload the `changed` files, or else all of them, a few at once as the web page does."""

    def upload(path: Path):
        return client.post(f"/files?{urlencode({'name': path.name})}", path.read_bytes())

    def call(verb: str, **fields):
        if verb == "sync":
            with ThreadPoolExecutor(_UPLOADS_AT_ONCE) as uploaders:
                return list(uploaders.map(upload, fields.get("changed") or sorted(fields["folder"].iterdir())))
        return client.post(f"/{verb}", json.dumps(fields).encode())

    with serving("--index", index, "--write") as server:
        client = Client(server.url)
        yield call


@contextmanager
def by_mcp(index: Path) -> Iterator[Caller]:
    def call(verb: str, **fields):
        reply = portal.call(client.call_tool, verb, fields)
        if reply.is_error:
            raise RuntimeError(reply.content)
        return reply

    command = mcp.StdioServerParameters(command=sys.executable, args=["-m", "quoth", "mcp", "--index", str(index)])
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(mcp.Client(command)) as client:
        yield call


def by_texts(verb: str, documents: list, **fields):
    """The API's own way to do what the Haystack components do."""
    return getattr(quoth, verb)(texts=[document.content for document in documents], **fields)


def by_haystack(verb: str, question: str, documents: list, answer: str = "", **options):
    from haystack import GeneratedAnswer

    component = _component(verb, **options)
    if verb == "ask":
        return component.run(question, documents)
    return component.run([GeneratedAnswer(answer, question, documents)])


@cache
def haystack_retriever(texts: tuple[str, ...]) -> Callable[[str], list]:
    """Finds the passages that a Haystack pipeline would hand to the components."""
    from haystack import Document
    from haystack.components.preprocessors import DocumentSplitter
    from haystack.document_stores.in_memory import InMemoryDocumentStore

    store, splitter = InMemoryDocumentStore(), DocumentSplitter(split_length=_PASSAGE_WORDS)
    store.write_documents(splitter.run([Document(content=text) for text in texts])["documents"])
    return cache(lambda question: store.bm25_retrieval(question, top_k=_PASSAGES))


@cache
def _component(verb: str, **options):
    from quoth.integrations.haystack import QuothReader, QuothValidator

    return (QuothReader if verb == "ask" else QuothValidator)(**options)
