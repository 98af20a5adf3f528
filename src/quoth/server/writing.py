"""Routes that add and remove documents."""

import threading
import weakref
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request

import quoth
from quoth.cores import usable_cores
from quoth.formats import is_collection
from quoth.index.pool import Pool
from quoth.server.schemas import DocumentBody, Id, Uploaded, Written
from quoth.server.settings import Settings
from quoth.server.workers import Workers

_MAX_UPLOADS = 4  # at once; more would only wait for their turn to write
_RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


def writing_routes(collection: quoth.Collection, settings: Settings) -> APIRouter:
    router = APIRouter(tags=["documents"])
    editor = _Editor(collection, settings)
    # Threads of their own, so that a long upload holds up no question.
    workers = Workers(min(usable_cores() + 1, _MAX_UPLOADS), "quoth-http-write")

    @router.post("/documents")
    async def add_documents(documents: list[DocumentBody]) -> Written:
        """Add documents, replacing those of the same id. If one is wrong, none is added."""
        return await workers.run(editor.add, [document.id for document in documents], list(map(dict, documents)))

    @router.post("/files", openapi_extra=_RAW_BODY)
    async def add_file(name: Annotated[str, Query(min_length=1)], request: Request) -> Uploaded:
        """Add the file whose bytes are the body. `name` gives its format and its id, and is never opened."""
        if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
            raise HTTPException(415, "send the file's bytes as the body, not in a form: curl --data-binary @FILE")
        return await workers.run(editor.add_file, name, await request.body())

    @router.delete("/document", status_code=204)
    async def remove_document(doc: Id) -> None:
        """Remove a document."""
        await workers.run(editor.remove, doc)

    return router


class _Editor:
    def __init__(self, collection: quoth.Collection, settings: Settings) -> None:
        self._collection, self._settings = collection, settings
        self._turn = threading.Lock()  # or two writers of one id could both be told that they added it
        self._parsers = Pool()
        weakref.finalize(self, self._parsers.close)  # a mounted application is never told of a shutdown

    def add(self, ids: list[str], documents: Sequence[quoth.Document | Mapping[str, Any]]) -> Written:
        self._check_unwatched(ids)
        with self._turn:
            held = {doc for doc in ids if doc in self._collection}
            self._collection.add(documents)
        return Written(added=[doc for doc in ids if doc not in held], replaced=[doc for doc in ids if doc in held])

    def add_file(self, name: str, data: bytes) -> Uploaded:
        """The file is parsed in another process: that uses another core, and a parser's crash spares the server."""
        documents = self._parsers.run(partial(quoth.read_documents, name), data)
        written = self.add([document.id for document in documents], documents)
        blank = [] if is_collection(name) else documents[0].meta.get("pages_without_text", [])
        return Uploaded(**dict(written), pages_without_text=blank)

    def remove(self, doc: str) -> None:
        self._check_unwatched([doc])
        self._collection.remove(doc)

    def _check_unwatched(self, ids: Iterable[str]) -> None:
        """The next sync would undo a change to a file's document."""
        for doc in ids:
            if self._settings.is_watched(doc):
                raise HTTPException(409, f"{doc!r} follows a file that this server watches: change the file instead")
