"""Blocks labelled by the workers of a Dask cluster. They are sent paths and windows, and return compressed tiles."""

import logging
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from raftmap import __version__
from raftmap.backends.devices import core_count, nvidia_cards
from raftmap.errors import RaftmapError, first_line
from raftmap.inference.engines.base import Labelled, Setup
from raftmap.inference.mosaic import worker
from raftmap.inference.mosaic.blocks import MAX_READERS, BlockLabeller, Run
from raftmap.inference.mosaic.journal import Outcome
from raftmap.inference.mosaic.worker import ModelSpec, MosaicSpec
from raftmap.progress import log

MAX_WORKERS = 256
_POLL_S = 0.02
_CHECK_S = 10
_CONNECT_TIMEOUT_S = 15


class Cluster:
    """Workers that have all loaded one model. It stands in for the client's engine, which would go unused."""

    least_px = 0

    def __init__(self, client: Any, model: ModelSpec) -> None:
        self._client = client
        if not client.nthreads():
            log.info("Waiting for the cluster's first worker")
            client.wait_for_workers(1)
        self._check_versions()
        setups = self._on_workers(worker.open_model, model)
        if len(set(setups.values())) > 1:
            ways = " and ".join(sorted(set(map(str, setups.values()))))
            raise RaftmapError(f"The workers would run {ways}; name one --engine and --precision for all.")
        self.setup: Setup = next(iter(setups.values()))
        self._model = replace(model, setup=self.setup)
        log.info("Using %d worker(s)", len(setups))

    def label(self, pixels: np.ndarray, with_confidence: bool) -> Labelled:
        """Pixels are never sent."""
        raise RaftmapError("A cluster maps rasters, not plain pictures; leave --workers and --scheduler out.")

    def label_runs(self, labeller: BlockLabeller, runs: Sequence[Run]) -> Iterator[Outcome]:
        """Every block's outcome, as it comes. Dask gives a lost worker's runs to another."""
        from distributed import KilledWorker, as_completed

        mosaic = MosaicSpec.of(labeller)
        waiting, running = iter(runs), as_completed(loop=self._client.loop)
        try:
            self._on_workers(worker.open_mosaic, self._model, mosaic)
            while True:
                # Each run has one reader. Two keep a CPU busy, but a GPU wants one on every core.
                cores = self._client.nthreads().values() or [1]
                room = (
                    sum(min(n, MAX_READERS) + 1 if self.setup.device == "GPU" else 2 for n in cores) - running.count()
                )
                for run in islice(waiting, max(room, 0)):
                    running.add(
                        self._client.submit(worker.attempt, worker.label_run, self._model, mosaic, run, pure=False)
                    )
                if running.is_empty():
                    return
                self._wait(running)
                if isinstance(outcomes := next(running).result(), RaftmapError):
                    raise outcomes
                yield from outcomes
        except KilledWorker as error:
            raise RaftmapError(
                f"Workers keep dying on {labeller.source}; give each 1 GB of memory or more, and run again to continue."
            ) from error
        except (OSError, CancelledError) as error:
            raise RaftmapError(f"The cluster was lost ({first_line(error)}); run again to continue.") from error

    def _wait(self, running: Any) -> None:
        """Until a run is done. A queue may bring new workers at any time, so having none is no error."""
        checked = time.monotonic()
        while not running.has_ready():
            time.sleep(_POLL_S)
            if time.monotonic() - checked > _CHECK_S:
                if not self._client.nthreads():
                    log.warning("the cluster has no worker left; start one, or stop here and run again later")
                    self._client.wait_for_workers(1)
                checked = time.monotonic()

    def _check_versions(self) -> None:
        def version() -> str:  # A local function travels whole, so it also runs where raftmap is missing.
            try:
                import raftmap
            except ImportError:
                return "no raftmap"
            return f"raftmap {raftmap.__version__}"

        found = {f"Worker {address}": answer for address, answer in self._client.run(version).items()}
        for who, answer in (found | {"The scheduler": self._client.run_on_scheduler(version)}).items():
            if answer != f"raftmap {__version__}":
                raise RaftmapError(f"{who} has {answer}; install raftmap {__version__} on every machine.")

    def _on_workers(self, function: Any, *arguments: Any) -> dict[str, Any]:
        """Call a function once on each worker. As a task, it does not keep the worker from answering its scheduler."""
        from distributed import KilledWorker

        futures = {
            address: self._client.submit(
                worker.attempt, function, *arguments, workers=[address], allow_other_workers=True, pure=False
            )
            for address in self._client.nthreads()
        }
        try:
            results = {address: future.result() for address, future in futures.items()}
        except KilledWorker as error:
            raise RaftmapError("A worker died as it opened the model or the imagery; see its log.") from error
        for address, result in results.items():
            if isinstance(result, RaftmapError):
                raise RaftmapError(f"Worker {address}: {result} Workers need the same files at the same paths.")
        return results


@contextmanager
def open_cluster(model: ModelSpec, workers: int | None, scheduler: str | None) -> Iterator[Cluster]:
    """Connect to `scheduler`, or start `workers` on this machine, each on its own GPU where there are several."""
    if workers is not None and (scheduler or not 1 <= workers <= MAX_WORKERS):
        raise RaftmapError(f"Give either --workers from 1 to {MAX_WORKERS}, or --scheduler.")
    try:
        from distributed import Client, LocalCluster
    except ImportError:
        raise RaftmapError(
            'A cluster needs raftmap\'s cluster extra; run `pip install "dask[distributed]" cryptography`.'
        ) from None
    with ExitStack() as stack:
        address: Any = scheduler
        if workers:
            # With keys of its own, since anyone who reaches a scheduler can run code on its workers.
            address = LocalCluster(
                n_workers=workers, threads_per_worker=max(core_count() // workers, 1), host="127.0.0.1", security=True,
                dashboard_address=None, scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                memory_limit=None, silence_logs=logging.CRITICAL,
                env={"RAFTMAP_CARDS": ",".join(nvidia_cards())},
            )  # fmt: skip
            stack.enter_context(address)
        try:
            client = stack.enter_context(Client(address, timeout=_CONNECT_TIMEOUT_S, set_as_default=False))
        except (OSError, ValueError) as error:
            raise RaftmapError(
                f"No Dask scheduler answers at {scheduler} ({first_line(error)}); give the address that it printed."
            ) from error
        if workers:
            client.wait_for_workers(workers)  # One that has started may not yet be known to the scheduler.
        yield Cluster(client, model)
