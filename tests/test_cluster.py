"""A real Dask scheduler with two worker processes, on loopback."""

import contextlib
import os
import signal
import tempfile

import pandas as pd
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose

from affectcore import analyze, train
from affectcore.training import workers
from clips import SAMPLE


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


class Unlucky:
    """Kills a worker when the third task's result is in."""

    def __init__(self, client):
        self.client, self.count = client, 0
        self.victim = min(client.run(os.getpid).values())

    def submit(self, *task):
        future, self.count = self.client.submit(*task), self.count + 1
        if self.count == 3:
            future.add_done_callback(lambda _: os.kill(self.victim, signal.SIGKILL))
        return future

    def has_struck(self):
        return self.victim not in self.client.run(os.getpid, on_error="ignore").values()


def test_the_command_gives_the_local_rows(client, run):
    remote = run("analyze", SAMPLE, "--end", 0.5, "--scheduler", client.scheduler.address)
    assert remote[:2] == run("analyze", SAMPLE, "--end", 0.5)[:2]


def test_analysis_survives_a_killed_worker(client, tmp_path):
    for n in range(12):
        (tmp_path / f"{n}.mp4").symlink_to(SAMPLE)
    rows = analyze(tmp_path, executor=(executor := Unlucky(client)))
    pd.testing.assert_frame_equal(rows, analyze(tmp_path), atol=1e-4)
    assert executor.has_struck()


def test_training_survives_a_killed_worker(client, javanese, tmp_path):
    client.wait_for_workers(2)
    table = javanese.assign(file=javanese["path"])[::7]
    remote = train(table, executor=(executor := Unlucky(client)), cache=tmp_path).expressions.head
    assert_allclose(remote.weights, train(table).expressions.head.weights, atol=1e-4)
    assert executor.has_struck()


def test_workers_remove_their_own_pictures_of_faces(client, tmp_path, monkeypatch):
    # This process removes nothing, as if the folder were on another machine.
    elsewhere = contextlib.nullcontext(tmp_path / "job")
    monkeypatch.setattr(tempfile, "TemporaryDirectory", lambda **place: elsewhere)
    with workers.start(False, 1, client) as pool:
        client.submit(os.makedirs, pool.cache / "faces").result()
    assert not list(tmp_path.iterdir())
