"""Write to the terminal. Text from documents, questions and file names passes through `safe` first."""

import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

import quoth

# Control characters, and the marks that reorder text on the screen.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SPACES = re.compile(r"[ \t\n\r\f\v\u2028\u2029]+")


def set_up_streams() -> None:
    """Programs get UTF-8, a terminal gets what it can show, and a stream that is closed acts as the null device."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 - it lasts as long as the process
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def safe(text: str) -> str:
    """One line, on which nothing can act as a terminal command."""
    return _CONTROLS.sub("\ufffd", _SPACES.sub(" ", text))


def say(line: str = "", err: bool = False) -> None:
    """Print a line. Styles are dropped when the output is piped or NO_COLOR is set."""
    click.echo(line, err=err, color=False if os.environ.get("NO_COLOR") else None)


def warn(message: str) -> None:
    say(f"quoth: {safe(message)}", err=True)


def dim(text: str) -> str:
    return click.style(text, dim=True)


def print_json(data: object) -> None:
    line = json.dumps(data, ensure_ascii=False)
    click.echo(_CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", line))


def short_path(doc: str) -> str:
    """A file's id relative to the working folder, where that is shorter."""
    with suppress(ValueError, OSError):  # on another drive, or the working folder is gone
        if Path(doc).is_absolute():
            return min(doc, os.path.relpath(doc), key=len)
    return doc


def show_evidence(evidence: quoth.Evidence, highlight: bool = True) -> None:
    """The quotation, with the answer in brackets so that it stands out without colour too, and its source."""
    before, answer, after = map(safe, evidence.split_quote())
    if highlight:
        answer = click.style(f"[{answer}]", fg="green", bold=True)
    say(f"  “{before}{answer}{after}”")
    page = evidence.page and f"page {evidence.page}"
    source = [short_path(evidence.doc), page, evidence.section or evidence.title]
    say(dim(f"  — {safe(', '.join(part for part in source if part))}"))


@contextmanager
def progress_bar() -> Iterator[Any]:
    """A callback for `Collection.sync` that draws a bar, on a terminal only, once there is work to show."""
    bar = None

    def advance(done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            from tqdm import tqdm

            bar = tqdm(desc="Indexing", total=total, unit="B", unit_scale=True, leave=False, disable=None)
        bar.total = total
        if not done:
            bar.reset()  # reading ahead to learn the total must not count towards the speed
        bar.update(done - bar.n)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()
