"""The four systems. Each is a choice of stages; `pipeline.py` runs any of them."""

from pathlib import Path

from quoth.errors import InputError
from quoth.systems.pipeline import System

SYSTEM_NAMES = ("quoth", "multitext", "predictive", "prodicos")


def get_system(system: str | System, reader: Path | None = None) -> System:
    """A system by name, with its default parameters. Only the default system imports the reader."""
    if not isinstance(system, str) and isinstance(system, System):
        return system
    if system == "quoth":
        from quoth.systems.neural import Neural

        return Neural(reader) if reader else Neural()
    raise InputError(f"unknown system {system!r}: choose {', '.join(SYSTEM_NAMES)}")
