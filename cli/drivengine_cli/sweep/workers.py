"""Where the runs are done. Each way yields the outcomes as they come, in any order."""

import logging
import multiprocessing
import os
import sys
import time
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor, as_completed
from typing import Any

from drivengine_cli.sweep.trials import Outcome, Study, Trial, run_trial
from drivengine_cli.terminal import UsageError
from drivengine_kernels.processes import serve_the_parent

_MOST_JOBS_ON_WINDOWS = 61  # a larger pool is refused there
_LOOK_INTERVAL = 0.2  # s between looks at a cluster that has nothing to show
_RESUME = "The finished runs are kept, and the same command carries on from them."


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def on_this_machine(study: Study, trials: Sequence[Trial], jobs: int) -> Generator[Outcome]:
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    if (jobs := min(jobs, len(trials))) <= 1:
        yield from (run_trial(study, it) for it in trials)
        return
    # A forked process has the kernels and the baked map already, but only Linux forks safely.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, context, serve_the_parent) as pool:
        try:
            for future in as_completed([pool.submit(run_trial, study, it) for it in trials]):
                yield future.result()
        except BrokenExecutor:
            raise UsageError(
                "a worker process was ended, perhaps for want of memory: try fewer --jobs"
            ) from None
        finally:  # or an interrupt would wait for the runs
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()


def connect(address: str, patience: float) -> Any:
    """A Dask client, of a scheduler that has a worker."""
    import distributed

    for name in "distributed", "distributed.client":  # their failures are told below
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=patience, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=patience)
    except TimeoutError:
        client.close()
        raise UsageError(f"the scheduler at {address} has no worker after {patience:g} s") from None
    return client


def on_a_cluster(
    study: Study, trials: Sequence[Trial], client: Any, patience: float
) -> Generator[Outcome]:
    """It gives up once the cluster has had no worker for `patience` seconds."""
    import distributed

    scheduler = f"the scheduler at {client.scheduler.address}"
    try:
        shared = client.submit(_as_it_is, study, pure=False)  # so that the map is sent once
        futures = [
            client.submit(run_trial, shared, it, pure=False, priority=-rank)
            for rank, it in enumerate(trials)
        ]
        # With results, because to fetch one from a worker that has died would wait for ever.
        coming = distributed.as_completed(futures, loop=client.loop, with_results=True)
        while not coming.is_empty():
            if coming.has_ready():
                _, outcome = next(coming)
                if isinstance(outcome, CancelledError):
                    raise outcome
                yield outcome
            else:
                client.wait_for_workers(1, timeout=patience)
                time.sleep(_LOOK_INTERVAL)
    except UsageError:
        raise
    except distributed.exceptions.WorkerStartTimeoutError:
        raise UsageError(f"{scheduler} has had no worker for {patience:g} s. {_RESUME}") from None
    except (CancelledError, OSError):
        raise UsageError(f"the connection to {scheduler} was lost. {_RESUME}") from None
    except Exception as error:  # whatever a worker or the scheduler may raise
        raise UsageError(
            f"the cluster failed: {type(error).__name__}: {error}\n"
            "Its scheduler and workers need this version of DrivEngine, with the extra `cluster`."
        ) from None


def _as_it_is(study: Study) -> Study:
    return study
