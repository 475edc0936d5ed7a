"""Reads a file as the program does, and writes one whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from . import _native
from ._arguments import file_path
from ._limits import Allowance


def read_text(path: object, allowance: Allowance) -> str:
    path = file_path("path", path)
    # What is wrong with a file is left for the native module to say, in the program's words.
    with suppress(OSError):
        # The text exists twice, on its way from the native module.
        allowance.require(2 * path.stat().st_size)
    return _native.read_text(path)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` if the block ends well."""
    target = path.resolve()
    unfinished = target.with_name(f".{target.name}.{secrets.token_hex(4)}.unfinished")
    try:
        with unfinished.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
