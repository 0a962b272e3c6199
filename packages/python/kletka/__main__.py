"""The `kletka` command."""

import signal
import sys

from ._native import run_command


def main() -> None:
    # The command has its own ways with Ctrl-C, and Python's handler would swallow it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command(["kletka", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
