"""What one file may cost. Each limit is far above ordinary files."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from quoth.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 256 * MEGABYTE  # of a file, or of one line of a collection
MAX_UNPACKED_BYTES = 256 * MEGABYTE  # of the XML in an Office file, and of any converted text
MAX_DEPTH = 250  # elements inside elements
MAX_ENCLOSURES = 20  # messages inside messages
MAX_PAGES = 20_000
MAX_COLUMNS = 1000  # that merged or repeated cells may fill

_unpacked: ContextVar[list[int]] = ContextVar("unpacked")


@contextmanager
def as_one_file() -> Iterator[None]:
    """The files that are read meanwhile, as a message's attachments are, share the limit on unpacked content."""
    token = _unpacked.set([0])
    try:
        yield
    finally:
        _unpacked.reset(token)


def count_unpacked(size: int) -> None:
    total = _unpacked.get([0])
    if total[0] + size > MAX_UNPACKED_BYTES:
        what = "with the attachments before it, its unpacked content" if total[0] else "its unpacked content"
        raise too_large(what, MAX_UNPACKED_BYTES)
    total[0] += size


def too_large(what: str, limit: int) -> InputError:
    return InputError(f"{what} is larger than the limit of {limit // MEGABYTE} MB")


def too_deep(limit: int) -> InputError:
    return InputError(f"nested deeper than the limit of {limit} levels")
