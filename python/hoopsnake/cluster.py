"""Runs across a cluster, with Dask. It needs the extra `cluster`."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from math import inf
from os import PathLike
from threading import Lock
from time import monotonic, sleep
from typing import Any, Self, Unpack
from uuid import uuid4

try:
    from distributed import Client, LocalCluster, Reschedule
except ImportError as error:
    raise ImportError("hoopsnake.cluster needs the extra `cluster`, which installs Dask") from error

from . import _native
from ._arguments import file_path, instance
from ._board import Board
from ._count import Countable, board_of
from ._dask_worker import check_release, hush, is_busy, on_this_worker, threads_and_memory
from ._errors import Error
from ._limits import PULSE, Allowance, Pulse, allowing
from ._lines import Lines, QueryAndLimits, split
from ._residues import Counts, Residues
from ._shards import Recipe, ShardedCount
from ._workers import Chunk, In, Job, Out, Workers, run_chunk, wait_for_any

__all__ = ["Cluster"]

# A worker's own memory varies a little, and a residue that only just fits might then be refused.
_PLANNED_SHARE = 0.97
_PATIENCE_SECONDS = 2
_CLOSING_SECONDS = 10
_CENSUS_SECONDS = 1
"""How long the number of the workers' threads is trusted. Workers may come and go."""
_plane = Lock()


class Cluster(Workers):
    """The workers of a Dask `client` or, without one, of a new local cluster.

    Give it as `on` to `solve_many`, `count_many` or `generate_many`, or let it `count`. As a context
    manager it closes what it started, and leaves a given client open.
    """

    _chunk_seconds = 0.5

    def __init__(self, client: Client | None = None) -> None:
        self._started = ExitStack()
        if client is None:
            # Even without a dashboard the scheduler serves HTTP, by default on a fixed port.
            local = LocalCluster(
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
            )
            client = self._started.enter_context(Client(self._started.enter_context(local)))
            self._started.callback(self._hush_workers)
            self._started.callback(self._end_work)
        self.client = instance("client", client, Client)
        self._loop = client.sync(_running_loop)
        self._unfinished: set[Future[Any]] = set()
        self._known_threads, self._next_census = 0, monotonic()

    def count(
        self,
        subject: Countable,
        *,
        folder: str | PathLike[str] = "residues",
        **options: Unpack[QueryAndLimits],
    ) -> int:
        """Like `hoopsnake.count`, as residues that are joined and checked by a spare.

        Each is kept in `folder` as it ends, and never counted again. A worker takes one at a time,
        on all its threads. If no residue fits on one worker, all the workers share each of them.
        The limits are for each residue, and `max_memory` is for each worker.
        """
        return self._count(subject, folder, False, options).total

    def count_by_length(
        self,
        subject: Countable,
        *,
        folder: str | PathLike[str] = "residues",
        **options: Unpack[QueryAndLimits],
    ) -> dict[int, int]:
        """Like `count`, for each length."""
        return self._count(subject, folder, True, options).by_length

    def close(self) -> None:
        """Ends the local cluster, if it started one."""
        self._started.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _count(
        self, subject: Countable, folder: object, by_length: bool, options: QueryAndLimits
    ) -> Counts:
        query, limits = split(options)
        with allowing(limits) as allowance:
            # `max_memory` speaks of the workers' machines, not of this one.
            local = replace(allowance, max_memory=None)
            board = board_of(subject, query, local)
            residues = Residues(file_path("folder", folder), board, by_length, local)
            missing = residues.missing()
            if missing and not by_length and isinstance(board, Lines):
                recipe = self._recipe(board, allowance)
                if spread := recipe.spread(local.restarted()):
                    missing = spread.missing_moduli(list(residues.finished))
                    if spread.is_sharded():
                        with closing(ShardedCount(self.client, recipe, spread)) as count:
                            _one_by_one(count, missing, residues, allowance)
                        return residues.join()
            self._side_by_side(partial(_residue, board, by_length), missing, residues, allowance)
        return residues.join()

    def _recipe(self, board: Board, allowance: Allowance) -> Recipe:
        """For the workers that there are, as soon as there is one."""
        pulse, limits = Pulse(allowance), replace(allowance, progress=None)
        while not (workers := self._census(limits)):
            pulse.beat(None)
            sleep(PULSE)
        threads, memory = zip(*workers, strict=True)
        is_capped = (allowance.max_memory or inf) <= min(memory) + _native.PROGRAM_BYTES
        limit = "under max_memory" if is_capped else "on this worker"
        planned = int(min(memory) * (1 if is_capped else _PLANNED_SHARE))
        token = str(uuid4())
        return Recipe(board, len(workers), max(threads), planned, limit, _native.VERSION, token)

    def _census(self, limits: Allowance) -> list[tuple[int, int]]:
        """The threads and memory of each worker, but for those that are lost as they are asked."""
        answers = self.client.run(threads_and_memory, limits, on_error="return").values()
        for answer in answers:
            if isinstance(answer, Exception) and not isinstance(answer, OSError):
                raise Error(f"a worker cannot run hoopsnake {_native.VERSION}: {answer!r}")
        return [answer for answer in answers if not isinstance(answer, Exception)]

    def _side_by_side(
        self,
        count: Callable[[int, Allowance], "_native._Form"],
        moduli: list[int],
        residues: Residues,
        allowance: Allowance,
    ) -> None:
        """Each worker takes a whole residue at a time."""
        failures: list[BaseException] = []
        with ExitStack() as stack:
            pulse, running = Pulse(allowance), dict[Future[dict[str, Any]], int]()
            stack.callback(lambda: [future.cancel() for future in running])
            for modulus in moduli:
                running[self._run(partial(count, modulus), allowance)] = modulus
            total = len(residues.finished) + len(moduli)
            # One that fails does not end the others: what they finish is kept for the next run.
            while running:
                for future in wait_for_any(running, pulse, 1 - len(running) / total):
                    modulus = running.pop(future)
                    if failure := future.exception():
                        failures.append(failure)
                    else:
                        residues.keep(modulus, future.result())
        if failures:
            raise failures[0]

    def _end_work(self) -> None:
        """A worker that is closed in the middle of a task complains, and is slow to end."""
        for future in self._unfinished.copy():
            future.cancel()
        deadline = monotonic() + _CLOSING_SECONDS
        while self.client.status == "running" and monotonic() < deadline:
            if not any(self.client.run(is_busy, on_error="ignore").values()):
                return
            sleep(PULSE)

    def _hush_workers(self) -> None:
        """A worker that is closed in the middle of a heartbeat logs an error."""
        if self.client.status == "running":
            self.client.run(hush, on_error="ignore")

    def _threads(self) -> int:
        if monotonic() >= self._next_census or not self._known_threads:
            self._known_threads = sum(self.client.nthreads().values())
            self._next_census = monotonic() + _CENSUS_SECONDS
        return max(1, self._known_threads)

    def _submit(
        self, job: Job[In, Out], inputs: list[In], allowance: Allowance
    ) -> Future[Chunk[Out]]:
        return self._run(partial(_chunk, job, inputs), allowance)

    def _run(self, work: Callable[[Allowance], Out], allowance: Allowance) -> Future[Out]:
        # Dask's own executor prints a traceback if a result arrives as its future is cancelled.
        task = self.client.submit(
            partial(_in_this_release, _native.VERSION, work, replace(allowance, progress=None)),
            key=f"hoopsnake-{uuid4()}",
        )
        future = Future[Out]()
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        future.add_done_callback(lambda done: done.cancelled() and task.release())
        asyncio.run_coroutine_threadsafe(_deliver(task, future), self._loop)
        return future


