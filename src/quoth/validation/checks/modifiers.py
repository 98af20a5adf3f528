"""An amount of one kind of thing is not an amount of another: "four diesel vans", "the late payment fee"."""

from quoth.language.cues import Stretch, cue
from quoth.question.lexicon import get_lexicon
from quoth.validation.matching import find, has_kin, is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose, remembered

_LONGEST_PHRASE = 4  # words


def other_modifier(said: Prose, scope: Stretch, text: Prose, answer: Stretch) -> str | None:
    """Whether the amount's statement has the same noun, with another word in place of one that its sentence lacks."""
    sentence = text.sentence(answer[0])
    for phrase in _counted(said, scope) if text.has_amount(answer) else ():
        for noun in phrase:
            meant = [word for word in _modifiers(said, noun, phrase) if not said.wordings_in(word.stretch)]
            meant = [word for word in meant if not has_kin(word, text, sentence)]
            if all(is_stated(word, said, text, sentence) or find(word, said, text.heading) for word in meant):
                continue
            parts = text.within(text.statement(answer[0]))
            stated = [_modifiers(text, part, parts) for part in parts if is_stated(noun, said, text, part.stretch)]
            if stated and all(words and not any(find(word, text, said) for word in words) for words in stated):
                return f"the documents say “{_quoted(text, stated[0])}”, not “{_quoted(said, meant)}”"
    return None


def _quoted(text: Prose, words: list[Part]) -> str:
    return text.text[min(word.start for word in words) : max(word.end for word in words)]


@remembered
def _counted(said: Prose, scope: Stretch) -> list[list[Part]]:
    """The first few parts after each amount, and after a "How many" or a "What is the"."""
    starts = [part.end for part in said.within(scope) if said.has_amount(part.stretch)]
    starts += [found.end() for found in cue(said.language, "amount_of").finditer(said.text, *scope)]
    return [said.within((start, said.statement(start - 1)[1]))[:_LONGEST_PHRASE] for start in starts]


def _modifiers(text: Prose, noun: Part, parts: list[Part]) -> list[Part]:
    """The plain words that stand against a noun, on the side where the language puts them."""
    lexicon, at = get_lexicon(text.language), parts.index(noun)
    run = [noun]
    for word in parts[:at][::-1] if lexicon.head_comes_last else parts[at + 1 :]:
        is_subject = lexicon.head_comes_last and lexicon.is_plural(word.text.lower())  # "200 soldiers died"
        left, right = (word, run[-1]) if lexicon.head_comes_last else (run[-1], word)
        if word.is_fact or is_subject or not text.joins(left, right, "compound"):
            break
        run.append(word)
    return [word for word in run[1:] if not text.is_light(word)]
