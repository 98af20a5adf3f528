"""Put a question's analysis together."""

from quoth.language import Language
from quoth.question import expectations
from quoth.question.analysis import Analysis, QuestionType
from quoth.question.checks import check_question
from quoth.question.heads import find_head
from quoth.question.parsing import Parse
from quoth.question.queries import write_queries
from quoth.question.topics import find_topics
from quoth.results import Reason, SpanType


def analyze_question(question: str, language: Language) -> Analysis:
    """Analyse a question, however it was typed."""
    check_question(question)
    parse = Parse(question, language)
    wording = parse.wording
    unquotable = expectations.unquotable(parse)
    is_yes_no = unquotable == Reason.YES_NO
    head = None if is_yes_no else find_head(parse)
    types = expectations.answer_types(parse, head)
    answer_type = types[0] if types and types[0] != SpanType.NAME else None
    category = expectations.category(answer_type)
    acronym = expectations.acronym(parse)
    topics = find_topics(parse, head, language)
    asked = range(parse.matched.stop, head.position + 1) if head else range(0)
    focus = parse.defined or parse.group("acronym") or topics.focus(asked)
    return Analysis(
        question=question,
        language=language.code,
        type=QuestionType.OUI_NON if is_yes_no else parse.type,
        answer_types=types,
        answer_type=answer_type,
        category=category,
        head=wording.words[head.position].text if head else None,
        focus=wording.text(focus) if focus else None,
        entities=[wording.text(entity) for entity in topics.entities],
        noun_phrases=[wording.text(phrase) for phrase in topics.noun_phrases],
        dates=list(topics.dates.values()),
        keywords=[wording.words[position].text for position in topics.keywords],
        phrases=wording.phrases,
        strategy=expectations.strategy(answer_type, acronym),
        acronym=acronym,
        is_definition=bool(parse.defined),
        count=expectations.count(parse, head, answer_type),
        negated=expectations.is_negated(parse),
        unquotable=unquotable,
        queries=write_queries(wording, topics, types, category),
    )
