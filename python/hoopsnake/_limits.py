"""The keywords that every long call takes."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypedDict

from ._errors import InputError

Progress = Callable[[float | None], object]


class Limits(TypedDict, total=False):
    """Keywords that limit or watch a call.

    threads: the most threads to use. The default is all.
    timeout: seconds after which to raise `TimeLimitError`.
    max_memory: bytes beyond which to raise `MemoryLimitError`. The default is what is available.
    progress: `True` to show it on standard error, or a function. That is called ten times a second
        with the fraction done, or `None` if it is unknown, and may raise to stop the work.
    """

    threads: int | None
    timeout: float | None
    max_memory: int | None
    progress: Progress | bool


@dataclass(frozen=True, slots=True)
class Allowance:
    """Checked limits, as the native module reads them."""

    threads: int | None = None
    timeout: float | None = None
    max_memory: int | None = None
    progress: Progress | None = None
    worker_memory: int | None = None
    is_one_of_many: bool = False
    """Whether each thread has an input of its own, and so a share of the memory."""

    def __post_init__(self) -> None:
        for name in ("threads", "timeout", "max_memory"):
            if (limit := getattr(self, name)) is not None and not limit > 0:
                raise InputError(f"expected {name} above 0, not {limit}")


@contextmanager
def allowing(limits: Limits) -> Iterator[Allowance]:
    """The allowance for one call. A line of progress is wiped at its end."""
    reject_unknown(limits, Limits.__optional_keys__)
    line = _ProgressLine()
    progress = limits.get("progress", False)
    try:
        yield Allowance(
            limits.get("threads"),
            limits.get("timeout"),
            limits.get("max_memory"),
            line.show if progress is True else progress or None,
        )
    finally:
        line.wipe()


def reject_unknown(keywords: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(keywords).difference(known):
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


class _ProgressLine:
    """One line that rewrites itself, in a terminal or a notebook."""

    WIDTH = 30

    def __init__(self) -> None:
        self.pulses = 0

    def show(self, fraction: float | None) -> None:
        self.pulses += 1
        if fraction is None:
            text = "working" + "." * (self.pulses // 4 % 4)
        else:
            text = f"{'█' * round(fraction * self.WIDTH):░<{self.WIDTH}} {fraction:4.0%}"
        print(f"\r{text:{self.WIDTH + 5}}", end="", file=sys.stderr, flush=True)

    def wipe(self) -> None:
        if self.pulses:
            print(f"\r{'':{self.WIDTH + 5}}\r", end="", file=sys.stderr, flush=True)
