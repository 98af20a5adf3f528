"""What the answer should be like: its types, how many there are, and whether it can be quoted at all."""

from quoth.question.analysis import Category, QuestionType, Strategy
from quoth.question.heads import Head
from quoth.question.parsing import Parse
from quoth.results import Reason, SpanType

_MAX_LOWER_CASE_ACRONYM = 4  # letters

# A tagger may give an answer a vaguer type than the head noun's, or a neighbouring one.
_RUNNERS_UP = {
    SpanType.PERSON: [SpanType.NAME],
    SpanType.ORG: [SpanType.NAME],
    SpanType.PLACE: [SpanType.COUNTRY, SpanType.STATE, SpanType.NAME],
    SpanType.CITY: [SpanType.PLACE, SpanType.NAME],
    SpanType.COUNTRY: [SpanType.PLACE],
    SpanType.STATE: [SpanType.PLACE],
    SpanType.DATE: [SpanType.YEAR],
    SpanType.AGE: [SpanType.DURATION, SpanType.NUMBER],
    SpanType.MONEY: [SpanType.NUMBER],
    SpanType.RATE: [SpanType.NUMBER],
    SpanType.LENGTH: [SpanType.DURATION, SpanType.NUMBER],
    SpanType.AREA: [SpanType.NUMBER],
    SpanType.VOLUME: [SpanType.NUMBER],
    SpanType.WEIGHT: [SpanType.NUMBER],
}
_TYPES_OF_CATEGORY = {
    Category.PERSON: "person",
    Category.PLACE: "place country state city",
    Category.DATE: "date year time",
    Category.NUMBER: "number rate",
    Category.MEASURE: "duration age length area volume weight",
    Category.MONEY: "money",
}
_CATEGORIES = {SpanType(name): category for category, names in _TYPES_OF_CATEGORY.items() for name in names.split()}
_QUANTITIES = (Category.NUMBER, Category.MEASURE, Category.MONEY)
_LISTING = (QuestionType.QUEL_GN_VERBE, QuestionType.PREP_QUEL_GN, QuestionType.CITER)


def answer_types(parse: Parse, head: Head | None) -> list[SpanType]:
    """The head noun's types if the hyponym lists hold it, else the template's."""
    if head and parse.template.head in ("answer", "choices"):
        if head.is_kind:
            return []
        if noun := parse.lexicon.noun(parse.words[head.position].key):
            kind = parse.lexicon.answer_type(noun)
            return [kind, *_RUNNERS_UP.get(kind, [])] if kind else []
    return parse.template.answer_types.copy()


def category(answer_type: SpanType | None) -> Category:
    return _CATEGORIES.get(answer_type, Category.ANY) if answer_type else Category.ANY


def strategy(answer_type: SpanType | None, acronym: str | None) -> Strategy:
    if acronym:
        return Strategy.ACRONYM
    if answer_type in (None, SpanType.METHOD):
        return Strategy.PATTERN
    is_numerical = category(answer_type) in (Category.DATE, *_QUANTITIES)
    return Strategy.NUMERICAL if is_numerical else Strategy.NAMED_ENTITY


def acronym(parse: Parse) -> str | None:
    """What "stand for" is asked of, or a term to define that looks like an acronym."""
    if stated := parse.group("acronym"):
        return parse.wording.text(stated)
    if len(parse.defined) != 1:
        return None
    text, question = parse.wording.text(parse.defined), parse.wording.question
    if len(text) > 1 and text.isupper() and not question.isupper():
        return text
    # Where capitals tell nothing, a short word whose meaning is asked is likely an acronym.
    is_uncased = question.islower() or question.isupper()
    is_short = text.isalpha() and len(text) <= _MAX_LOWER_CASE_ACRONYM
    return text if is_uncased and is_short and parse.type == QuestionType.QUE_SIGNIFIE else None


def count(parse: Parse, head: Head | None, answer_type: SpanType | None) -> int | None:
    """How many answers are expected; None for a list of unknown length."""
    if parse.defined or category(answer_type) in _QUANTITIES:
        return 1  # even for "What are enzymes?" and "How many seasons?"
    is_plural = head and head.quantity != 1 and parse.template.head != "choices"
    # A bare plural asks for a list after "which" or "name", but not in "port imaps" or "what are pets fed".
    if head and is_plural and (head.quantity or parse.type in _LISTING):
        return head.quantity
    return None if parse.first_match(parse.grammar.lists, parse.question_word or parse.start) else 1


def is_negated(parse: Parse) -> bool:
    """Whether the answer is the odd one out. "Why can't ostriches fly?" only has a negative premise."""
    if parse.type in (QuestionType.POURQUOI, QuestionType.COMMENT):
        return False
    return parse.first_match(parse.grammar.negations, parse.start) is not None


def unquotable(parse: Parse) -> Reason | None:
    grammar, start = parse.grammar, parse.start
    if parse.question_word is None and parse.first_match(grammar.yes_no, start):
        return None if parse.first_match(grammar.alternatives, start) else Reason.YES_NO
    return Reason.ARITHMETIC if parse.first_match(grammar.arithmetic, start) else None
