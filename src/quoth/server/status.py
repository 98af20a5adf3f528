"""Routes that tell of the server itself."""

from fastapi import APIRouter

import quoth
from quoth.server.schemas import Health, Info
from quoth.server.workers import Workers


def info_route(collection: quoth.Collection, workers: Workers, writable: bool) -> APIRouter:
    router = APIRouter(tags=["server"])

    @router.get("/info")
    async def info() -> Info:
        """What this server holds and allows."""
        count = await workers.run(len, collection)
        return Info(version=quoth.__version__, documents=count, writable=writable, systems=[*quoth.SYSTEM_NAMES])

    return router


async def health() -> Health:
    """Answers at once and without a token, even when the queue is full."""
    return Health(status="ok")
