"""What an acronym stands for."""

from quoth.annotators import find_acronyms
from quoth.extract.mention import Mention
from quoth.language.tokens import fold
from quoth.passages import Passage

_SPELLED, _TRANSLATED = 1.0, 0.5


def expansions(passage: Passage, acronym: str) -> list[Mention]:
    """The passage's expansions of an acronym. One that spells it scores 1; a translated one, less."""
    wanted = _letters(acronym)
    if wanted not in _letters(passage.text):
        return []
    return [
        Mention(passage, found.long_start, found.long_end, _TRANSLATED if found.translated else _SPELLED)
        for found in find_acronyms(passage.text, passage.language)
        if _letters(passage.text[found.short_start : found.short_end]) in (wanted, f"{wanted}s")
    ]


def _letters(text: str) -> str:
    return fold(text).replace(".", "")
