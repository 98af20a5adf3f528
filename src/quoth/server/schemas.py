"""The bodies of requests, and of the replies that are not Quoth's own result types."""

from typing import Annotated, Any

from fastapi import Query
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

import quoth
from quoth.api import SYSTEMS_FOR

Id = Annotated[str, Query(alias="id")]  # in the query, which carries any character unchanged
Language = Annotated[str, Field(json_schema_extra={"enum": [*quoth.LANGUAGES]})]


def _system_field(job: str) -> Any:
    return Field("quoth", json_schema_extra={"enum": [*SYSTEMS_FOR[job]]})


class Body(BaseModel):
    # A misspelt "where" must not quietly widen a search.
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Question(Body):
    question: str = Field(examples=["When does the lease end?"])
    where: Annotated[dict[str, Any], AfterValidator(quoth.RemoteWhere)] | None = None
    """Metadata keys, each with a value or a list of values. `path` takes a prefix; `after` and `before`, ISO dates."""
    effort: quoth.Effort = quoth.Effort.NORMAL
    language: Language | None = None
    """Detected, if it is not given."""


class AskBody(Question):
    system: str = _system_field("ask")
    explain: bool = False
    """Fill the result's `steps` with each stage's work."""


class ValidateBody(Question):
    answer: str
    system: str = _system_field("validate")


class ChooseBody(Question):
    options: list[str]
    system: str = _system_field("choose")


class AnnotateBody(Body):
    text: str
    date: str | None = None
    """The text's own date, against which relative and yearless dates resolve."""
    language: Language | None = None


class DocumentBody(Body):
    id: str = Field(coerce_numbers_to_str=True)  # as in Python and in JSON Lines
    text: str
    title: str | None = None
    date: str | None = None
    meta: dict[str, Any] | None = None
    language: Language | None = None


class Listed(Body):
    id: str
    title: str
    date: str | None
    watched: bool
    """It is a file under the served paths, so clients cannot replace or remove it."""


class Listing(Body):
    documents: list[Listed]
    next: str | None
    """Pass it as `after` for the next page. Null on the last."""


class Written(Body):
    added: list[str]
    replaced: list[str]


class Uploaded(Written):
    pages_without_text: list[int]
    """A PDF's pages that hold an image or a drawing but no text. Nothing on them can be found."""


class Health(Body):
    status: str


class Info(Body):
    version: str
    documents: int
    writable: bool
    systems: list[str]


class Problem(Body):
    detail: str
