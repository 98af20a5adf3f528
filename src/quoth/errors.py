"""The errors that Quoth raises on purpose. Each message is one line that names the cause."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from importlib.util import find_spec
from typing import TypeVar


class QuothError(Exception):
    """Something failed that the caller's input did not cause, such as a full disk."""


class InputError(QuothError, ValueError):
    """Wrong usage or input. The command line exits with 2 and the server answers 4xx."""


class UnreadableFileError(InputError):
    """A file is scanned, encrypted, corrupt, unsupported or past a limit."""


class UnknownDocumentError(InputError, KeyError):
    """No document has this id."""

    def __init__(self, doc: str) -> None:
        super().__init__(doc)
        self.doc = doc

    def __str__(self) -> str:
        return f"no document has the id {self.doc!r}"


class IndexBusyError(QuothError):
    """Another process is writing to the index."""


class RejectedDocumentsError(QuothError):
    """The server would not take some documents; it took the others. `failures` maps each id to the reason."""

    def __init__(self, url: str, failures: dict[str, str]) -> None:
        super().__init__(url, failures)
        self.url, self.failures = url, failures

    def __str__(self) -> str:
        listed = "; ".join(f"{doc[:200]!r} ({reason})" for doc, reason in self.failures.items())
        return f"{self.url} rejected {len(self.failures):,} of the documents: {listed}"


class MissingExtraError(QuothError, ImportError):
    """A feature needs packages that are not installed."""

    def __init__(self, extra: str) -> None:
        super().__init__(extra)
        self.extra = extra

    def __str__(self) -> str:
        # Aimed at this environment, an installer finds Quoth there, wherever it came from, and adds only the extra.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
        return f'this needs the "{self.extra}" extra: run {install} "quoth[{self.extra}]"'


Option = TypeVar("Option", bound=StrEnum)


def choice_of(options: type[Option], given: str) -> Option:
    """The option that the user named, or an error that lists the valid ones."""
    try:
        return options(given)
    except ValueError:
        raise InputError(f"unknown {options.__name__.lower()} {given!r}: choose {', '.join(options)}") from None


def check_number(name: str, value: object, low: int, high: int | None = None, whole: bool = True) -> None:
    kinds = (int,) if whole else (int, float)
    if isinstance(value, bool) or not isinstance(value, kinds) or not low <= value <= (value if high is None else high):
        limits = f"of at least {low}" if high is None else f"from {low} to {high:,}"
        raise InputError(f"{name} must be a {'whole ' * whole}number {limits}, not {value!r}")


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Put a place, such as "line 3", before the message of an InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
