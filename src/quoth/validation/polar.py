"""Yes/no questions. The documents say yes if a sentence states the question, and no if one denies it.

Silence is neither: a "No" is supported only by a denial, or by another name or value in the same role.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from quoth.extract.mention import Mention
from quoth.language.cues import Stretch, cue, listed_stems, overlap
from quoth.results import Validation, Verdict
from quoth.select.candidates import to_candidate
from quoth.systems.pipeline import Request, make_request
from quoth.validation.checks import unbacked_part
from quoth.validation.claim import Claim
from quoth.validation.dates import other_date
from quoth.validation.judge import FAULTY, judge
from quoth.validation.matching import find
from quoth.validation.prose import Part, Prose
from quoth.validation.reading import gather

_SURE = 0.8  # a set value: there are too few such questions to fit one
_PROBES = 2


class Statement(NamedTuple):
    """What the documents say to a yes/no question, and where."""

    is_yes: bool
    mention: Mention


def judge_polar(request: Request, answer: str, reader: Path) -> Validation:
    question = Prose.of(request.question.question, request.language)
    claim = Claim.of(question, answer, request.view)
    sources, _ = gather(request, [answer])
    stated = statement(request, question, sources, reader)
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
    if part := unbacked_part(claim, sources):
        return Validation(Verdict.UNSUPPORTED, FAULTY, f"the documents do not give “{part.text}”", evidence, own)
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
    is_echo = len(echoes) >= len(_claimed(claim.question)) and not claim.added
    return (bool(denials) == bool(claim.question.negations)) if is_echo else None


def statement(request: Request, question: Prose, sources: Sequence[Prose], reader: Path) -> Statement | None:
    parts = _claimed(question)
    if pair := _pair(question, parts):
        found = [_stating([part for part in parts if part != other], question, sources) for other in pair]
        denials = [each for each in found if each and not each.is_yes]
        return denials[0] if denials else found[1] if all(found) else None
    facts = [part for part in parts if part.is_fact]
    if whole := _stating(parts, question, sources):
        # The words may all be there in other roles: "Austen wrote the novel that Dickens admired."
        is_sound = not (whole.is_yes and facts) or _is_in_role(request, question, facts, reader)
        return whole if is_sound else None
    for fact in facts[: 2 * _PROBES]:
        gapped = Prose.of(_gapped(question, fact), question.language)
        near = _stating(_claimed(gapped), gapped, sources)
        if near and near.is_yes and (rival := _rival(request, question, fact, near.mention, reader)):
            return Statement(False, rival)
    return None


def _claimed(question: Prose) -> list[Part]:
    filler, stem = listed_stems(question.language, "filler"), question.language.stem
    parts = [part for part in question.parts if not question.negations_in(part.stretch)]
    return [part for part in parts if part.is_fact or stem(part.text) not in filler]


def _pair(question: Prose, parts: list[Part]) -> list[Part]:
    """The two subjects of "Are Oslo and Bergen both ports?", each of which needs a sentence."""
    first_two = parts[:2]
    if len(parts) < 3 or not all(part.is_name for part in first_two):
        return []
    return (
        first_two
        if cue(question.language, "and").fullmatch(question.text[parts[0].end : parts[1].start].strip())
        else []
    )


def _stating(parts: list[Part], question: Prose, sources: Sequence[Prose]) -> Statement | None:
    """The sentence that holds all the parts, if those that do agree. A name may stand in an earlier one."""
    found = []
    for text in sources if parts else ():
        places = [(part, find(part, question, text)) for part in parts]
        for sentence in text.passage.sentences:
            here = [next((place for place in held if overlap(place, sentence)), None) for _, held in places]
            missing = [pair for pair, place in zip(places, here, strict=True) if place is None]
            if len(missing) < len(parts) and all(_is_subject(text, sentence, *pair) for pair in missing):
                stretch = min(place[0] for place in here if place), max(place[1] for place in here if place)
                if not other_date(question, text, stretch):
                    found.append(_read_polarity(question, text, stretch))
    return found[0] if len({each.is_yes for each in found}) == 1 else None


def _is_subject(text: Prose, sentence: Stretch, part: Part, places: list[Stretch]) -> bool:
    """Whether a sentence that opens with a pronoun stands for a name that came before."""
    has_pronoun = cue(text.language, "pronoun").match(text.text, sentence[0])
    return bool(part.is_name and has_pronoun and any(start < sentence[0] for start, _ in places))


def _read_polarity(question: Prose, text: Prose, stretch: Stretch) -> Statement:
    denials = text.negations_in((text.clause(stretch[0])[0], text.clause(stretch[1] - 1)[1]))
    start, end = min([stretch[0], *(word[0] for word in denials)]), max([stretch[1], *(word[1] for word in denials)])
    return Statement(bool(denials) == bool(question.negations), Mention(text.passage, start, end))


def _is_in_role(request: Request, question: Prose, facts: list[Part], reader: Path) -> bool:
    return all(_probe(request, question, fact, reader).verdict != Verdict.CONTRADICTED for fact in facts[:_PROBES])


def _gapped(question: Prose, fact: Part) -> str:
    gap = question.language.table("validation")["words"]["gap"]
    return f"{question.text[: fact.start]}{gap}{question.text[fact.end :]}"


def _probe(request: Request, question: Prose, fact: Part, reader: Path) -> Validation:
    """Validate a name or value of the question as the answer to the question with a gap in its place."""
    probe = make_request(_gapped(question, fact), request.view, request.effort, question.language.code)
    return judge(probe, fact.text, reader)


def _rival(request: Request, question: Prose, fact: Part, near: Mention, reader: Path) -> Mention | None:
    """Another name or value of the same type that the documents put in the fact's place."""
    validation = _probe(request, question, fact, reader)
    own, passage = validation.correction, near.passage
    if validation.verdict != Verdict.CONTRADICTED or own is None or own.evidence[0].doc != passage.origin.doc:
        return None
    text, stretch = Prose(passage), (own.evidence[0].start - passage.start, own.evidence[0].end - passage.start)
    rivals = [
        part for part in text.within(stretch) if part.kind == fact.kind and overlap(stretch, text.sentence(near.start))
    ]
    is_alike = any(part.type == fact.type or not fact.is_name for part in rivals)
    return Mention(passage, *stretch) if is_alike else None
