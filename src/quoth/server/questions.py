"""Routes that ask. Their docstrings are the OpenAPI descriptions."""

from fastapi import APIRouter

import quoth
from quoth.server.schemas import AnnotateBody, AskBody, ChooseBody, ValidateBody
from quoth.server.workers import Workers


def question_routes(collection: quoth.Collection, workers: Workers) -> APIRouter:
    router = APIRouter(tags=["questions"])

    @router.post("/ask")
    async def ask(body: AskBody) -> quoth.Result:
        """Quote the answer. If the documents do not give one, `answer` is null and `reason` says why."""
        return await workers.run(collection.ask, **dict(body))

    @router.post("/validate")
    async def validate(body: ValidateBody) -> quoth.Validation:
        """Say whether the documents support someone's answer, and quote their own if it differs."""
        return await workers.run(collection.validate, **dict(body))

    @router.post("/choose")
    async def choose(body: ChooseBody) -> quoth.Choice:
        """Pick the option that the documents give, or none if they do not say."""
        return await workers.run(collection.choose, **dict(body))

    @router.post("/annotate")
    async def annotate(body: AnnotateBody) -> list[quoth.Annotation]:
        """The dates, quantities and names in a text."""
        return await workers.run(quoth.annotate, **dict(body))

    return router
