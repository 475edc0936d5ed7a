"""`python -m hoopsnake` runs the program `hoopsnake`, which is installed with this package."""

import os
import signal
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, files
from pathlib import Path

_FILE_NAME = "hoopsnake.exe" if sys.platform == "win32" else "hoopsnake"


def _program() -> Path | None:
    """The program of this installation. One that is found on the path may be of another release."""
    try:
        recorded = [Path(it.locate()) for it in files("hoopsnake") or [] if it.name == _FILE_NAME]
    except PackageNotFoundError:
        recorded = []
    # `pip install --target` moves the programs here, after it has recorded where they were.
    beside = Path(__file__).parents[1] / "bin" / _FILE_NAME
    return next(filter(Path.is_file, [beside, *recorded]), None)


def _main() -> int:
    program = _program()
    if program is None:
        print("error: the program hoopsnake is missing; install the package again", file=sys.stderr)
        return 2
    if sys.platform != "win32":
        os.execv(program, ["hoopsnake", *sys.argv[1:]])
    # Windows cannot replace a process. Both get a Ctrl-C, and it is the program that acts on it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([program, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(_main())
