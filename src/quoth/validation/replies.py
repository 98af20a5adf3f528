"""Find the sentence or the row that says yes or no to a question, going by its words."""

from collections.abc import Sequence
from typing import NamedTuple

from quoth.extract.mention import Mention
from quoth.language.cues import Stretch, cue, overlap
from quoth.validation.checks.opposites import opposite, other_sense, unstated_qualifier
from quoth.validation.checks.roles import other_roles
from quoth.validation.claim import Claim
from quoth.validation.dates import other_date
from quoth.validation.matching import find, has_kin, is_given, is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose
from quoth.validation.rows import cells, is_denied_by, other_content, other_row, other_value
from quoth.validation.senses import QUALIFIERS

# On these scales one sense denies the other. Elsewhere it is only silent: about interns, if it speaks of employees.
_TWO_WAY = ("rule", "cover", "need", "state", "attendance", "decision", "trend")


class Reply(NamedTuple):
    """What the documents say to a yes/no question, and where."""

    is_yes: bool
    text: Prose
    stretch: Stretch

    @property
    def mention(self) -> Mention:
        return Mention(self.text.passage, *self.stretch)


def row_reply(question: Prose, sources: Sequence[Prose]) -> Reply | None:
    """A row that holds all the question or, failing that, the subject's row with something else in one column."""
    parts = [part for part in question.claimed(question.whole) if not question.is_listed(part, "links")]
    whole, others = [], []
    for row in filter(cells, sources if len(parts) > 1 else ()):
        missing = [part for part in parts if not is_given(part, question, row)]
        stretch = cells(row)[0].header[0], row.passage.sentences[-1][1]
        if len(missing) > 1 or parts[0] in missing or _is_about_another(question, row, stretch):
            continue
        rival = other_value(parts, question, row) or (missing and other_content(missing[0], question, row, sources))
        if rival:
            others.append(Reply(bool(question.negations), row, rival))
        elif not missing:
            whole.append(Reply(is_denied_by(row, parts, question) == bool(question.negations), row, stretch))
    return _agreed(whole or others)


def sentence_reply(parts: list[Part], question: Prose, sources: Sequence[Prose]) -> Reply | None:
    """The sentence that holds all the parts, if those that do agree."""
    replies = [_reply_of(parts, question, text, sentence) for text in sources for sentence in text.passage.sentences]
    return _agreed([reply for reply in replies if reply])


def explained_reply(claim: Claim, sources: Sequence[Prose]) -> Reply | None:
    """Where no sentence has all the question's words, the reason given may: "No, printers are not included".

    It must be stated, and be about the question: its sentence has half the question's words, and its passage
    the others. Names may be anywhere in the document, and so may the rest if the reason only repeats the question.
    """
    question, answer = claim.question, claim.answer
    statements = dict.fromkeys(answer.statement(part.start) for part in answer.parts)
    given = next((one for one in statements if len(answer.claimed(one)) > 1), None)
    if given is None or question.negations:
        return None
    reason = Prose.of(answer.text[slice(*given)], answer.language)
    parts = [part for part in reason.claimed(reason.whole) if not reason.is_function_word(part)]
    reply = sentence_reply(parts, reason, sources)
    if not (reply and reply.is_yes) or _is_about_another(question, reply.text, reply.stretch):
        return None
    text, sentence = reply.text, reply.text.sentence(reply.stretch[0])
    asked = question.claimed(question.whole)
    rest = [part for part in asked if not (is_stated(part, question, text, sentence) or has_kin(part, reason))]
    is_echo = all(find(part, reason, question) for part in parts)
    document = [source for source in sources if source.is_beside(text)]
    is_covered = all(
        any(is_given(part, question, one) for one in (document if is_echo or part.is_name else [text])) for part in rest
    )
    if not is_covered or 2 * len(rest) > len(asked) or opposite(question, question.whole, text, reply.stretch):
        return None
    return None if _is_weaker(question, text, sentence) else reply._replace(is_yes=not reason.negations)


def _agreed(replies: list[Reply]) -> Reply | None:
    return replies[0] if len({reply.is_yes for reply in replies}) == 1 else None


def _reply_of(parts: list[Part], question: Prose, text: Prose, sentence: Stretch) -> Reply | None:
    places, reversals = [], int(bool(question.negations))
    for part in parts:
        same = [found for found in find(part, question, text) if overlap(found, sentence)]
        if here := same or _opposites(part, question, text, sentence):
            places.append(here[0])
            reversals += not same
        elif not ((part.is_name or part is parts[0]) and _is_pronoun_for(part, question, text, sentence)):
            return None
    if not places or _is_weaker(question, text, sentence):
        return None
    start, end = min(start for start, _ in places), max(end for _, end in places)
    is_spread = text.has_joint(min(places), max(places)) and opposite(question, question.whole, text, max(places))
    if is_spread or _is_about_another(question, text, (start, end)):
        return None
    denials = text.negations_in((text.clause(start)[0], text.clause(end - 1)[1]))
    stretch = min([start, *(word[0] for word in denials)]), max([end, *(word[1] for word in denials)])
    return Reply((reversals + bool(denials)) % 2 == 0, text, stretch)


def _opposites(part: Part, question: Prose, text: Prose, sentence: Stretch) -> list[Stretch]:
    """The "forbidden" that answers "Is it allowed?"."""
    senses = [wording.sense for wording in question.wordings_in(part.stretch) if wording.sense.scale in _TWO_WAY]
    return [wording.stretch for wording in text.wordings_in(sentence) if any(map(wording.sense.excludes, senses))]


def _is_pronoun_for(part: Part, question: Prose, text: Prose, sentence: Stretch) -> bool:
    """Whether a sentence opens with a pronoun, and the part came before."""
    has_pronoun = cue(text.language, "pronoun").match(text.text, sentence[0])
    return bool(has_pronoun) and is_stated(part, question, text, (0, sentence[0]))


def _is_about_another(question: Prose, text: Prose, stretch: Stretch) -> bool:
    return bool(
        other_date(question, text, stretch)
        or other_row(question, text, (0, 0))
        or other_roles(question, question.whole, text, stretch)
        or (text.has_amount(stretch) and other_sense(QUALIFIERS, question, question.whole, text, stretch))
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
