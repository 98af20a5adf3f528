"""The default multiple choice: find each option, and weigh the reader's odds with the words around it."""

import math
from collections.abc import Iterator, Sequence
from heapq import nlargest
from pathlib import Path
from typing import NamedTuple

from quoth.extract.mention import Mention
from quoth.language.cues import Stretch, cue, overlap
from quoth.results import Choice, Evidence
from quoth.retrieve.query import Query
from quoth.systems.pipeline import Request, make_request
from quoth.validation.checks.mixups import is_beside_the_point, other_answer
from quoth.validation.checks.negation import is_denied_in
from quoth.validation.claim import Claim
from quoth.validation.matching import find
from quoth.validation.parts import Part, distinct
from quoth.validation.placing import places_of
from quoth.validation.polar import reply_to, stance_of
from quoth.validation.prose import Prose
from quoth.validation.reading import Read, gather, read_all
from quoth.validation.scoring import clipped_log, load_weights, weigh

# An option is backed if the reader gives it this chance, or it stands by this share of the question's words.
_READ, _NEAR = 0.1, 0.45
_CONTEXT = 0.6  # what a word of the question is worth outside the option's sentence
_TRIED = 8  # of the places that state an option, best first; the rest weigh next to nothing
_DEDUCED = 0.85  # a set confidence, for an option that follows from what is said of the others


class Support(NamedTuple):
    """What the documents have for one option."""

    signs: dict[str, float]
    mention: Mention | None = None
    is_denied: bool = False

    @property
    def is_backed(self) -> bool:
        return self.mention is not None and (self.signs["chance"] >= _READ or self.signs["near"] >= _NEAR)


class _Near(NamedTuple):
    share: float
    text: Prose
    stretch: Stretch


def by_reading(request: Request, options: Sequence[str], reader: Path) -> Choice:
    question = Prose.of(request.question.question, request.language)
    if {_stance(question, option) for option in options} == {True, False}:
        return _yes_or_no(request, question, options, reader)
    supports = supports_of(_affirmative(request, question) if request.question.negated else request, options, reader)
    return _deduce(request, options, supports) or _likeliest(request, options, supports, load_weights(reader, "choose"))


def _likeliest(request: Request, options: Sequence[str], supports: list[Support], weights: dict[str, float]) -> Choice:
    is_negated = request.question.negated
    odds = [0.0 if each.is_denied and not is_negated else math.exp(weigh(each.signs, weights)) for each in supports]
    option = odds.index(max(odds))
    if not (odds[option] and supports[option].is_backed) or (is_negated and not _is_premise(supports)):
        return _abstain(options)
    return Choice(option, [own / sum(odds) for own in odds], _cite([supports[option]]))


def _affirmative(request: Request, question: Prose) -> Request:
    """A "not" question without its negation: documents mostly say what is so."""
    text = cue(question.language, "not").sub("", question.text).replace(" '", " ")
    return make_request(" ".join(text.split()) or question.text, request.view, request.effort, question.language.code)


def supports_of(request: Request, options: Sequence[str], folder: Path) -> list[Support]:
    question = Prose.of(request.question.question, request.language)
    sources, windows = gather(request, options)
    reads = read_all(folder, question, windows)
    return [_support(Claim.of(question, option, request.view), request.query, sources, reads) for option in options]


def _support(claim: Claim, query: Query, sources: Sequence[Prose], reads: Sequence[Read]) -> Support:
    parts = distinct(claim.added or claim.answer.parts)
    places = [p for p in places_of(parts, claim.answer, reads)[:_TRIED] if _fits(claim, p.prose, p.stretch)]
    sentences = nlargest(_TRIED, _sentences(claim, parts, query, sources), key=lambda sentence: sentence.share)
    nearest = next((near for near in sentences if _fits(claim, near.text, near.stretch)), None)
    own = sum(place.odds * (len(place.parts) / len(parts)) ** 4 for place in places)
    everything = sum(one.odds for one in reads)
    signs = {
        "odds": clipped_log(own),
        "chance": own / (1 + everything),
        "near": nearest.share if nearest else 0.0,
        "in_question": float(not claim.added),
    }
    if places and (signs["chance"] >= _READ or nearest is None):
        text, stretch = places[0].prose, places[0].stretch
    elif nearest:
        _, text, stretch = nearest
    else:
        return Support(signs)
    return Support(signs, Mention(text.passage, *stretch), is_denied_in(text, stretch, claim.question))


