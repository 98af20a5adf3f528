"""The right names in the wrong roles: who did what to whom, and who is what."""

from itertools import pairwise, product
from typing import NamedTuple

from quoth.language.cues import Stretch, cue
from quoth.validation.matching import is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose, remembered
from quoth.validation.rows import cells, other_subject
from quoth.validation.senses import PARTIES, Sense

_AGENT = "agent"
# The role that each cue gives, when it stands between an actor and a verb.
_ACTOR_FIRST = {"active": _AGENT, "passive": "patient"}
_VERB_FIRST = {"by": _AGENT, "object": "patient", "to": "recipient"}
_REACH = 4  # parts between an actor and its verb


class _Role(NamedTuple):
    actor: Part
    verb: Part
    link: str

    @property
    def role(self) -> str:
        return (_ACTOR_FIRST | _VERB_FIRST)[self.link]


def other_roles(said: Prose, scope: Stretch, text: Prose, stretch: Stretch) -> str | None:
    """Why the sentence of a stretch does not cast its names and parties as a question or an answer does."""
    sentence = text.sentence(stretch[0])
    return _swapped_role(said, scope, text, sentence) or _other_owner(said, scope, text, sentence)


@remembered
def _swapped_role(said: Prose, scope: Stretch, text: Prose, sentence: Stretch) -> str | None:
    """ "Oak bought Elm", where the sentence has "Elm bought Oak" or "Oak was bought by Elm"."""
    may_invert = cue(said.language, "inversion").search(said.text)
    meant = [one for one in _roles(said, scope) if not (may_invert and one.link == "object")]
    stated = _roles(text, sentence) if meant else []
    for one in meant if stated else ():
        cast = [other for other in stated if is_stated(one.verb, said, text, other.verb.stretch)]
        own = {other.role for other in cast if is_stated(one.actor, said, text, other.actor.stretch)}
        rivals = [other.actor for other in cast if other.role == one.role]
        if one.role in own or said.is_listed(one.verb, "mutual"):
            continue
        is_contested = own and (rivals or any(other.role in own for other in meant if other.verb is one.verb))
        if is_contested or any(_is_counterpart(one.actor, said, rival, text) for rival in rivals):
            return f"the documents give “{one.actor.text}” another role"
    return None


def superseded(question: Prose, text: Prose, answer: Stretch) -> str | None:
    """ "Who is the chair?" is not answered by the one who was replaced."""
    language, (start, _) = question.language, text.sentence(answer[0])
    if cue(language, "present").search(question.text) and not cue(language, "superseded").search(question.text):
        verbs = cue(text.language, "superseded").finditer(text.text, start, answer[0])
        if any(not text.text[verb.end() : answer[0]].strip() for verb in verbs):
            return f"the documents say that “{text.text[slice(*answer)]}” was replaced"
    return None


@remembered
def _roles(text: Prose, scope: Stretch) -> list[_Role]:
    """Each name, party or "the" noun with a word beside it, and its role if that word is a verb."""
    parts, roles = text.within(scope), []
    for number, actor in enumerate(parts):
        if actor.is_name or _parties(text, actor) or text.has_article(actor):
            before, after = parts[max(number - _REACH, 0) : number], parts[number + 1 : number + 1 + _REACH]
            roles += [_Role(actor, w, link) for w, link in product(after, _ACTOR_FIRST) if text.joins(actor, w, link)]
            roles += [_Role(actor, w, link) for w, link in product(before, _VERB_FIRST) if text.joins(w, actor, link)]
    return [one for one in roles if not (one.verb.is_fact or text.has_article(one.verb))]


def _parties(text: Prose, part: Part) -> list[Sense]:
    return [wording.sense for wording in text.wordings_in(part.stretch) if wording.sense.table == PARTIES]


def _is_counterpart(one: Part, said: Prose, other: Part, text: Prose) -> bool:
    return any(own.excludes(sense) for own in _parties(said, one) for sense in _parties(text, other))


def _other_owner(said: Prose, scope: Stretch, text: Prose, sentence: Stretch) -> str | None:
    """ "The buyer's liability", where the sentence has only the seller's, or where a row is someone else's."""
    for owner, thing in _possessions(said, scope):
        owners = [one for one, its in _possessions(text, sentence) if is_stated(thing, said, text, its.stretch)]
        rivals = [one for one in owners if _is_counterpart(owner, said, one, text)]
        if rivals and not any(is_stated(owner, said, text, one.stretch) for one in owners):
            return f"the documents say that of “{rivals[0].text}”, not “{owner.text}”"
        has_column = any(is_stated(thing, said, text, cell.header) for cell in cells(text))
        if has_column and (subject := other_subject(owner, said, text)):
            return f"the row is about “{subject.text}”"
    return None


@remembered
def _possessions(text: Prose, scope: Stretch) -> list[tuple[Part, Part]]:
    """Each owner with the thing owned."""
    pairs = list(pairwise(text.within(scope)))
    owner_first = [(left, right) for left, right in pairs if text.joins(left, right, "owner_first")]
    return owner_first + [(right, left) for left, right in pairs if text.joins(left, right, "owner_last")]
