"""What is known about a question before any document is read."""

from dataclasses import dataclass
from enum import StrEnum

from quoth.results import Reason, Record, SpanType, Value


class QuestionType(StrEnum):
    """Prodicos's twenty simplified syntactic forms. GN is a noun phrase. English questions take them too."""

    QUAND = "QUAND"
    QUI_VERBE_GN = "QuiVerbeGN"
    QUI_EST_NOM = "QuiEstNom"
    QUI_EST_GN = "QuiEstGN"
    QUEL_EST_GN = "QuelEstGN"
    QUEL_GN_VERBE = "QuelGNVerbe"
    PREP_QUEL_GN = "PrepQuelGN"
    PREP_QUI = "PrepQui"
    QU_EST_CE_QUE = "QuEstCeQue"
    QUE_SIGNIFIE = "QueSignifie"
    QUE_VERBE_GN = "QueVerbeGN"
    OU = "OU"
    COMBIEN = "COMBIEN"
    COMBIEN_DE_GN = "CombienDeGN"
    COMMENT = "COMMENT"
    COMMENT_APPELER = "CommentAppeler"
    POURQUOI = "POURQUOI"
    CITER = "CITER"
    OUI_NON = "OuiNon"
    AUTRE = "AUTRE"


class Category(StrEnum):
    """MultiText's answer categories."""

    PERSON = "person"
    PLACE = "place"
    DATE = "date"
    NUMBER = "number"
    MEASURE = "measure"
    MONEY = "money"
    ANY = "any"


class Strategy(StrEnum):
    """How Prodicos extracts candidates."""

    NUMERICAL = "numerical"
    NAMED_ENTITY = "named_entity"
    ACRONYM = "acronym"
    PATTERN = "pattern"


@dataclass(frozen=True)
class Analysis(Record):
    """A question's analysis, which all four systems share. Strings are as the question writes them."""

    question: str
    language: str
    type: QuestionType
    answer_types: list[SpanType]  # preferred first; empty when no QA-Token fits
    answer_type: SpanType | None  # the best guess, when the question really tells
    category: Category
    head: str | None  # the noun that names what is asked for
    focus: str | None  # the phrase expected near the answer
    entities: list[str]
    noun_phrases: list[str]
    dates: list[Value]
    keywords: list[str]  # the content words, less those that only ask ("how many", "what year")
    phrases: list[str]  # in quotation marks
    strategy: Strategy
    acronym: str | None  # whose expansion is asked for
    is_definition: bool
    count: int | None  # of answers expected; None for a list of unknown length
    negated: bool
    unquotable: Reason | None  # why no quotation can answer
    queries: dict[str, str]  # by classic system, for people to read
