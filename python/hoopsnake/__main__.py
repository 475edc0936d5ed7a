"""The programs `hoopsnake` and `s52`."""

import signal
import sys
from collections.abc import Callable

from . import _native


def hoopsnake() -> int:
    """Runs `hoopsnake`, and returns its exit status."""
    return _run(_native.run_hoopsnake, "hoopsnake")


def s52() -> int:
    """Runs `s52`, and returns its exit status."""
    return _run(_native.run_s52, "s52")


def _run(program: Callable[[list[str]], int], name: str) -> int:
    # Python's own handler would only take note of Ctrl-C, and let the program run on.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return program([name, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(hoopsnake())
