"""Put a question's analysis together."""

from quoth.errors import InputError
from quoth.language import Language
from quoth.question.analysis import Analysis, Category, QuestionType, Strategy

MAX_QUESTION_LENGTH = 2000


def analyze_question(question: str, language: Language) -> Analysis:
    """Analyse a question, however it was typed."""
    _check(question)
    keywords = [question[start:end] for start, end, term in language.tokens(question) if term]
    return Analysis(
        question, language.code, QuestionType.AUTRE, [], None, Category.ANY, None, None, [], [], [],
        keywords, [], Strategy.PATTERN, None, False, 1, False, None, {},
    )  # fmt: skip


def _check(question: object) -> None:
    if not isinstance(question, str):
        raise InputError(f"the question must be a string, not {type(question).__name__}")
    if len(question) > MAX_QUESTION_LENGTH:
        raise InputError(
            f"the question has {len(question):,} characters: the limit is {MAX_QUESTION_LENGTH:,}"
        )
    if not question.strip():
        raise InputError("the question is empty")
    try:
        question.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"the question is not valid Unicode at character {error.start + 1}") from None
