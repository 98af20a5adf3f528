"""Yes/no questions. The documents say yes if a sentence states the question, and no if one denies it.

Silence is neither: a "No" is supported only by a denial, or by another name or value in the same role.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from quoth.language.cues import Stretch, cue, overlap
from quoth.question.analysis import QuestionType
from quoth.results import Reason, Validation, Verdict
from quoth.select.candidates import to_candidate
from quoth.systems.pipeline import Request, make_request
from quoth.validation.checks.backing import unbacked_addition
from quoth.validation.claim import Claim
from quoth.validation.judge import FAULTY, judge
from quoth.validation.matching import find
from quoth.validation.parts import Part
from quoth.validation.prose import Prose
from quoth.validation.reading import gather
from quoth.validation.replies import Reply, explained_reply, row_reply, sentence_reply

_SURE = 0.8  # a set value: there are too few such questions to fit one
_PROBES = 2


def is_polar(request: Request, answer: str) -> bool:
    """A yes/no question, or a statement such as "Dogs allowed?", which only its answer shows to be one."""
    opening = re.split(r"[,.!]", answer, maxsplit=1)[0].strip()
    is_reply = any(cue(request.language, name).fullmatch(opening) for name in ("yes", "no"))
    return request.question.unquotable == Reason.YES_NO or (is_reply and request.question.type == QuestionType.AUTRE)


def judge_polar(request: Request, answer: str, reader: Path) -> Validation:
    question = Prose.of(request.question.question, request.language)
    claim = Claim.of(question, answer, request.view)
    sources, _ = gather(request, [answer])
    stated = reply_to(request, question, sources, reader) or explained_reply(claim, sources)
    own = to_candidate([stated.mention], _SURE) if stated else None
    evidence = own.evidence if own else []
    stance = None if claim.refuses else stance_of(claim)
    if stance is None:
        if (quoted := judge(request, answer, reader)).verdict == Verdict.SUPPORTED:  # it gives the facts instead
            return quoted
        return Validation(Verdict.UNSUPPORTED, FAULTY, "the answer is neither a yes nor a no", evidence, own)
    if stated is None:
        return Validation(Verdict.UNSUPPORTED, FAULTY, "no sentence plainly says yes or no", [], None)
    reason = f"the documents say {'yes' if stated.is_yes else 'no'}"
    if stance != stated.is_yes:
        return Validation(Verdict.CONTRADICTED, FAULTY, reason, evidence, own)
    if fault := unbacked_addition(claim, stated.text, sources):
        return Validation(Verdict.UNSUPPORTED, FAULTY, fault, evidence, own)
    return Validation(Verdict.SUPPORTED, _SURE, reason, evidence, None)


def stance_of(claim: Claim) -> bool | None:
    """Whether an answer says yes: in so many words, or by repeating the question."""
    answer, language = claim.answer, claim.answer.language
    text = answer.text[slice(*answer.sentence(0))]
    yes, no = cue(language, "yes").match(text), cue(language, "no").match(text)
    rest = yes.end() if yes else no.end() if no else 0
    if cue(language, "either").search(text, rest, answer.clause(0)[1]):
        return None
    echoes = [part for part in answer.parts if part.start < len(text) and find(part, answer, claim.question)]
    denials = [word for word in answer.negations if rest <= word[0] < len(text)]
    is_denied = any(overlap(word, answer.clause(rest + 2)) for word in denials)
    if yes:
        return None if is_denied and not claim.question.negations else True
    if no:
        return None if cue(language, "yes").search(text, rest, answer.clause(0)[1]) else False
    is_echo = len(echoes) >= len(claim.question.claimed(claim.question.whole)) and not claim.added
    return (bool(denials) == bool(claim.question.negations)) if is_echo else None


def reply_to(request: Request, question: Prose, sources: Sequence[Prose], reader: Path) -> Reply | None:
    parts = question.claimed(question.whole)
    if row := row_reply(question, sources):
        return row
    if pair := _pair(question, parts):
        found = [sentence_reply([part for part in parts if part != other], question, sources) for other in pair]
        denials = [each for each in found if each and not each.is_yes]
        return denials[0] if denials else found[1] if all(found) else None
    facts = [part for part in parts if part.is_fact]
    if whole := sentence_reply(parts, question, sources):
        # The words may all be there in other roles: "Austen wrote the novel that Dickens admired."
        probes = (_probe(request, question, fact, reader) for fact in facts[:_PROBES])
        return None if whole.is_yes and any(probe.verdict == Verdict.CONTRADICTED for probe in probes) else whole
    for fact in facts[: 2 * _PROBES]:
        gapped = Prose.of(_gapped(question, fact), question.language)
        near = sentence_reply(gapped.claimed(gapped.whole), gapped, sources)
        if near and near.is_yes and (rival := _rival(request, question, fact, near, reader)):
            return Reply(False, near.text, rival)
    return None


def _pair(question: Prose, parts: list[Part]) -> list[Part]:
    """The two subjects of "Are Oslo and Bergen both ports?", each of which needs a sentence."""
    is_pair = len(parts) > 2 and parts[0].is_name and parts[1].is_name and question.joins(parts[0], parts[1], "and")
    return parts[:2] if is_pair else []


def _gapped(question: Prose, fact: Part) -> str:
    """A gap for the subject takes the auxiliary's place too: "what write Emma?" reads better than "did what…"."""
    gap = question.language.table("validation")["words"]["gap"]
    before, after = question.text[: fact.start], question.text[fact.end :]
    return f"{before if len(before.split()) > 1 else ''}{gap}{after}"


def _probe(request: Request, question: Prose, fact: Part, reader: Path) -> Validation:
    """Validate a name or value of the question as the answer to the question with a gap in its place."""
    probe = make_request(_gapped(question, fact), request.view, request.effort, question.language.code)
    return judge(probe, fact.text, reader)


def _rival(request: Request, question: Prose, fact: Part, near: Reply, reader: Path) -> Stretch | None:
    """Another name or value of the same type that the sentence puts in the fact's place."""
    validation = _probe(request, question, fact, reader)
    own, passage = validation.correction, near.text.passage
    if validation.verdict != Verdict.CONTRADICTED or own is None or own.evidence[0].doc != passage.origin.doc:
        return None
    stretch = own.evidence[0].start - passage.start, own.evidence[0].end - passage.start
    rivals = near.text.within(stretch) if overlap(stretch, near.text.sentence(near.stretch[0])) else []
    is_alike = any(part.kind == fact.kind and (part.type == fact.type or not fact.is_name) for part in rivals)
    return stretch if is_alike else None
