"""A real scheduler and real worker processes, on loopback."""

import itertools
import json
import subprocess
import sys
import time
from contextlib import ExitStack

import numpy as np
import pytest
from distributed import Client

import raftmap
from raftmap.inference.mosaic.journal import Journal
from tests.scenes import ROOT, clouded, draw, read_band, run_python, write_raster

KILLED = """
import itertools, os, sys
import raftmap
from raftmap.inference.mosaic.journal import Journal
add, calls = Journal.add, itertools.count(1)
Journal.add = lambda *a: os._exit(9) if next(calls) == 14 else add(*a)
raftmap.predict(*sys.argv[1:4], tile=40, scheduler=sys.argv[4])
"""


class Machines:
    def __init__(self, folder, stack):
        self.stack, self.workers = stack, []
        self._start("scheduler", "--port", 0, "--scheduler-file", folder / "address.json")
        for _ in range(600):
            if (folder / "address.json").exists() and (text := (folder / "address.json").read_text()).endswith("}"):
                break
            time.sleep(0.1)
        self.address = json.loads(text)["address"]
        self.client = stack.enter_context(Client(self.address, set_as_default=False))

    def ensure_two_workers(self):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < 2:
            self.workers.append(self._start("worker", self.address, "--nthreads", 1, "--no-nanny"))
        self.client.wait_for_workers(2, timeout=60)

    def _start(self, *arguments):
        local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        command = [sys.executable, "-m", "dask", *map(str, arguments), *local]
        process = self.stack.enter_context(subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL))
        self.stack.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    with ExitStack() as stack:
        yield Machines(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def cluster(machines):
    machines.ensure_two_workers()
    return machines


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    pixels = draw(8, 1190, 350)[0]
    pixels[500:700] = 0
    return write_raster(tmp_path_factory.mktemp("scene") / "scene.tif", pixels, nodata=0)


@pytest.fixture(scope="module")
def expected(model, scene):
    return read_band(raftmap.predict(model, scene, scene.with_name("local.tif"), tile=40).output).tobytes()


def test_the_map_is_the_local_one_though_a_worker_is_killed(cluster, model, scene, expected, tmp_path, monkeypatch):
    add, calls, held = Journal.add, itertools.count(1), []

    def violent(*arguments):
        held.append(cluster.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)))
        if next(calls) == 4:
            cluster.workers[0].kill()
            cluster.workers[0].wait()
        add(*arguments)

    monkeypatch.setattr(Journal, "add", violent)
    raftmap.predict(model, scene, tmp_path / "map.tif", tile=40, scheduler=cluster.address)
    assert read_band(tmp_path / "map.tif").tobytes() == expected
    assert len(held) > 20
    assert 2 < max(held) <= 6


def test_a_killed_client_continues(cluster, model, scene, expected, tmp_path):
    assert run_python("-c", KILLED, model, scene, tmp_path / "map.tif", cluster.address).returncode == 9
    assert raftmap.predict(model, scene, tmp_path / "map.tif", tile=40, scheduler=cluster.address).reused_blocks == 13
    assert read_band(tmp_path / "map.tif").tobytes() == expected


def test_a_worker_that_is_unfit_is_named_before_any_work(cluster, mlc, scene, tmp_path, cli, monkeypatch):
    def predict():
        return cli("predict", mlc, scene, "-o", tmp_path / "map.tif", "--scheduler", cluster.address).error

    def claim(version):
        import raftmap

        raftmap.__version__ = version

    address, version = next(iter(cluster.client.nthreads())), raftmap.__version__
    cluster.client.run(claim, "0.0.1", workers=[address])
    assert f"Worker {address} has raftmap 0.0.1" in predict()
    cluster.client.run(claim, version)

    other = write_raster(tmp_path / "other.tif", draw(9, 1190, 350)[0], nodata=0)
    for seen, cause in ((tmp_path / "unmounted.tif", "cannot be opened"), (other, "differs from the client's")):
        monkeypatch.setattr("raftmap.inference.mosaic.worker._located", lambda _, seen=seen: seen)
        assert cause in (error := predict())
        assert "same paths" in error
    assert not list(tmp_path.glob("map*"))


def test_workers_started_here_give_the_local_map(model, scene, expected, tmp_path):
    process = run_python(
        "-m", "raftmap", "predict", model, scene, "-o", tmp_path / "map.tif", "--tile", 40, "--workers", 2
    )
    assert process.stderr.splitlines()[0] == "Using 2 worker(s)"
    assert "Traceback" not in process.stderr
    assert read_band(tmp_path / "map.tif").tobytes() == expected


def test_workers_hide_the_same_cloud_and_mask_and_the_client_checks_the_model(mlc, cluster, tmp_path, cli):
    pixels = draw(9, 500, 400)[0]
    scene = write_raster(tmp_path / "a.tif", clouded(pixels, 300, 200, 120)[0])
    mask = write_raster(tmp_path / "mask.tif", np.uint8(np.arange(500) < 40)[:, None, None].repeat(400, axis=1))
    local = raftmap.predict(mlc, scene, tmp_path / "local.tif", mask=mask)
    shared = raftmap.predict(mlc, scene, tmp_path / "shared.tif", mask=mask, tile=50, scheduler=cluster.address)
    assert (read_band(shared.output) == read_band(local.output)).all()
    assert (shared.unobserved.masked_pixels, shared.unobserved.cloud_pixels > 45_000) == (40 * 400, True)
    pale = write_raster(tmp_path / "b.tif", pixels // 2 + np.uint8([120, 100, 70]))
    assert "--force" in cli("predict", mlc, pale, "-o", tmp_path / "c.tif", "--scheduler", cluster.address).error
