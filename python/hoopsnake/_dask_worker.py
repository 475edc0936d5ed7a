"""What a task finds out about the Dask worker that it runs on."""

import logging
from dataclasses import replace

from distributed import Reschedule, Worker, get_worker

from . import _native
from ._errors import Error
from ._limits import Allowance

# Dask ends a worker at 95% of its memory limit.
_USABLE_SHARE = 0.9


def check_release(release: str) -> None:
    """What is kept names the client's release, so no other may do the work."""
    if release != _native.VERSION:
        raise Error(f"a worker has hoopsnake {_native.VERSION}, but the client has {release}")


def on_this_worker(allowance: Allowance) -> Allowance:
    """The allowance within the worker's memory and threads, and only while the task is wanted."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def stop_if_cancelled(_: float | None) -> None:
        if task.state == "cancelled":
            raise Reschedule

    return replace(_within(worker, allowance), progress=stop_if_cancelled)


def threads_and_memory(allowance: Allowance, dask_worker: Worker) -> tuple[int, int]:
    """What a count may use there."""
    return _native.threads_and_memory(_within(dask_worker, allowance))


def is_busy(dask_worker: Worker) -> bool:
    return dask_worker.state.executing_count > 0


def _within(worker: Worker, allowance: Allowance) -> Allowance:
    limit = worker.memory_manager.memory_limit
    room = limit and max(1, int(limit * _USABLE_SHARE) - worker.monitor.get_process_memory())
    threads = allowance.threads or worker.state.nthreads
    return replace(allowance, worker_memory=room or None, threads=threads)


def hush() -> None:
    """Stops this worker's log, just before it is closed."""
    logging.getLogger("distributed.worker").setLevel(logging.CRITICAL)
