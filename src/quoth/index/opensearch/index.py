"""Open an OpenSearch index, once it is known to be Quoth's."""

from base64 import b64decode
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import islice

from quoth.documents import Document
from quoth.errors import InputError
from quoth.index.filters import Filter
from quoth.index.fingerprints import analyser_fingerprint
from quoth.index.opensearch import schema
from quoth.index.opensearch.address import Address
from quoth.index.opensearch.client import Backoff, Client, Json, Search, ServerError
from quoth.index.opensearch.view import OpenSearchView
from quoth.index.opensearch.writer import PAGE, OpenSearchWriter, documents_where
from quoth.index.prepared import restore
from quoth.index.workers import prepare_all
from quoth.passages import Origin, unpack_text

_WHILE_CHANGING = 10  # seconds for which to read a document again if it is being replaced


class OpenSearchIndex:
    def __init__(self, address: Address, create: bool) -> None:
        self._client = Client(address)
        if self._checked_meta(create) != schema.meta():
            self._rebuild()

    def view(self, where: Filter) -> AbstractContextManager[OpenSearchView]:
        return nullcontext(OpenSearchView(self._client, where))

    @contextmanager
    def writer(self) -> Iterator[OpenSearchWriter]:
        writer = OpenSearchWriter(self._client)
        yield writer
        writer.finish()

    def get(self, doc: str) -> Document | None:
        stored = self._stored(doc)
        return stored[0] if stored else None

    def origins(self, after: str, limit: int) -> list[Origin]:
        body = {
            "query": schema.IS_LIVE,
            "sort": ["doc"],
            "search_after": [after],
            "_source": ["live.title", "live.date"],
            "size": min(limit, PAGE),
        }
        hits = islice(self._client.hits(Search(body)), limit)
        return [Origin(hit["sort"][0], **hit["_source"]["live"]) for hit in hits]

    def __contains__(self, doc: str) -> bool:
        return self._live(doc) is not None

    def __len__(self) -> int:
        (reply,) = self._client.search([Search({"query": schema.IS_LIVE, "size": 0, "track_total_hits": True})])
        return int(reply["hits"]["total"]["value"])

    def close(self) -> None:
        self._client.close()

    def _live(self, doc: str) -> Json | None:
        """By a search, so that it is the version that answers come from: a `get` would see unrefreshed ones."""
        key = schema.key_of(doc)
        (reply,) = self._client.search([Search({"query": {"ids": {"values": [key]}}}, key)])
        return next((hit["_source"]["live"] for hit in reply["hits"]["hits"]), None)

    def _stored(self, doc: str) -> tuple[Document, str] | None:
        """A document and its source."""
        backoff = Backoff()
        while live := self._live(doc):
            query = {"term": {"version": live["version"]}}
            body = {"query": query, "sort": ["start"], "_source": ["packed"], "size": PAGE}
            hits = self._client.hits(Search(body, schema.key_of(doc)))
            texts = [unpack_text(b64decode(hit["_source"]["packed"])) for hit in hits]
            if len(texts) == live["passages"]:
                origin = Origin(doc, live["title"], live["date"])
                return restore(origin, b64decode(live["structure"]), texts), live["source"]
            if not backoff.pause(_WHILE_CHANGING):
                raise ServerError(f"{self._client.url}: passages of {doc!r} are missing: remove it and add it again")
        return None

    def _checked_meta(self, create: bool) -> Json:
        url = self._client.url
        try:
            mappings = list(self._client.mappings().values())
        except ServerError as error:
            if error.kind != "index_not_found_exception":
                raise
            if not create:
                raise InputError(f"there is no index at {url}: make one with `quoth index`") from None
            self._create()
            return self._checked_meta(create=False)
        match mappings:
            case [{"mappings": {"_meta": {"quoth": {"format": int(version)} as ours}}}]:
                if version > schema.FORMAT:
                    raise InputError(f"{url} was written by a newer Quoth (format {version}): upgrade to read it")
                return {"quoth": ours}
        raise InputError(f"{url} is an index that Quoth did not create: choose another name")

    def _create(self) -> None:
        try:
            self._client.create(schema.definition())
        except ServerError as error:
            if error.kind != "resource_already_exists_exception":  # another loader was quicker
                raise

    def _rebuild(self) -> None:
        """Derive everything from the stored documents again. If it is interrupted, it goes on from there."""
        outdated = {"bool": {"filter": schema.IS_LIVE, "must_not": {"term": {"live.analyser": analyser_fingerprint()}}}}
        with self.writer() as writer:
            for batch in prepare_all(filter(None, map(self._stored, documents_where(self._client, outdated)))):
                writer.renew(batch)
        self._client.set_meta(schema.meta())
