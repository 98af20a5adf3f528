"""Put the routes, the page and the guard together."""

from fastapi import Depends, FastAPI
from fastapi.security import HTTPBearer

import quoth
from quoth.cores import usable_cores
from quoth.server.guard import Guard
from quoth.server.page import page_routes
from quoth.server.problems import explain_failures
from quoth.server.questions import question_routes
from quoth.server.reading import reading_routes
from quoth.server.schemas import Problem
from quoth.server.settings import Settings
from quoth.server.status import health, info_route
from quoth.server.workers import Workers
from quoth.server.writing import writing_routes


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
    # This only describes the token. The guard checks it.
    token = [Depends(HTTPBearer(auto_error=False))] if settings.token else []
    for router in (
        question_routes(collection, workers),
        reading_routes(collection, workers, settings),
        writing_routes(collection, settings),
        info_route(collection, workers, settings.writable),
    ):
        app.include_router(router, dependencies=token)
    app.add_api_route("/health", health, tags=["server"])
    page = list(page_routes())
    app.router.routes.extend(page)
    public = {"/health", "/openapi.json", *(route.path for route in page)}
    app.add_middleware(Guard, settings, size + settings.queue, public)
    explain_failures(app)
    return app