def _one_by_one(
    count: ShardedCount, moduli: list[int], residues: Residues, allowance: Allowance
) -> None:
    """All the workers share each residue."""
    pulse, total = Pulse(allowance), len(residues.finished) + len(moduli)

    def report(fraction: float) -> None:
        pulse.beat((len(residues.finished) + fraction) / total)

    for modulus in moduli:
        residue = count.residue(modulus, allowance.restarted(), report)
        residues.keep(modulus, {"count": str(residue), "modulus": str(modulus)})


async def _running_loop() -> asyncio.AbstractEventLoop:
    return asyncio.get_running_loop()


async def _deliver(task: Any, future: Future[Out]) -> None:
    """Waits for a task to end or be released, and fetches its result if that is still wanted."""
    with suppress(Exception):
        await task.exception()
    # From here on it cannot be cancelled. Dask fetches several results at once, and would lose all.
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(await task)
        except BaseException as error:  # noqa: BLE001 (it is raised again where the future is read)
            future.set_exception(error)


def _in_this_release(release: str, work: Callable[[Allowance], Out], allowance: Allowance) -> Out:
    check_release(release)
    return work(allowance)


def _chunk(job: Job[In, Out], inputs: list[In], allowance: Allowance) -> Chunk[Out]:
    share = replace(allowance, threads=None, is_one_of_many=True)
    return run_chunk(job, inputs, on_this_worker(share))


def _residue(board: Board, by_length: bool, modulus: int, allowance: Allowance) -> "_native._Form":
    # Two planes would not fit. Handed back, the task can go to a worker that has joined since.
    if not _plane.acquire(timeout=_PATIENCE_SECONDS):
        raise Reschedule
    try:
        here = on_this_worker(allowance.restarted())
        return board._solutions.residue(by_length, modulus, here)
    finally:
        _plane.release()
