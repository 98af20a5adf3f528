"""Each classic system's query, written out for people."""

from quoth.question.analysis import Category
from quoth.question.topics import Topics
from quoth.question.wording import QUOTED, Wording
from quoth.results import SpanType


def write_queries(wording: Wording, topics: Topics, types: list[SpanType], category: Category) -> dict[str, str]:
    terms = [wording.words[position].term for position in topics.keywords]
    tokens = [f"@SYN({' '.join([kind.token for kind in types])})"] if types else []
    return {
        "multitext": " ".join([*_terms_and_phrases(wording, topics), f"<{category}>"]),
        "predictive": " ".join(tokens + terms),
        "prodicos": " ".join(_units(wording, topics)),
    }


def _terms_and_phrases(wording: Wording, topics: Topics) -> list[str]:
    """For MultiText, a quoted phrase is one term."""
    keywords = [wording.words[position] for position in topics.keywords]
    phrases = [
        " ".join([word.term for word in keywords if start <= word.start < end]) for start, end in wording.quotations
    ]
    return [f'"{phrase}"' for phrase in phrases if phrase] + [word.term for word in keywords if word.key != QUOTED]


def _units(wording: Wording, topics: Topics) -> list[str]:
    """Prodicos's units, strongest first: entities and dates, noun phrases, then the other keywords."""
    groups = {"entity": topics.entities, "date": list(topics.dates), "phrase": topics.noun_phrases}
    units = [f"{name}({wording.text(unit)})" for name, group in groups.items() for unit in group]
    taken = set[int]().union(*topics.entities, *topics.dates, *topics.noun_phrases)
    return units + [wording.words[position].text for position in topics.keywords if position not in taken]
