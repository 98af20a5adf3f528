"""Routes that list and read documents."""

from typing import Annotated

from fastapi import APIRouter, Query

import quoth
from quoth.server.schemas import DocumentBody, Id, Listed, Listing
from quoth.server.settings import Settings
from quoth.server.workers import Workers


def reading_routes(collection: quoth.Collection, workers: Workers, settings: Settings) -> APIRouter:
    router = APIRouter(tags=["documents"])

    @router.get("/documents")
    async def list_documents(after: str = "", limit: Annotated[int, Query(ge=1, le=1000)] = 100) -> Listing:
        """A page of the documents, in order of id."""
        origins = await workers.run(collection.origins, after, limit + 1)
        listed = [
            Listed(id=origin.doc, title=origin.title, date=origin.date, watched=settings.is_watched(origin.doc))
            for origin in origins[:limit]
        ]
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
