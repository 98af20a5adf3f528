"""Describe each form of an answer for the selector: the reader's view, the lexical one, its type and its shape."""

import math
from collections.abc import Sequence

import numpy as np

from quoth.extract.cascade import Look
from quoth.extract.mention import Mention
from quoth.language import CODES
from quoth.language.tokens import WORD, fold
from quoth.network import Floats
from quoth.question import Analysis, QuestionType, Strategy
from quoth.retrieve.ranking import Ranking
from quoth.select.forms import Form, independent

_SENTENCE_FEATURES = (
    "share",
    "passage",
    "worst_miss",
    "names_missed_in_passage",
    "numbers_missed_in_passage",
    "unknown_words",
    "pairs",
    "words",
    "is_row",
    "is_structured",
    "head_missed",
)
_EXPLANATIONS = (QuestionType.POURQUOI, QuestionType.COMMENT)


def form_features(
    forms: Sequence[Form], looks: Sequence[Look], ranking: Ranking, question: Analysis
) -> dict[str, Floats]:
    """A row for each form."""
    asked = set(WORD.findall(fold(question.question)))
    rows = [
        {**_reading(form, looks), **_kind(form.best.mention, question), **_shape(form.best.mention, asked)}
        for form in forms
    ]
    sentences = [form.best.look.window.first_row + form.best.sentence for form in forms]
    return {
        **{name: np.array([row[name] for row in rows], float) for name in rows[0]},
        **_rivalry(forms),
        **{name: ranking.features[name][sentences] for name in _SENTENCE_FEATURES},
        "sentence_chance": np.log(ranking.chances[sentences] + 1e-4),
    }


def _reading(form: Form, looks: Sequence[Look]) -> dict[str, float]:
    look = form.best.look
    assert look.skim and look.reading
    return {
        "span_odds": form.best.mention.score,
        "window_odds": look.reading.odds,
        "span_in_window": math.exp(form.best.mention.score - look.reading.odds),
        "skim_odds": look.skim.odds,
        "behind_best_window": max(other.reading.odds for other in looks if other.reading) - look.reading.odds,
    }


def _rivalry(forms: Sequence[Form]) -> dict[str, Floats]:
    """How each form stands among the others. Those that share its words support it; the rest compete."""
    weights = np.array([form.weight for form in forms])
    mentions = [form.best.mention for form in forms]
    words = [set(mention.words) for mention in mentions]
    sizes = np.array([len(some) or 1 for some in words])
    shared = np.array([[len(some & others) for others in words] for some in words])
    is_equal = np.array([[one.key == other.key for other in mentions] for one in mentions])
    likeness = np.maximum(2 * shared / np.add.outer(sizes, sizes), is_equal)
    is_kin = np.maximum(shared >= np.minimum.outer(sizes, sizes), likeness >= 0.5)
    total, kin_weight = weights.sum(), is_kin @ weights
    agreeing = [
        independent([form.best, *(s for other, kin in zip(forms, row, strict=True) if kin for s in other.sightings)])
        for form, row in zip(forms, is_kin, strict=True)
    ]
    return {
        "weight": np.log(weights),
        "weight_share": weights / total,
        "behind_best": np.log(weights.max() / weights),
        "equal_share": is_equal @ weights / total,
        "likeness_share": likeness @ weights / total,
        "kin_share": kin_weight / total,
        "kin_weight": np.log(kin_weight),
        "share_of_kin": weights / kin_weight,
        "longer_kin": (is_kin * np.less.outer(sizes, sizes)) @ weights / kin_weight,
        "shorter_kin": (is_kin * np.greater.outer(sizes, sizes)) @ weights / kin_weight,
        "agreeing": np.log([len({s.look for s in some if s.mention.score > -3}) or 1 for some in agreeing]),
    }


def _kind(mention: Mention, question: Analysis) -> dict[str, float]:
    touched = [span for span in mention.passage.spans if span.start < mention.end and mention.start < span.end]
    wanted = set(question.answer_types)
    holds_type = any(wanted.intersection(span.types) for span in touched)
    is_type = mention.span is not None and not wanted.isdisjoint(mention.span.types)
    wants_figure = question.strategy is Strategy.NUMERICAL
    return {
        "is_annotation": mention.span is not None,
        "cuts_annotation": any(span.start < mention.start or mention.end < span.end for span in touched),
        "is_type": is_type,
        "is_best_type": mention.span is not None and question.answer_type in mention.span.types,
        "lacks_type": question.answer_type is not None and not holds_type,
        "lacks_figure": wants_figure and not holds_type,
        "wants_figure": wants_figure,
        "wants_name": question.answer_type is not None and not wants_figure,
        "wants_explanation": question.type in _EXPLANATIONS or question.is_definition,
        "wants_several": question.count != 1,
    }


def _shape(mention: Mention, asked: set[str]) -> dict[str, float]:
    passage, text = mention.passage, mention.text
    language, words = passage.language, WORD.findall(text) or [text]
    before = WORD.findall(passage.text[max(mention.start - 20, 0) : mention.start])[-1:]
    following = passage.text[mention.end : mention.end + 20].lstrip()
    after = WORD.match(following)
    is_opened = not language.term(words[0])
    is_article = is_opened and fold(words[0]) in language.articles
    return {
        "length": math.log(len(words)),
        "echo": sum(word in asked for word in mention.words) / (len(mention.words) or 1),
        "opens_with_article": is_article,
        "opens_with_preposition": is_opened and not is_article,
        "follows_stop_word": bool(before) and not language.term(before[0]),
        "follows_question_word": bool(before) and fold(before[0]) in asked,
        "ends_clause": after is None,
        "precedes_content": after is not None and bool(language.term(after[0])),
        "precedes_question_word": after is not None and fold(after[0]) in asked,
        "has_punctuation": any(mark in text for mark in (", ", "(", ";", ". ")),
        "is_label": following.startswith(":"),  # a term before its definition, or a column's header
        "is_code": any(mark in text for mark in "/_=") or text.startswith("-"),
        "language": CODES.index(language.code),  # each language's readers draw boundaries in their own way
    }
