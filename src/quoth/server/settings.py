"""What a server allows. The defaults are the safe ones."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath

import quoth

MEGABYTE = 1_000_000
_MIN_TOKEN = 16
_TOKEN = re.compile(rf"[!-~]{{{_MIN_TOKEN},}}")


@dataclass(frozen=True)
class Settings:
    writable: bool = False
    token: str | None = field(default=None, repr=False)
    hosts: tuple[str, ...] = ()  # the names that it answers to, besides loopback's
    watched: tuple[str, ...] = ()  # resolved paths, whose documents only their files may change
    workers: int | None = None  # requests worked on at once; by default, enough to fill the cores
    queue: int = 64  # requests that may wait for a worker
    max_upload: int = 32 * MEGABYTE

    def __post_init__(self) -> None:
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise quoth.InputError(f"the token needs at least {_MIN_TOKEN} ASCII characters, and no spaces")

    def is_watched(self, doc: str) -> bool:
        return any(PurePath(doc).is_relative_to(path) for path in self.watched)
