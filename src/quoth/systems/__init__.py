"""The four systems. Each is a choice of stages; `pipeline.py` runs any of them."""

from collections.abc import Callable
from pathlib import Path

from quoth.errors import InputError
from quoth.systems.multitext import MultiText
from quoth.systems.pipeline import System
from quoth.systems.predictive import Predictive
from quoth.systems.prodicos import Prodicos

_CLASSIC: dict[str, Callable[[], System]] = {"multitext": MultiText, "predictive": Predictive, "prodicos": Prodicos}
SYSTEM_NAMES = ("quoth", *_CLASSIC)


def is_classic(system: object) -> bool:
    """Whether this names, or is, one of the three classic systems. A subclass is its author's own."""
    return any(system == name or type(system) is kind for name, kind in _CLASSIC.items())


def get_system(system: str | System, reader: Path | None = None) -> System:
    """A system by name, with its default parameters. Only the default system imports the reader."""
    if not isinstance(system, str | type) and isinstance(system, System):
        return system
    if system == "quoth":
        from quoth.systems.neural import Neural

        return Neural(reader) if reader else Neural()
    if system not in SYSTEM_NAMES:
        raise InputError(f"unknown system {system!r}: choose {', '.join(SYSTEM_NAMES)}")
    return _CLASSIC[system]()
