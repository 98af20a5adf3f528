"""What one file may cost. Each limit is far above ordinary files."""

from quoth.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 256 * MEGABYTE  # of a file, or of one line of a collection
MAX_UNPACKED_BYTES = 256 * MEGABYTE  # of the XML in an Office file, and of any converted text
MAX_DEPTH = 250  # elements inside elements
MAX_PAGES = 20_000
MAX_COLUMNS = 1000  # that merged or repeated cells may fill


def too_large(what: str, limit: int) -> InputError:
    return InputError(f"{what} is larger than the limit of {limit // MEGABYTE} MB")


def too_deep(limit: int) -> InputError:
    return InputError(f"nested deeper than the limit of {limit} levels")
