"""A file was read, but perhaps not as its author meant. Whoever asked for it is told."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_heard: ContextVar[list[str]] = ContextVar("cautions")


@contextmanager
def gathering_cautions() -> Iterator[list[str]]:
    heard: list[str] = []
    token = _heard.set(heard)
    try:
        yield heard
    finally:
        _heard.reset(token)


def caution(message: str) -> None:
    """Unless someone is gathering them, it goes to the log."""
    heard = _heard.get(None)
    if heard is None:
        import logging

        logging.getLogger("quoth").warning(message)
    elif not heard:  # the first says enough, of a collection with a million documents
        heard.append(message)
