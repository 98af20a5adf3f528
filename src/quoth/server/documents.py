"""Routes that list, read, add and remove documents. Ids go in the query, which carries any character unchanged."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request

import quoth
from quoth.server.schemas import DocumentBody, Listed, Listing, Written
from quoth.server.workers import Workers

Id = Annotated[str, Query(alias="id")]

_RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


def reading_routes(collection: quoth.Collection, workers: Workers) -> APIRouter:
    router = APIRouter(tags=["documents"])

    @router.get("/documents")
    async def list_documents(after: str = "", limit: Annotated[int, Query(ge=1, le=1000)] = 100) -> Listing:
        """A page of the documents, in order of id."""
        origins = await workers.run(collection.origins, after, limit + 1)
        listed = [Listed(id=origin.doc, title=origin.title, date=origin.date) for origin in origins[:limit]]
        return Listing(documents=listed, next=listed[-1].id if len(origins) > limit else None)

    @router.get("/document")
    async def get_document(doc: Id) -> DocumentBody:
        """A whole document. Every offset in a result counts code points of this text."""
        document = await workers.run(collection.get, doc)
        return DocumentBody(**{name: getattr(document, name) for name in DocumentBody.model_fields})

    @router.get("/excerpt")
    async def get_excerpt(doc: Id, start: int, end: int) -> quoth.Excerpt:
        """The whole paragraphs that overlap a range of a document. It is quick however long the document is."""
        return await workers.run(collection.read, doc, start, end)

    return router


def writing_routes(collection: quoth.Collection, writer: Workers, watched: Sequence[str]) -> APIRouter:
    router = APIRouter(tags=["documents"])

    def check_unwatched(ids: Iterable[str]) -> None:
        """The next sync would undo a change to a file's document."""
        for doc in ids:
            if any(PurePath(doc).is_relative_to(path) for path in watched):
                raise HTTPException(409, f"{doc!r} follows a file that this server watches: change the file instead")

    def add(ids: list[str], documents: Sequence[quoth.Document | Mapping[str, Any]]) -> Written:
        check_unwatched(ids)
        held = {doc for doc in ids if doc in collection}
        collection.add(documents)
        return Written(added=[doc for doc in ids if doc not in held], replaced=[doc for doc in ids if doc in held])

    @router.post("/documents")
    async def add_documents(documents: list[DocumentBody]) -> Written:
        """Add documents, replacing those of the same id. If one is wrong, none is added."""
        return await writer.run(add, [document.id for document in documents], list(map(dict, documents)))

    @router.post("/files", openapi_extra=_RAW_BODY)
    async def add_file(name: str, request: Request) -> Written:
        """Add the file whose bytes are the body. `name` gives its format and its id, and is never opened."""
        documents = await writer.run(quoth.read_documents, name, await request.body())
        return await writer.run(add, [document.id for document in documents], documents)

    @router.delete("/document", status_code=204)
    async def remove_document(doc: Id) -> None:
        """Remove a document."""
        check_unwatched([doc])
        await writer.run(collection.remove, doc)

    return router
