"""The web page's files. Each has a route of its own, so no request ever names a path to open."""

from collections.abc import Iterator
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_FOLDER = Path(__file__).parent / "web"
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def page_routes() -> Iterator[Route]:
    for file in sorted(_FOLDER.iterdir()):
        if file.suffix in _MEDIA_TYPES:
            yield _route("/" if file.name == "index.html" else f"/web/{file.name}", file)


def _route(path: str, file: Path) -> Route:
    content = file.read_bytes()

    async def send(_request: Request) -> Response:
        return Response(content, media_type=_MEDIA_TYPES[file.suffix])

    return Route(path, send, include_in_schema=False)
