"""The `quoth` command: a thin layer over the public API."""

import gc
import os
import sys

import click

import quoth
from quoth.cli.annotate import analyze, annotate
from quoth.cli.ask import ask
from quoth.cli.choose import choose
from quoth.cli.experiment import experiment
from quoth.cli.index import cache, index_paths, remove
from quoth.cli.mcp import mcp
from quoth.cli.run import run
from quoth.cli.score import score
from quoth.cli.serve import serve
from quoth.cli.terminal import set_up_streams, warn
from quoth.cli.train_ansel import train_ansel
from quoth.cli.validate import validate

_WRONG_INPUT, _FAILED, _INTERRUPTED = 2, 1, 130


@click.group(
    commands=[
        analyze,
        annotate,
        ask,
        cache,
        choose,
        experiment,
        index_paths,
        mcp,
        remove,
        run,
        score,
        serve,
        train_ansel,
        validate,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(quoth.__version__, prog_name="quoth", message="%(prog)s %(version)s")
def commands() -> None:
    """Answer factual questions from your documents, in English and French, by quoting them."""


def main() -> None:
    set_up_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would only spin: our matrices are tiny
    status = _exit_status()
    gc.freeze()  # a last collection at exit would take a tenth of a cold `quoth ask`
    sys.exit(status)


def _exit_status() -> int:
    """Run the command line. Whatever goes wrong on purpose is one line, with no traceback."""
    try:
        status = commands.main(prog_name="quoth", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return _WRONG_INPUT
    except click.ClickException as error:
        warn(error.format_message())
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit complains again
        return _FAILED
    except (quoth.QuothError, OSError) as error:
        warn(str(error))
        return _WRONG_INPUT if isinstance(error, quoth.InputError) else _FAILED
    return status or 0
