"""What Quoth returns. Python, `--json`, HTTP and MCP all use these fields under these names."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, TypeAlias

# An ISO 8601 string, {"number", "unit"}, {"low", "high", "unit"}, {"low", "high"}, or nothing.
Value: TypeAlias = str | dict[str, int | float | str | None] | None


class SpanType(StrEnum):
    """What a stretch of text names: predictive annotation's twenty QA-Tokens, and cities."""

    PERSON = "person"
    ORG = "org"
    NAME = "name"
    ROLE = "role"
    PLACE = "place"
    COUNTRY = "country"
    STATE = "state"
    CITY = "city"
    DATE = "date"
    YEAR = "year"
    TIME = "time"
    DURATION = "duration"
    AGE = "age"
    NUMBER = "number"
    MONEY = "money"
    RATE = "rate"
    LENGTH = "length"
    AREA = "area"
    VOLUME = "volume"
    WEIGHT = "weight"
    METHOD = "method"

    @property
    def token(self) -> str:
        """The QA-Token, as it is indexed among the words. No word can spell it."""
        return f"{self.name}$"


class Reason(StrEnum):
    """Why Quoth did not answer."""

    EMPTY_COLLECTION = "empty_collection"
    NO_PASSAGE = "no_passage"
    NOT_STATED = "not_stated"
    YES_NO = "yes_no"
    ARITHMETIC = "arithmetic"


class Verdict(StrEnum):
    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True)
class Record:
    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data, ready for `json.dumps`."""
        return asdict(self)


@dataclass(frozen=True)
class Annotation(Record):
    start: int
    end: int
    type: SpanType
    value: Value


@dataclass(frozen=True)
class Evidence(Record):
    """A place in a document. `start`, `end` and `quote_start` count code points of its stored text."""

    doc: str
    title: str
    page: int | None
    start: int
    end: int
    quote: str
    quote_start: int
    section: str = ""

    def split_quote(self) -> tuple[str, str, str]:
        """The quote before the answer, the answer, and the quote after it."""
        start, end = self.start - self.quote_start, self.end - self.quote_start
        return self.quote[:start], self.quote[start:end], self.quote[end:]


@dataclass(frozen=True)
class PageStart(Record):
    page: int
    start: int


@dataclass(frozen=True)
class Excerpt(Record):
    """A document's text from `start` to `end`, with the offsets at which its `pages` begin within that range."""

    doc: str
    title: str
    start: int
    end: int
    text: str
    pages: list[PageStart]
    has_more: bool  # the document goes on after `end`


@dataclass(frozen=True)
class Candidate(Record):
    """A possible answer. `confidence` is the chance that it is right; `items` marks a list."""

    text: str
    confidence: float
    type: SpanType | None
    value: Value
    evidence: list[Evidence]
    items: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Step(Record):
    """What one stage of the pipeline did, a row for each thing it weighed."""

    stage: str
    rows: list[dict[str, Any]]


@dataclass(frozen=True)
class Result(Record):
    """An answer, or the reason for giving none and the `closest` passage to the question.

    `read_as` is the question that was answered, if a misspelt word was mended.
    """

    question: str
    language: str
    answer: Candidate | None
    reason: Reason | None
    candidates: list[Candidate]
    closest: Evidence | None = None
    steps: list[Step] = field(default_factory=list)
    read_as: str | None = None


@dataclass(frozen=True)
class Validation(Record):
    """`confidence` is the chance that the answer is right and supported."""

    verdict: Verdict
    confidence: float
    reason: str
    evidence: list[Evidence]
    correction: Candidate | None


@dataclass(frozen=True)
class Choice(Record):
    """`option` counts from zero, and is None when the documents do not say."""

    option: int | None
    confidences: list[float]
    evidence: list[Evidence]
