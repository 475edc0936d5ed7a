"""The keywords that every long call takes, and the one clock that each call has."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from math import ceil
from time import monotonic
from typing import Self, TypedDict

from . import _native
from ._arguments import LARGEST_INDEX, LARGEST_WORD, above_zero, flag, reject_unknown, string, whole

Progress = Callable[[float | None], object]

PULSE = 0.1
"""The seconds from one report of progress to the next."""


class Limits(TypedDict, total=False):
    """Keywords that limit or watch a call.

    threads: the most threads to use. The default is all.
    timeout: seconds, for all steps of the call together, after which to raise `TimeLimitError`.
    max_memory: bytes, or a size such as `"2GiB"`, beyond which to raise `MemoryLimitError`. The
        default is what is available.
    progress: `True` to show it on standard error, or a function. That is called ten times a second
        with the fraction done, or `None` if it is unknown, and may raise to stop the work.
    """

    threads: int | None
    timeout: float | None
    max_memory: float | str | None
    progress: Progress | bool


@dataclass(frozen=True, slots=True)
class Allowance:
    """Checked limits, as the native module reads them. All steps of a call share one."""

    threads: int | None = None
    timeout: float | None = None
    max_memory: int | None = None
    progress: Progress | None = None
    worker_memory: int | None = None
    is_one_of_many: bool = False
    """Whether each thread has an input of its own, and so a share of the memory."""
    started: float = field(default_factory=lambda: monotonic())

    @property
    def seconds_spent(self) -> float:
        return max(0.0, monotonic() - self.started)

    def restarted(self, seconds_spent: float = 0.0) -> Self:
        """The same limits, with a clock that runs from now on."""
        return replace(self, started=monotonic() - seconds_spent)

    def require(self, size: int) -> None:
        """Raises unless there is time left, and room for values of `size` bytes."""
        _native.require(min(size, LARGEST_WORD), self)

    def check_time(self) -> None:
        """For loops in Python. The native module watches the clock itself."""
        if self.timeout is not None and self.seconds_spent >= self.timeout:
            self.require(0)


@contextmanager
def allowing(limits: Limits) -> Iterator[Allowance]:
    """The allowance for one call. A line of progress is wiped at its end."""
    allowance = checked(limits)
    try:
        yield allowance
    finally:
        wipe_progress(allowance)


def checked(limits: Limits) -> Allowance:
    reject_unknown(limits, Limits.__optional_keys__)
    threads, timeout, memory = map(limits.get, ("threads", "timeout", "max_memory"))
    return Allowance(
        None if threads is None else whole("threads", threads, 1, LARGEST_INDEX),
        None if timeout is None else above_zero("timeout", timeout),
        None if memory is None else _bytes(memory),
        _progress(limits.get("progress")),
    )


def wipe_progress(allowance: Allowance) -> None:
    if isinstance(allowance.progress, _ProgressLine):
        allowance.progress.wipe()


def _progress(wanted: Progress | bool | None) -> Progress | None:
    if wanted is None or callable(wanted):
        return wanted
    return _ProgressLine() if flag("progress, unless it is a function,", wanted) else None


def _bytes(size: object) -> int:
    if isinstance(size, str):
        size = _native.parse_bytes(string("max_memory", size))
    return ceil(min(above_zero("max_memory", size), LARGEST_WORD))


class Pulse:
    """Reports progress at a steady pace, from a loop in Python."""

    def __init__(self, allowance: Allowance) -> None:
        self.show = allowance.progress
        self.last = monotonic()

    def beat(self, fraction: float | None) -> None:
        if self.show and monotonic() - self.last >= PULSE:
            self.last = monotonic()
            self.show(fraction)


class _ProgressLine:
    """One line that rewrites itself, in a terminal or a notebook."""

    WIDTH = 30

    def __init__(self) -> None:
        self.pulses = 0

    def __call__(self, fraction: float | None) -> None:
        self.pulses += 1
        if fraction is None:
            text = "working" + "." * (self.pulses // 4 % 4)
        else:
            text = f"{'█' * round(fraction * self.WIDTH):░<{self.WIDTH}} {fraction:4.0%}"
        print(f"\r{text:{self.WIDTH + 5}}", end="", file=sys.stderr, flush=True)

    def wipe(self) -> None:
        if self.pulses:
            print(f"\r{'':{self.WIDTH + 5}}\r", end="", file=sys.stderr, flush=True)
            self.pulses = 0