def _fits(claim: Claim, text: Prose, stretch: Stretch) -> bool:
    """Whether a stretch is about what is asked, and says what the option does."""
    option = claim.answer
    return not (is_beside_the_point(claim.question, text, stretch) or other_answer(option, option.whole, text, stretch))


def _sentences(claim: Claim, parts: list[Part], query: Query, sources: Sequence[Prose]) -> Iterator[_Near]:
    """Each sentence that states some of an option, with the share of the question, by rarity, that is around it."""
    whole = sum(word.idf for word in query.words) or 1
    for text in sources:
        passage, places = text.passage, [find(part, claim.answer, text) for part in parts]
        around = set(passage.terms)
        for sentence, terms in zip(passage.sentences, passage.sentence_terms, strict=True):
            here = [place for held in places for place in [p for p in held if overlap(p, sentence)][:1]]
            if here:
                near = {*terms, *passage.heading_terms}
                share = sum(w.idf * (1 if w.terms & near else _CONTEXT * bool(w.terms & around)) for w in query.words)
                stretch = min(start for start, _ in here), max(end for _, end in here)
                yield _Near(share / whole * len(here) / len(parts), text, stretch)


def _deduce(request: Request, options: Sequence[str], supports: list[Support]) -> Choice | None:
    """The odd one out of a "not" question, or "all of the above"."""
    language = request.language
    summaries = [n for n, option in enumerate(options) if cue(language, "all_options").fullmatch(option.strip(" ."))]
    others = [n for n in range(len(options)) if n not in summaries]
    affirmed = [n for n in others if supports[n].is_backed and not supports[n].is_denied]
    if request.question.negated:
        denied = [n for n in others if supports[n].is_backed and supports[n].is_denied]
        if len(denied) == 1:
            return _deduced(denied[0], options, [supports[denied[0]]])
        if len(affirmed) == len(others) - 1:
            return _deduced(next(n for n in others if n not in affirmed), options, [supports[n] for n in affirmed])
    elif summaries and len(others) > 1 and all(supports[n].signs["chance"] >= _READ for n in others):
        return _deduced(summaries[0], options, [supports[n] for n in others])
    return None


def _is_premise(supports: list[Support]) -> bool:
    """Whether a question's "not" only describes the answer, in words that the answer's sentence repeats."""
    read = [support.mention for support in supports if support.mention and support.signs["chance"] >= _READ]
    return len(read) == 1 and bool(cue(read[0].passage.language, "negation").search(read[0].evidence().quote))


def _stance(question: Prose, option: str) -> bool | None:
    claim = Claim(question, Prose.of(option, question.language))
    return stance_of(claim) if len(claim.answer.words) == 1 else None


def _yes_or_no(request: Request, question: Prose, options: Sequence[str], reader: Path) -> Choice:
    stated = reply_to(request, question, gather(request, [])[0], reader)
    if stated is None:
        return _abstain(options)
    option = [_stance(question, option) for option in options].index(stated.is_yes)
    return _deduced(option, options, [Support({}, stated.mention)])


def _deduced(option: int, options: Sequence[str], grounds: list[Support]) -> Choice:
    rest = (1 - _DEDUCED) / max(len(options) - 1, 1)
    return Choice(option, [_DEDUCED if n == option else rest for n in range(len(options))], _cite(grounds))


def _abstain(options: Sequence[str]) -> Choice:
    return Choice(None, [1 / len(options)] * len(options), [])


def _cite(supports: list[Support]) -> list[Evidence]:
    return [support.mention.evidence() for support in supports if support.mention]
