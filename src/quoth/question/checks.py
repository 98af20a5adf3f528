"""Refuse what cannot be a question, before any work is done on it."""

from quoth.errors import InputError

MAX_QUESTION_LENGTH = 2000


def check_question(question: object, name: str = "question", limit: int = MAX_QUESTION_LENGTH) -> None:
    if not isinstance(question, str):
        raise InputError(f"the {name} must be a string, not {type(question).__name__}")
    if len(question) > limit:
        raise InputError(f"the {name} has {len(question):,} characters; the limit is {limit:,}")
    if not question.strip():
        raise InputError(f"the {name} is empty")
    try:
        question.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"the {name} is not valid Unicode at character {error.start + 1}") from None
