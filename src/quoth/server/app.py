"""Put the routes, the page and the guard together."""

from fastapi import APIRouter, Depends, FastAPI
from fastapi.security import HTTPBearer

import quoth
from quoth.cores import usable_cores
from quoth.server.documents import reading_routes, writing_routes
from quoth.server.guard import Guard
from quoth.server.page import page_routes
from quoth.server.problems import explain_failures
from quoth.server.questions import question_routes
from quoth.server.schemas import Health, Info, Problem
from quoth.server.settings import Settings
from quoth.server.workers import Workers


def create_app(collection: quoth.Collection, settings: Settings | None = None) -> FastAPI:
    """An ASGI application that serves a collection."""
    settings = settings or Settings()
    app = FastAPI(
        title="Quoth",
        summary=quoth.__doc__,
        version=quoth.__version__,
        docs_url=None,  # FastAPI's two pages of documentation load scripts from other sites
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        responses={
            "4XX": {"model": Problem, "description": "The request is wrong or not allowed."},
            503: {"model": Problem, "description": "Busy: try again after Retry-After seconds."},
        },
    )
    size = settings.workers or usable_cores() + 1
    workers = Workers(size, "quoth-http")
    writer = Workers(1, "quoth-http-write")  # apart, so that a long upload holds up no question
    # This only describes the token. The guard checks it.
    token = [Depends(HTTPBearer(auto_error=False))] if settings.token else []
    for router in (
        question_routes(collection, workers),
        reading_routes(collection, workers),
        writing_routes(collection, writer, settings.watched),
        _info_route(collection, workers, settings),
    ):
        app.include_router(router, dependencies=token)

    @app.get("/health", tags=["server"])
    async def health() -> Health:
        """Answers at once and without a token, even when the queue is full."""
        return Health(status="ok")

    page = list(page_routes())
    app.router.routes.extend(page)
    public = {"/health", "/openapi.json", *(route.path for route in page)}
    app.add_middleware(Guard, settings, size + settings.queue, public)
    explain_failures(app)
    return app


def _info_route(collection: quoth.Collection, workers: Workers, settings: Settings) -> APIRouter:
    router = APIRouter(tags=["server"])

    @router.get("/info")
    async def info() -> Info:
        """What this server holds and allows."""
        count = await workers.run(len, collection)
        return Info(
            version=quoth.__version__, documents=count, writable=settings.writable, systems=[*quoth.SYSTEM_NAMES]
        )

    return router
