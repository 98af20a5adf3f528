"""Fingerprints of Quoth's own code and data. They tell an index that what it derived is out of date."""

import hashlib
import os
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import Stemmer

from quoth.language import CODES
from quoth.results import SpanType

_PACKAGE = Path(__file__).parents[1]
_ANALYSER_MODULES = (
    *("passages.py", "index/cutting.py", "index/facets.py", "index/prepared.py"),
    *("language/languages.py", "language/sentences.py", "language/tokens.py"),
)
_ANALYSER_FOLDERS = ("annotators", *(f"language/{code}/lexicon" for code in CODES))
_ANALYSER_TABLES = ("names", "numbers", "phrases", "quantities", "time", "words")


@cache
def analyser_fingerprint() -> str:
    """Changes whenever the same text might give other passages, terms or annotations."""
    return _fingerprint(analyser_files(), f"{Stemmer.version()} {unicodedata.unidata_version} {' '.join(SpanType)}")


@cache
def formats_fingerprint() -> str:
    """Changes whenever the same file might give another text."""
    return _fingerprint(_files_under("formats"))


def analyser_files() -> list[Path]:
    """The code and data that passages, terms and annotations depend on."""
    return [
        *(_PACKAGE / name for name in _ANALYSER_MODULES),
        *(_PACKAGE / "language" / code / f"{table}.toml" for code in CODES for table in _ANALYSER_TABLES),
        *(file for folder in _ANALYSER_FOLDERS for file in _files_under(folder)),
    ]


def _files_under(folder: str) -> list[Path]:
    found = os.walk(_PACKAGE / folder)  # a glob would slow every start
    return sorted(Path(parent, name) for parent, _, names in found for name in names if name.endswith((".py", ".txt")))


def _fingerprint(files: Iterable[Path], versions: str = "") -> str:
    state = hashlib.sha256(versions.encode())
    for path in files:
        state.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return state.hexdigest()[:16]
