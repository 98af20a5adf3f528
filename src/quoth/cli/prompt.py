"""Take questions a line at a time, from a keyboard or a pipe."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

import click

import quoth
from quoth.cli.terminal import dim, say, warn

_PROMPT = "\n? "


def prompt(reply: Callable[[str], None]) -> None:
    if sys.stdin.isatty():
        _converse(reply)
        return
    for question in filter(None, map(str.strip, sys.stdin)):
        reply(question)


def _converse(reply: Callable[[str], None]) -> None:
    with suppress(ImportError):
        import_module("readline")  # gives `input` line editing and history
    say(dim("Ask a question, or press Ctrl-D to leave."), err=True)
    while True:
        try:
            if question := _typed_line().strip():
                reply(question)
        except quoth.InputError as error:
            warn(str(error))
        except EOFError:
            say(err=True)
            return


def _typed_line() -> str:
    if not sys.stdout.isatty():  # `input` would put the prompt among the answers
        click.echo(_PROMPT, nl=False, err=True)
        return input()
    # Here alone Ctrl-C raises an exception, so that line editing gives the terminal back as it found it.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return input(_PROMPT)
    finally:
        signal.signal(signal.SIGINT, before)
