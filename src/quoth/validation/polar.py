"""Yes/no questions. The documents say yes if a sentence states the question, and no if one denies it.

Silence is neither: a "No" is supported only by a denial, or by another name or value in the same role.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from quoth.extract.mention import Mention
from quoth.language.cues import Stretch, cue, overlap
from quoth.results import Validation, Verdict
from quoth.select.candidates import to_candidate
from quoth.systems.pipeline import Request, make_request
from quoth.validation.backing import unbacked_addition
from quoth.validation.claim import Claim
from quoth.validation.dates import other_date
from quoth.validation.judge import FAULTY, judge
from quoth.validation.matching import find, is_given
from quoth.validation.mixups import opposite, other_qualifier, unstated_qualifier
from quoth.validation.prose import Part, Prose
from quoth.validation.reading import gather
from quoth.validation.roles import other_roles
from quoth.validation.rows import cells, is_denied_by, other_content, other_value
from quoth.validation.senses import OPPOSITES

_SURE = 0.8  # a set value: there are too few such questions to fit one
_PROBES = 2


class Statement(NamedTuple):
    """What the documents say to a yes/no question, and where."""

    is_yes: bool
    text: Prose
    stretch: Stretch

    @property
    def mention(self) -> Mention:
        return Mention(self.text.passage, *self.stretch)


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


def statement(request: Request, question: Prose, sources: Sequence[Prose], reader: Path) -> Statement | None:
    parts = question.claimed(question.whole)
    if row := _row_stating(parts, question, sources):
        return row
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
        near = _stating(gapped.claimed(gapped.whole), gapped, sources)
        if near and near.is_yes and (rival := _rival(request, question, fact, near, reader)):
            return Statement(False, near.text, rival)
    return None


def _row_stating(parts: list[Part], question: Prose, sources: Sequence[Prose]) -> Statement | None:
    """A row that holds all the parts or, failing that, the subject's row with something else in one's column."""
    parts = [part for part in parts if not question.is_listed(part, "links")]
    whole, others = [], []
    for row in filter(cells, sources if len(parts) > 1 else ()):
        missing = [part for part in parts if not is_given(part, question, row)]
        stretch = cells(row)[0].header[0], row.passage.sentences[-1][1]
        if other_roles(question, question.whole, row, stretch) or other_date(question, row, stretch):
            continue
        if len(missing) < 2 and parts[0] not in missing and (content := other_value(parts, question, row)):
            others.append(Statement(bool(question.negations), row, content))
        elif not missing:
            whole.append(Statement(is_denied_by(row, parts, question) == bool(question.negations), row, stretch))
        elif len(missing) == 1 and missing[0] is not parts[0]:
            content = other_content(missing[0], question, row, sources)
            others += [Statement(bool(question.negations), row, content)] if content else []
    return _agreed(whole or others)


def _agreed(found: list[Statement]) -> Statement | None:
    return found[0] if len({each.is_yes for each in found}) == 1 else None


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
        places = [(part, find(part, question, text) or _opposites(part, question, text)) for part in parts]
        for sentence in text.passage.sentences:
            here = [next((place for place in held if overlap(place, sentence)), None) for _, held in places]
            missing = [pair for pair, place in zip(places, here, strict=True) if place is None]
            if len(missing) < len(parts) and all(
                _is_subject(text, sentence, part is parts[0] or part.is_name, held) for part, held in missing
            ):
                stretch = min(place[0] for place in here if place), max(place[1] for place in here if place)
                if not _is_about_another(question, text, stretch) and not _is_weaker(question, text, sentence):
                    found.append(_read_polarity(question, text, stretch))
    return _agreed(found)


def _opposites(part: Part, question: Prose, text: Prose) -> list[Stretch]:
    """The "forbidden" that answers "Is it allowed?"."""
    senses = [wording.sense for wording in question.wordings_in(part.stretch) if wording.sense.table == OPPOSITES]
    return [wording.stretch for wording in text.wordings if any(map(wording.sense.excludes, senses))]


def _is_about_another(question: Prose, text: Prose, stretch: Stretch) -> bool:
    return bool(
        other_date(question, text, stretch)
        or other_roles(question, question.whole, text, stretch)
        or other_qualifier(question, question.whole, text, stretch)
        or unstated_qualifier(question, question.whole, text, stretch)
    )


def _is_weaker(question: Prose, text: Prose, sentence: Stretch) -> bool:
    """That one may do something does not say that one must."""
    return bool(
        cue(question.language, "obligation").search(question.text)
        and cue(text.language, "permission").search(text.text, *sentence)
        and not cue(text.language, "obligation").search(text.text, *sentence)
        and not text.negations_in(sentence)
    )


def _is_subject(text: Prose, sentence: Stretch, may_be: bool, places: list[Stretch]) -> bool:
    """Whether a sentence that opens with a pronoun stands for a name or a subject that came before."""
    has_pronoun = cue(text.language, "pronoun").match(text.text, sentence[0])
    return bool(may_be and has_pronoun and any(start < sentence[0] for start, _ in places))


def _read_polarity(question: Prose, text: Prose, stretch: Stretch) -> Statement:
    denials = text.negations_in((text.clause(stretch[0])[0], text.clause(stretch[1] - 1)[1]))
    start, end = min([stretch[0], *(word[0] for word in denials)]), max([stretch[1], *(word[1] for word in denials)])
    reversals = [denials, question.negations, opposite(question, question.whole, text, stretch)]
    return Statement(sum(map(bool, reversals)) % 2 == 0, text, (start, end))


def _is_in_role(request: Request, question: Prose, facts: list[Part], reader: Path) -> bool:
    return all(_probe(request, question, fact, reader).verdict != Verdict.CONTRADICTED for fact in facts[:_PROBES])


def _gapped(question: Prose, fact: Part) -> str:
    gap = question.language.table("validation")["words"]["gap"]
    return f"{question.text[: fact.start]}{gap}{question.text[fact.end :]}"


def _probe(request: Request, question: Prose, fact: Part, reader: Path) -> Validation:
    """Validate a name or value of the question as the answer to the question with a gap in its place."""
    probe = make_request(_gapped(question, fact), request.view, request.effort, question.language.code)
    return judge(probe, fact.text, reader)


def _rival(request: Request, question: Prose, fact: Part, near: Statement, reader: Path) -> Stretch | None:
    """Another name or value of the same type that the sentence puts in the fact's place."""
    validation = _probe(request, question, fact, reader)
    own, passage = validation.correction, near.text.passage
    if validation.verdict != Verdict.CONTRADICTED or own is None or own.evidence[0].doc != passage.origin.doc:
        return None
    stretch = own.evidence[0].start - passage.start, own.evidence[0].end - passage.start
    rivals = near.text.within(stretch) if overlap(stretch, near.text.sentence(near.stretch[0])) else []
    is_alike = any(part.kind == fact.kind and (part.type == fact.type or not fact.is_name) for part in rivals)
    return stretch if is_alike else None
