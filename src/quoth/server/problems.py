"""Every failure is `{"detail": CAUSE}`, under the status that fits."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

import quoth

RETRY_SOON = {"Retry-After": "1"}
_CAUSES_SHOWN = 5


def problem(error: Exception) -> Response:
    refusal = _as_refusal(error)
    # Written in ASCII, because a cause may repeat a lone surrogate from the request.
    return Response(json.dumps({"detail": refusal.detail}), refusal.status_code, refusal.headers, "application/json")


def explain_failures(app: FastAPI) -> None:
    async def handle(_request: Request, error: Exception) -> Response:
        return problem(error)

    for kind in (HTTPException, RequestValidationError, quoth.QuothError, Exception):
        app.add_exception_handler(kind, handle)


def _as_refusal(error: Exception) -> HTTPException:
    match error:
        case HTTPException():
            return error
        case RequestValidationError() if isinstance(error.body, bytes):
            return HTTPException(415, "send the body as JSON, with Content-Type: application/json")
        case RequestValidationError():
            return HTTPException(422, "; ".join(map(_cause, error.errors()[:_CAUSES_SHOWN])))
        case quoth.UnknownDocumentError():
            return HTTPException(404, str(error))
        case quoth.InputError():
            return HTTPException(422, str(error))
        case quoth.IndexBusyError():
            return HTTPException(503, str(error), RETRY_SOON)
        case quoth.QuothError():
            return HTTPException(500, str(error))
    return HTTPException(500, "an unexpected error: the server's log has the details")


def _cause(failure: Mapping[str, Any]) -> str:
    part, *path = failure["loc"]
    if failure["type"] == "json_invalid":
        return f"the body is not JSON: {failure['ctx']['error']} at character {path[0]}"
    return f"{'.'.join(map(str, path)) or part}: {failure['msg']}"
