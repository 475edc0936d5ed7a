"""Runs across a cluster, with Dask. It needs the extra `cluster`."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from os import PathLike
from threading import Lock
from time import monotonic, sleep
from typing import Any, Self, Unpack
from uuid import uuid4

try:
    from distributed import Client, LocalCluster, Reschedule, Worker, get_worker
except ImportError as error:
    raise ImportError("hoopsnake.cluster needs the extra `cluster`, which installs Dask") from error

from . import _native
from ._arguments import file_path, instance
from ._board import Board
from ._count import Countable, board_of
from ._errors import Error
from ._limits import PULSE, Allowance, Pulse, allowing
from ._lines import QueryAndLimits, split
from ._residues import Counts, Residues
from ._workers import Chunk, In, Job, Out, Workers, run_chunk, wait_for_any

__all__ = ["Cluster"]

# Dask ends a worker at 95% of its memory limit.
_USABLE_SHARE = 0.9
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
        """Like `hoopsnake.count`, as independent residues that are joined and checked by a spare.

        Each is kept in `folder` as it ends, and never counted again. A worker takes one at a time,
        on all its threads, and must hold its whole plane. The limits are for each residue.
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
        failures: list[BaseException] = []
        with allowing(limits) as allowance, ExitStack() as stack:
            # `max_memory` speaks of the workers' machines, not of this one.
            local = replace(allowance, max_memory=None)
            board = board_of(subject, query, local)
            residues = Residues(file_path("folder", folder), board, by_length, local)
            pulse, running = Pulse(allowance), dict[Future[dict[str, Any]], int]()
            stack.callback(lambda: [future.cancel() for future in running])
            for modulus in residues.missing():
                running[self._run(partial(_residue, board, by_length, modulus), allowance)] = (
                    modulus
                )
            # One that fails does not end the others: what they finish is kept for the next run.
            while running:
                for future in wait_for_any(running, pulse, 1 - len(running) / len(residues.moduli)):
                    modulus = running.pop(future)
                    if failure := future.exception():
                        failures.append(failure)
                    else:
                        residues.keep(modulus, future.result())
        if failures:
            raise failures[0]
        return residues.join()

    def _end_work(self) -> None:
        """A worker that is closed in the middle of a task complains, and is slow to end."""
        for future in self._unfinished.copy():
            future.cancel()
        deadline = monotonic() + _CLOSING_SECONDS
        while self.client.status == "running" and monotonic() < deadline:
            if not any(self.client.run(_is_busy, on_error="ignore").values()):
                return
            sleep(PULSE)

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


def _is_busy(dask_worker: Worker) -> bool:
    return dask_worker.state.executing_count > 0


def _in_this_release(release: str, work: Callable[[Allowance], Out], allowance: Allowance) -> Out:
    """What is kept names the client's release, so no other may do the work."""
    if release != _native.VERSION:
        raise Error(f"a worker has hoopsnake {_native.VERSION}, but the client has {release}")
    return work(allowance)


def _on_this_worker(allowance: Allowance) -> Allowance:
    """The allowance within the worker's memory and threads, and only while the task is wanted."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def stop_if_cancelled(_: float | None) -> None:
        if task.state == "cancelled":
            raise Reschedule

    limit = worker.memory_manager.memory_limit
    room = limit and max(1, int(limit * _USABLE_SHARE) - worker.monitor.get_process_memory())
    threads = allowance.threads or worker.state.nthreads
    return replace(
        allowance, worker_memory=room or None, threads=threads, progress=stop_if_cancelled
    )


def _chunk(job: Job[In, Out], inputs: list[In], allowance: Allowance) -> Chunk[Out]:
    share = replace(allowance, threads=None, is_one_of_many=True)
    return run_chunk(job, inputs, _on_this_worker(share))


def _residue(board: Board, by_length: bool, modulus: int, allowance: Allowance) -> "_native._Form":
    # Two planes would not fit. Handed back, the task can go to a worker that has joined since.
    if not _plane.acquire(timeout=_PATIENCE_SECONDS):
        raise Reschedule
    try:
        here = _on_this_worker(allowance.restarted())
        return board._solutions.residue(by_length, modulus, here)
    finally:
        _plane.release()
