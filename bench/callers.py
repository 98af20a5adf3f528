"""Call Quoth through each interface. A caller takes a verb and its arguments, and returns once the reply is in."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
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

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"  # read when Haystack is imported


@contextmanager
def by_api(index: Path | None) -> Iterator[Caller]:
    def call(verb: str, **fields):
        match verb:
            case "index":
                with quoth.Collection(fields["index"]) as new:
                    return new.sync(fields["folder"])
            case "sync":
                return collection.sync(fields["folder"])
        return getattr(quoth if verb == "annotate" else collection, verb)(**fields)

    with quoth.Collection(index) as collection:
        yield call


@contextmanager
def by_command(index: Path) -> Iterator[Caller]:
    """A new process for each call."""

    def call(verb: str, text: str = "", options: tuple = (), **fields):
        words = ["-"] if text else [fields.pop(name) for name in ("question", "answer", "folder") if name in fields]
        named = [*(fields if text else {"index": index} | fields).items(), *(("option", each) for each in options)]
        flags = [f"--{name}={value}" for name, value in named]
        command = [sys.executable, "-m", "quoth", "index" if verb == "sync" else verb, "--json", *flags, "--", *words]
        return subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True)

    yield call


@contextmanager
def by_http(index: Path) -> Iterator[Caller]:
    """To index is to upload each file, so `index` should be new."""

    def call(verb: str, **fields):
        if verb == "index":
            files = sorted(path for path in fields["folder"].rglob("*") if path.is_file())
            return [client.post(f"/files?{urlencode({'name': path.name})}", path.read_bytes()) for path in files]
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


def haystack_retriever(texts: list[str]) -> Callable[[str], list]:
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
