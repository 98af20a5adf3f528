"""The errors that Quoth raises on purpose. Each message is one line that names the cause."""

from enum import StrEnum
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
        listed = "; ".join(f"{doc[:200]!r} ({reason})" for doc, reason in failures.items())
        super().__init__(f"{url} rejected {len(failures):,} of the documents: {listed}")
        self.failures = failures


class MissingExtraError(QuothError, ImportError):
    """A feature needs packages that are not installed."""

    def __init__(self, extra: str) -> None:
        super().__init__(f'this needs the "{extra}" extra: in Quoth\'s folder, run pip install ".[{extra}]"')


Option = TypeVar("Option", bound=StrEnum)


def choice_of(options: type[Option], given: str) -> Option:
    """The option that the user named, or an error that lists the valid ones."""
    try:
        return options(given)
    except ValueError:
        raise InputError(f"unknown {options.__name__.lower()} {given!r}: choose {', '.join(options)}") from None
