"""Words, terms and sentences. The folders `en/` and `fr/` hold data only; no logic names a language."""

from quoth.language.languages import CODES, Language, detect_language, get_language

__all__ = ["CODES", "Language", "detect_language", "get_language"]
