"""Runs across a cluster, with Dask. It needs the extra `cluster`."""

from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import Self, Unpack

try:
    from distributed import Client, LocalCluster, Reschedule, get_worker
except ImportError as error:
    raise ImportError("hoopsnake.cluster needs the extra `cluster`, which installs Dask") from error

from ._board import Board
from ._count import Countable, QueryAndLimits, board_of, split
from ._limits import Allowance, allowing
from ._residues import Counts, Residues
from ._workers import Chunk, In, Job, Out, Pulse, Workers, run_chunk

__all__ = ["Cluster"]

# Dask ends a worker at 95% of its memory limit.
_USABLE_SHARE = 0.9
_PATIENCE_SECONDS = 2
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
            local = LocalCluster(host="127.0.0.1", dashboard_address=None)
            client = self._started.enter_context(Client(self._started.enter_context(local)))
        self.client = client
        self._executor = client.get_executor(pure=False)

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
        return self._count(subject, Path(folder), False, options).total

    def count_by_length(
        self,
        subject: Countable,
        *,
        folder: str | PathLike[str] = "residues",
        **options: Unpack[QueryAndLimits],
    ) -> dict[int, int]:
        """Like `count`, for each length."""
        return self._count(subject, Path(folder), True, options).by_length

    def close(self) -> None:
        """Ends the local cluster, if it started one."""
        self._started.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _count(
        self, subject: Countable, folder: Path, by_length: bool, options: QueryAndLimits
    ) -> Counts:
        query, limits = split(options)
        board = board_of(subject, query)
        residues = Residues(folder, board, by_length)
        failures: list[BaseException] = []
        with allowing(limits) as allowance, ExitStack() as stack:
            pulse, remote = Pulse(allowance), replace(allowance, progress=None)
            running: dict[Future[Counts], int] = {
                self._executor.submit(_residue, board, by_length, modulus, remote): modulus
                for modulus in residues.missing()
            }
            stack.callback(lambda: [future.cancel() for future in running])
            # One that fails does not end the others: what they finish is kept for the next run.
            while running:
                for future in pulse.until_any(running, 1 - len(running) / len(residues.moduli)):
                    modulus = running.pop(future)
                    if failure := future.exception():
                        failures.append(failure)
                    else:
                        residues.keep(modulus, future.result())
        if failures:
            raise failures[0]
        return residues.join()

    def _threads(self) -> int:
        return max(1, self.client.scheduler_info(n_workers=0).get("total_threads", 0))

    def _submit(
        self, job: Job[In, Out], inputs: list[In], allowance: Allowance
    ) -> Future[Chunk[Out]]:
        remote = replace(allowance, progress=None)
        future: Future[Chunk[Out]] = self._executor.submit(_chunk, job, inputs, remote)
        return future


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


def _residue(board: Board, by_length: bool, modulus: int, allowance: Allowance) -> Counts:
    # Two planes would not fit. Handed back, the task can go to a worker that has joined since.
    if not _plane.acquire(timeout=_PATIENCE_SECONDS):
        raise Reschedule
    try:
        return Counts(*board._solutions.count(by_length, modulus, _on_this_worker(allowance)))
    finally:
        _plane.release()
