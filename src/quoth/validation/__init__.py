"""Check an answer that came from elsewhere against the documents.

`inclusion` is Prodicos's published method. The default is `judge`: `claim` says what the answer adds to the
question, `reading` and `placing` find it in the documents, `checks` may rule it out, and `scoring` weighs it.
`polar` takes the yes/no questions. All of them see a text as `prose`, whose `parts` are compared by `matching`.
"""

from pathlib import Path

from quoth.errors import InputError
from quoth.question.checks import check_question
from quoth.results import Validation
from quoth.systems.pipeline import Request, System
from quoth.systems.prodicos import Prodicos

MAX_ANSWER_LENGTH = 5000


def validate(system: System, request: Request, answer: str, every_strategy: bool = False) -> Validation:
    check_question(answer, "answer", MAX_ANSWER_LENGTH)
    if isinstance(system, Prodicos):
        from quoth.validation.inclusion import by_inclusion

        return by_inclusion(system, request, answer, every_strategy)
    reader = reader_of(system, "validate answers", "prodicos")
    if every_strategy:
        raise InputError("every_strategy is an option of the prodicos system")
    from quoth.validation.judge import judge
    from quoth.validation.polar import is_polar, judge_polar

    return (judge_polar if is_polar(request, answer) else judge)(request, answer, reader)


def reader_of(system: System, job: str, classic: str) -> Path:
    """The folder of the default system's reader. Other systems have none."""
    reader = getattr(system, "reader", None)
    if not isinstance(reader, Path):
        raise InputError(f"the {type(system).__name__.lower()} system cannot {job}: choose quoth or {classic}")
    return reader
