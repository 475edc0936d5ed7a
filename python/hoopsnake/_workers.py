"""Runs many small jobs side by side, and gives their results in order."""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from threading import Event, main_thread
from typing import Generic, NamedTuple, Self, TypeVar

from . import _native
from ._arguments import several, wrong_type
from ._errors import Error
from ._limits import PULSE, Allowance, Pulse, wipe_progress

In = TypeVar("In")
Out = TypeVar("Out")
Job = Callable[[In, Allowance], Out]

LARGEST_CHUNK = 1000


class Chunk(NamedTuple, Generic[Out]):
    results: list[Out | Error]
    seconds: float


def run_chunk(job: Job[In, Out], inputs: list[In], allowance: Allowance) -> Chunk[Out]:
    start = time.perf_counter()
    results: list[Out | Error] = []
    for each in inputs:
        try:
            results.append(job(each, allowance.restarted()))
        except Error as error:
            results.append(error.with_traceback(None))
    return Chunk(results, time.perf_counter() - start)


class Workers(ABC):
    """Where bulk work runs. `hoopsnake.cluster.Cluster` is one."""

    _chunk_seconds: float
    """How long a chunk should take, so that handing it out costs little."""

    @abstractmethod
    def _threads(self) -> int: ...

    @abstractmethod
    def _submit(
        self, job: Job[In, Out], inputs: list[In], allowance: Allowance
    ) -> Future[Chunk[Out]]: ...


class _Threads(Workers):
    _chunk_seconds = 0.02

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self.pool = ThreadPoolExecutor(threads, "hoopsnake")
        self.is_over = Event()

    def _threads(self) -> int:
        return self.threads

    def _submit(
        self, job: Job[In, Out], inputs: list[In], allowance: Allowance
    ) -> Future[Chunk[Out]]:
        share = replace(allowance, progress=self.stop_if_over, is_one_of_many=True)
        return self.pool.submit(run_chunk, job, inputs, share)

    def stop_if_over(self, _: float | None) -> None:
        # An iterator that is still open when Python exits must not hold it up.
        if self.is_over.is_set() or not main_thread().is_alive():
            raise CancelledError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.is_over.set()
        self.pool.shutdown(wait=False, cancel_futures=True)


def in_order(
    job: Job[In, Out], inputs: Iterable[In], on: Workers | None, allowance: Allowance
) -> Generator[Out | Error, None, None]:
    """Reads only a little ahead, so that inputs of any length stream. Each has its own clock."""
    if on is not None and not isinstance(on, Workers):
        raise wrong_type("on", "a `hoopsnake.cluster.Cluster`", on)
    unread = several("the inputs", inputs)
    return _results(job, unread, len(inputs) if isinstance(inputs, Sized) else None, on, allowance)


def _results(
    job: Job[In, Out],
    unread: Iterator[In],
    total: int | None,
    on: Workers | None,
    allowance: Allowance,
) -> Generator[Out | Error, None, None]:
    size, done = 1, 0
    pending: deque[Future[Chunk[Out]]] = deque()
    with ExitStack() as stack:
        stack.callback(wipe_progress, allowance)
        workers = on or stack.enter_context(_Threads(_native.inputs_at_once(allowance)))
        stack.callback(lambda: [future.cancel() for future in pending])
        pulse = Pulse(allowance)
        while True:
            while len(pending) < 4 * workers._threads() and (some := list(islice(unread, size))):
                pending.append(workers._submit(job, some, allowance))
            if not pending:
                return
            wait_for_any([pending[0]], pulse, done / total if total else None)
            results, seconds = pending.popleft().result()
            fitting = len(results) * workers._chunk_seconds / max(seconds, 1e-6)
            size = max(1, min(int(fitting), 2 * len(results), LARGEST_CHUNK))
            done += len(results)
            yield from results


def wait_for_any(
    futures: Iterable[Future[Out]], pulse: Pulse, fraction: float | None
) -> set[Future[Out]]:
    while True:
        done = wait(futures, PULSE, "FIRST_COMPLETED").done
        pulse.beat(fraction)
        if done:
            return done
