"""The default validation: place the answer, run the checks, then weigh what the reader thinks of that place."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path

from quoth.extract.looks import Look
from quoth.extract.mention import Mention
from quoth.results import Validation, Verdict
from quoth.select.candidates import group_equal, to_candidate
from quoth.systems.neural import Neural
from quoth.systems.pipeline import Request
from quoth.validation.checks import first_fault
from quoth.validation.checks.case import Case
from quoth.validation.checks.mixups import is_beside_the_point
from quoth.validation.checks.negation import is_denied_in
from quoth.validation.claim import Claim
from quoth.validation.dates import other_date
from quoth.validation.matching import find
from quoth.validation.parts import Part
from quoth.validation.placing import Place, places_of
from quoth.validation.prose import Prose
from quoth.validation.reading import Read, gather, read_all
from quoth.validation.scoring import load_weights, signs_of, weigh

THRESHOLD = 0.5  # supported means more likely right than not
FAULTY = 0.02  # the confidence of an answer that fails a check
_DOUBTFUL = 0.1  # and of one that merely occurs: the reader is sometimes wrong about that
# With less of the reader's chance, or less of what it gives to any answer, the answer only happens to be there.
_MERE, _OUTVOTED = 0.02, 0.15
_SURE = 0.5  # the chance that the reader needs to correct an answer
_NEARBY = 1500  # characters on either side of the evidence that may back the rest of the answer
_MAX_EVIDENCE = 3


@dataclass(frozen=True)
class Hearing:
    """All that was found for and against an answer. It has signs to weigh unless it fails a logical check."""

    claim: Claim
    reads: list[Read]
    fault: str | None
    core: list[Part] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    signs: dict[str, float] = field(default_factory=dict)


def judge(request: Request, answer: str, reader: Path) -> Validation:
    hearing = hear(request, answer, reader)
    confidence = _DOUBTFUL if hearing.signs else FAULTY
    if hearing.fault is None:
        confidence = round(1 / (1 + math.exp(-weigh(hearing.signs, load_weights(reader, "validate")))), 4)
    evidence = [place.mention.evidence() for place in hearing.places[:_MAX_EVIDENCE]]
    if confidence >= THRESHOLD:
        reason = f"the documents answer “{hearing.places[0].mention.text}”"
        return Validation(Verdict.SUPPORTED, confidence, reason, evidence, None)
    mentions = _own_answer(hearing.claim.question, hearing.reads)
    own = to_candidate(mentions, _confidence(mentions[0], request, hearing.reads, reader)) if mentions else None
    if own and hearing.core and _opposes(hearing, mentions[0]):
        return Validation(Verdict.CONTRADICTED, confidence, f"the documents answer “{own.text}”", own.evidence, own)
    reason = hearing.fault or "the documents do not clearly give it as the answer"
    return Validation(Verdict.UNSUPPORTED, confidence, reason, evidence, own)


def hear(request: Request, answer: str, folder: Path) -> Hearing:
    question = Prose.of(request.question.question, request.language)
    claim = Claim.of(question, answer, request.view)
    sources, windows = gather(request, [" ".join(part.text for part in claim.added)])
    reads = read_all(folder, question, windows)
    if fault := _why_no_answer(claim) if reads else "no passage matches the question":
        return Hearing(claim, reads, fault)
    core = _core(claim, reads, folder)
    everywhere = places_of(core, claim.answer, reads)
    if any(part.meanings or part.is_literal for part in core):  # the "per night" of "£115 per night" is not the answer
        everywhere = [place for place in everywhere if any(part.is_fact for part in place.parts)]
    places = [place for place in everywhere if not other_date(question, place.prose, place.stretch)]
    if not places:
        return Hearing(claim, reads, _why_unplaced(claim, core, everywhere), core, everywhere[:1])
    best = places[0]
    case = Case(claim, core, best, _backing(request, best.prose, sources))
    cited = [place for place in places if place.odds >= _OUTVOTED * best.odds]
    if fault := first_fault(case):
        return Hearing(claim, reads, fault, core, cited)
    timely = [one for one in reads if one is best.read or not other_date(question, one.prose, one.best_stretch)]
    everything = sum(one.odds for one in timely)
    odds = min(sum(place.odds for place in places if len(place.parts) >= len(best.parts)), everything)
    chance = odds / (1 + everything)
    if chance < _MERE or odds < _OUTVOTED * everything:
        fault = f"the documents mention “{best.mention.text}”, but not as the answer"
    return Hearing(claim, reads, fault, core, cited, signs_of(case, odds, chance, request.question))


def _why_no_answer(claim: Claim) -> str | None:
    if claim.refuses:
        return "the answer declines to answer"
    if claim.is_bare:
        return "the question does not ask for a yes or a no"
    return None if claim.affirmed else "the answer adds nothing to the question"


def _core(claim: Claim, reads: list[Read], folder: Path) -> list[Part]:
    """The reader finds the core of an answer, unless that is a short phrase or one that the documents have whole."""
    answer, selection = claim.answer, claim.selection
    is_clause = answer.statement(answer.parts[0].start) == answer.statement(answer.parts[-1].start)
    if not selection or (is_clause and any(read.prose.find_words(answer.text) for read in reads)):
        return claim.affirmed
    return claim.core(read_all(folder, claim.question, [selection])[0])


def _own_answer(question: Prose, reads: list[Read]) -> list[Mention]:
    """The mentions of the documents' own answer, if they are sure of one."""
    usable = [
        one.best
        for one in reads
        if _chance([one.best], reads) >= _MERE
        and not is_beside_the_point(question, one.prose, one.best_stretch)
        and (question.negations or not is_denied_in(one.prose, one.best_stretch, question))
    ]
    groups = group_equal(sorted(usable, key=lambda mention: -mention.score))
    return groups[0] if groups and _chance(groups[0], reads) >= _SURE else []


