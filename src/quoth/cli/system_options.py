"""`--system` and the classic systems' parameters, as one decorator."""

import dataclasses
import json
from functools import wraps
from pathlib import Path
from typing import Any

import click

import quoth
from quoth.cli.options import Callback, existing_file, stacked, system_option
from quoth.systems import get_system


def _read_weights(_context: click.Context, _option: click.Parameter, path: str | None) -> object:
    try:
        return path and (json.loads(Path(path).read_bytes()) or {})
    except (ValueError, RecursionError) as error:
        raise click.BadParameter(f"{path} is not JSON: {error}") from None


_PARAMETERS = {
    "depth": click.option("--depth", type=int, help="Classic systems: how many passages to take answers from."),
    "width": click.option("--width", type=int, help="multitext: the bytes that each cover is widened to."),
    "per_document": click.option(
        "--per-document", is_flag=True, default=None, help="multitext, predictive: one passage from each document."
    ),
    "selector": click.option(
        "--selector", type=click.Choice(["ansel", "werlect"]), help="predictive: how to rank spans."
    ),
    "weights": click.option(
        "--weights",
        type=existing_file,
        callback=_read_weights,
        help="predictive: AnSel's weights, as `quoth train-ansel` writes them.",
    ),
}


def system_options(command: Callback) -> Callback:
    """Add the options to a command, which gets them as one `system` argument to pass on to `ask`."""

    @wraps(command)
    def with_system(system: str, **arguments: Any) -> None:
        given = {name: value for name in _PARAMETERS if (value := arguments.pop(name)) is not None}
        command(system=_configured(system, given) if given else system, **arguments)

    return stacked(system_option("ask"), *_PARAMETERS.values())(with_system)


def system_name(system: str | quoth.System) -> str:
    return system if isinstance(system, str) else type(system).__name__.lower()


def _configured(name: str, parameters: dict[str, Any]) -> quoth.System:
    defaults: Any = None if name == "quoth" else get_system(name)
    for parameter in parameters:
        if not hasattr(defaults, parameter):
            raise click.UsageError(f"--{parameter.replace('_', '-')} does not apply to --system {name}")
    system: quoth.System = dataclasses.replace(defaults, **parameters)
    return system
