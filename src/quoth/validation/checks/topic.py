"""Whether a passage is on the question's topic. The reader is often sure of a span in one that is not."""

from quoth.language.cues import Stretch, cue
from quoth.validation.matching import find, has_kin, is_given, is_stated
from quoth.validation.parts import Part
from quoth.validation.prose import Prose


def is_off_topic(question: Prose, text: Prose, answer: Stretch) -> bool:
    """It holds none of the question, or none of its names and under half of it, or has the value elsewhere."""
    asked = question.claimed(question.whole)
    given = [part for part in asked if is_given(part, question, text) or has_kin(part, text)]
    lacks_names = any(part.is_name for part in asked) and not any(part.is_name for part in given)
    if not given or (lacks_names and 2 * len(given) < len(asked)):
        return True
    return any(part.meanings for part in text.within(answer)) and _is_apart(asked, question, text, answer)


def _is_apart(asked: list[Part], question: Prose, text: Prose, answer: Stretch) -> bool:
    """A sentence with no word of the question must refer back, or come after half of the question."""
    sentence = text.sentence(answer[0])
    if any(is_stated(part, question, text, sentence) for part in asked):
        return False
    before = 0, sentence[0]
    earlier = [part for part in asked if is_stated(part, question, text, before) or find(part, question, text.heading)]
    subjects = [part for part in text.within(sentence)[:1] if text.has_article(part)]
    refers_back = any(is_stated(part, text, text, before) and not find(part, text, text.heading) for part in subjects)
    has_pronoun = cue(text.language, "pronoun").search(text.text, *sentence)
    return 2 * len(earlier) < len(asked) and not (refers_back or has_pronoun)
