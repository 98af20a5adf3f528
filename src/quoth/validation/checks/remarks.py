"""A clause beside the answer's core, such as "and shipping is free", needs a sentence that says the same."""

from collections.abc import Iterator, Sequence

from quoth.language.cues import Stretch, cue, overlap
from quoth.language.tokens import WORD
from quoth.validation.checks.negation import denied_word
from quoth.validation.checks.opposites import other_sense
from quoth.validation.checks.roles import other_roles
from quoth.validation.checks.swaps import swap
from quoth.validation.claim import Claim
from quoth.validation.matching import find, is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose
from quoth.validation.senses import OPPOSITES, QUALIFIERS

_Holding = tuple[list[Part], Prose, Stretch]


def unbacked_remark(claim: Claim, statement: Stretch, evidence: Prose, sources: Sequence[Prose]) -> str | None:
    """Half its words will do. One with a new name or value, which other checks answer for, may be worded freely."""
    answer = claim.answer
    parts = [part for part in answer.claimed(statement) if not answer.is_function_word(part)]
    if not parts or (len(parts) == 1 and _claims_nothing(answer, statement, parts[0])):
        return None
    candidates = _sentences(answer, statement, parts, evidence, sources)
    held, text, sentence = max(candidates, key=lambda found: len(found[0]), default=([], evidence, (0, 0)))
    last = next((found for part in held[-1:] for found in find(part, answer, text) if overlap(found, sentence)), None)
    is_reversed = answer.denies(statement) != text.denies(sentence) and (answer.denies(statement) or held != parts)
    if not last or 2 * len(held) < len(parts) or is_reversed or _has_new_subject(claim, parts, sources):
        has_fact = any(answer.is_proper(part) and part in claim.added for part in parts)
        return None if has_fact else f"the documents do not say “{answer.text[slice(*statement)].strip(' ,;(.')[:200]}”"
    return (
        denied_word(held, answer, text, sentence)
        or other_sense(QUALIFIERS, answer, statement, text, last)
        or other_sense(OPPOSITES, answer, statement, text, last)
        or other_roles(answer, statement, text, last)
        or swap(claim, statement, text, sentence)
    )


def _claims_nothing(answer: Prose, statement: Stretch, word: Part) -> bool:
    """A lone "However,", the "The actor" of "The actor who...", or the end of "the landlord, not the tenant"."""
    is_noun = answer.has_article(word) or word.text[0].isupper()
    is_set_aside = is_noun and answer.negations_in((statement[0], word.start))
    is_subject = answer.has_article(word) and cue(answer.language, "relative").match(answer.text, word.end + 1)
    return bool(is_set_aside or is_subject) or len(WORD.findall(answer.text, *statement)) < 2


def _is_about(answer: Prose, statement: Stretch, text: Prose, sentence: Stretch) -> bool:
    """A remark that opens with "which" needs a sentence about what came before it."""
    follows_comma = answer.text[: statement[0]].rstrip().endswith(",") or answer.text.startswith(",", statement[0])
    if not (follows_comma and cue(answer.language, "relative").match(answer.text[slice(*statement)].lstrip(" ,"))):
        return True
    before = answer.within((0, statement[0]))[-1:]
    has_pronoun = cue(text.language, "pronoun").match(text.text, sentence[0])
    return bool(has_pronoun) or all(is_stated(part, answer, text, sentence) for part in before)


def _has_new_subject(claim: Claim, parts: list[Part], sources: Sequence[Prose]) -> bool:
    """The "phones" of "phones must be encrypted too", or the "insurance" of "insurance included"."""
    answer, first = claim.answer, parts[0]
    has_verb = cue(answer.language, "auxiliary").match(answer.text, first.end + 1)
    is_subject = has_verb or any(answer.wordings_in(part.stretch) for part in parts[1:] if len(parts) == 2)
    return bool(is_subject) and not any(find(first, answer, source) for source in (claim.question, *sources))


def _sentences(
    answer: Prose, statement: Stretch, parts: list[Part], evidence: Prose, sources: Sequence[Prose]
) -> Iterator[_Holding]:
    """Each sentence with the parts that it holds, the evidence's first. In another document it must hold them all."""
    for text in dict.fromkeys((evidence, *sources)):
        for sentence in text.passage.sentences:
            held = [part for part in parts if is_stated(part, answer, text, sentence)]
            if (held == parts or text.is_beside(evidence)) and _is_about(answer, statement, text, sentence):
                yield held, text, sentence