def _chance(mentions: list[Mention], reads: list[Read]) -> float:
    return min(sum(mention.score for mention in mentions) / (1 + sum(one.odds for one in reads)), 1.0)


def _confidence(own: Mention, request: Request, reads: list[Read], folder: Path) -> float:
    """The chance that the documents' own answer is exactly right, reckoned as for any candidate."""
    whole = sum(read.window.chance for read in reads)
    looks = [Look(replace(read.window, chance=read.window.chance / whole if whole else 1), 0) for read in reads]
    for look, read in zip(looks, reads, strict=True):
        look.take(read.spans.best())
    answers = Neural(folder).weigh(request, looks, copies={})
    return next((answer.confidence for answer in answers if any(map(own.overlaps, answer.mentions))), 0)


def _opposes(hearing: Hearing, own: Mention) -> bool:
    """Whether the answer rules the documents' out. One that only says more than they do, or less, does not."""
    claim, core = hearing.claim, hearing.core
    text = next(read.prose for read in hearing.reads if read.prose.passage is own.passage)
    stated = [part for part in text.within((own.start, own.end)) if not find(part, text, claim.question)]
    stated = [part for part in stated if part.is_fact] or stated
    for part in core:
        places = find(part, claim.answer, text)
        if any(own.start < end and start < own.end for start, end in places):
            return claim.is_denied(part) and not claim.question.negations
    said = [found for part in stated for found in find(part, text, claim.answer)]
    return not any(start < part.end and part.start < end for start, end in said for part in core)


def _why_unplaced(claim: Claim, core: list[Part], mistimed: list[Place]) -> str:
    if mistimed:
        return f"the passage is about {other_date(claim.question, mistimed[0].prose, mistimed[0].stretch)}"
    return f"the documents do not give “{claim.answer.text[core[0].start : core[-1].end][:200]}” as the answer"


def _backing(request: Request, evidence: Prose, sources: list[Prose]) -> list[Prose]:
    """The texts that may back the rest of an answer, likeliest first: the evidence, its headings, then its document."""
    passage, held = evidence.passage, {source.passage.place for source in sources}
    end = passage.start + len(passage.text)
    (around,) = request.view.read([(passage.origin.doc, max(passage.start - _NEARBY, 0), end + _NEARBY)])
    others = [*sources, *(Prose(other) for other in around if other.place not in held)]
    return list(
        dict.fromkeys([evidence, evidence.heading, *sorted(others, key=lambda one: not one.is_beside(evidence))])
    )
