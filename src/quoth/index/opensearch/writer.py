"""Writing to OpenSearch. `heads.py` has the protocol that keeps each document whole."""

import os
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from quoth.errors import RejectedDocumentsError
from quoth.index.opensearch import schema
from quoth.index.opensearch.client import Client, Json, Search, ServerError, reason
from quoth.index.opensearch.heads import Head, change_heads
from quoth.index.prepared import Prepared
from quoth.index.protocol import Held, SourceState

Item = TypeVar("Item")

PAGE = 1000
_COMMIT_SECONDS = 10


class OpenSearchWriter:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._files: dict[str, SourceState | None] = {}  # not yet written
        self._incomplete: set[str] = set()  # files with a document that failed
        self._failures: dict[str, str] = {}
        self._has_written = True  # a loader that crashed may have, and what it left must be seen
        self._commit()

    def held(self, docs: Collection[str]) -> dict[str, Held]:
        found = {}
        for page in _pages(docs):
            heads = self._client.get(list(map(schema.head_address, page)), _source_includes="live.source,live.digest")
            for doc, head in zip(page, heads, strict=True):
                if live := head.get("_source", {}).get("live"):
                    found[doc] = Held(live["source"], live["digest"])
        return found

    def sources(self, path: str) -> dict[str, SourceState]:
        self._commit()
        # Files come in order, so those under the path are one run of them. A prefix query stops at 1,000 bytes.
        folder, found = path.rstrip(os.sep) + os.sep, {}
        for hit in self._client.hits(Search({"query": {"term": {"file": path}}, "sort": ["file"], "size": 2})):
            found[path] = _state(hit)
        body = {"query": {"exists": {"field": "file"}}, "sort": ["file"], "search_after": [folder], "size": PAGE}
        for hit in self._client.hits(Search(body)):
            if not hit["sort"][0].startswith(folder):
                break
            found[hit["sort"][0]] = _state(hit)
        return found

    def documents_from(self, source: str) -> Iterator[str]:
        self._commit()
        return documents_where(self._client, {"term": {"live.source": source}})

    def put(self, documents: Sequence[Prepared]) -> None:
        self._put(documents, lambda head, document: not head.holds(document))

    def renew(self, documents: Sequence[Prepared]) -> None:
        """Replace what another analyser made, unless a loader has replaced or removed it meanwhile."""
        self._put(documents, lambda head, _: head.is_outdated, unstamp=False)

    def delete(self, docs: Collection[str]) -> None:
        for page in _pages(docs):
            self._unstamp(held.source for held in self.held(page).values())
            self._sweep(self._change(page, Head.remove).values())
        self._commit_if_due()

    def set_source(self, source: str, state: SourceState | None) -> None:
        if source not in self._incomplete:
            self._files[source] = state

    def finish(self) -> None:
        """Sweep up after loaders that crashed, commit, and report what the server would not take."""
        self._commit()
        for page in _pages(documents_where(self._client, schema.IS_UNSETTLED)):
            self._sweep(self._change(page, Head.expire_claims).values())
        self._commit()
        if self._failures:
            raise RejectedDocumentsError(self._client.url, self._failures)

    def _put(
        self, documents: Sequence[Prepared], is_needed: Callable[[Head, Prepared], bool], unstamp: bool = True
    ) -> None:
        pending = {document.origin.doc: document for document in documents}
        if unstamp:
            losing = [held.source for held in self.held(pending).values()]
            self._unstamp([*losing, *(document.source for document in documents)])
        while pending:
            pending = self._try(pending, is_needed)
        self._incomplete.update(document.source for document in documents if document.origin.doc in self._failures)
        self._commit_if_due()

    def _try(self, documents: dict[str, Prepared], is_needed: Callable[[Head, Prepared], bool]) -> dict[str, Prepared]:
        """Claim, write, commit and sweep. Returns the documents for which a rival committed first."""

        def claim(head: Head) -> None:
            if is_needed(head, documents[head.doc]):
                head.claim(documents[head.doc])

        def commit(head: Head) -> None:
            (head.abandon if head.doc in self._failures else head.commit)(documents[head.doc], versions[head.doc])

        def needed(heads: dict[str, Head]) -> dict[str, Prepared]:
            return {doc: documents[doc] for doc, head in heads.items() if is_needed(head, documents[doc])}

        claimed = self._change(documents, claim)
        versions = {doc: claimed[doc].version_for(document) for doc, document in needed(claimed).items()}
        self._write((doc, line) for doc in versions for line in schema.write_passages(documents[doc], versions[doc]))
        committed = self._change(versions, commit)
        self._sweep(committed.values())
        return {doc: document for doc, document in needed(committed).items() if doc not in self._failures}

    def _sweep(self, heads: Iterable[Head]) -> None:
        dead = {head.doc: head.dead for head in heads if head.dead}
        failed = self._write(
            (doc, line)
            for doc, entries in dead.items()
            for entry in entries
            for line in schema.delete_passages(doc, entry["version"], entry["passages"])
        )
        self._change(dead.keys() - failed, lambda head: head.forget(dead[head.doc]))

    def _change(self, docs: Collection[str], change: Callable[[Head], None]) -> dict[str, Head]:
        self._has_written |= bool(docs)
        heads, failures = change_heads(self._client, docs, change)
        self._failures |= failures
        return heads

    def _write(self, operations: Iterable[tuple[str, bytes]]) -> set[str]:
        """Send each document's operations, a page at a time. Returns the documents that failed."""
        failures = {}
        for page in _pages(operations):
            for (doc, _), outcome in zip(page, self._client.bulk([line for _, line in page]), strict=True):
                if "error" in outcome:
                    failures[doc] = reason(outcome["error"])
        self._failures |= failures
        return set(failures)

    def _unstamp(self, sources: Iterable[str]) -> None:
        """Before their documents change, so that the next sync reads these files again if this one stops."""
        self._files |= dict.fromkeys(filter(None, sources), SourceState(""))
        self._write_files()

    def _write_files(self) -> None:
        self._has_written |= bool(self._files)
        outcomes = self._client.bulk([schema.write_file(*file) for file in self._files.items()])
        for path, outcome in zip(self._files, outcomes, strict=True):
            if "error" in outcome:
                raise ServerError(f"{self._client.url}: cannot record {path}: {reason(outcome['error'])}")
        self._files = {}

    def _commit_if_due(self) -> None:
        if time.monotonic() > self._due:
            self._commit()

    def _commit(self) -> None:
        """Show readers what has been written."""
        self._write_files()
        if self._has_written:
            self._client.refresh()
        self._has_written, self._due = False, time.monotonic() + _COMMIT_SECONDS


def documents_where(client: Client, query: Json) -> Iterator[str]:
    hits = client.hits(Search({"query": query, "sort": ["doc"], "_source": False, "size": PAGE}))
    return (hit["sort"][0] for hit in hits)


def _state(hit: Json) -> SourceState:
    return SourceState(hit["_source"]["stamp"], hit["_source"]["error"])


def _pages(items: Iterable[Item]) -> Iterator[list[Item]]:
    items = iter(items)
    return iter(lambda: list(islice(items, PAGE)), [])
