"""The `quoth` command starts here, outside the package, so as to run before any of it is imported."""

import signal


def main() -> None:
    # Ctrl-C ends the process outright, which indexes and workers are built to survive. A KeyboardInterrupt
    # would wait for compiled code to return, and an import would show it as a traceback or as another error.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from quoth import cli

    cli.main()
