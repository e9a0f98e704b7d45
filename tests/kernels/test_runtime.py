"""SIMD levels, threads, forks and interrupts."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from affectcore import _core, curl

IMAGES = np.random.default_rng(0).standard_normal((200, 24, 24)).astype(np.float32)


def fit(seed):
    conv = curl.fit_conv_layer(IMAGES, 9, 3, seed=seed, threads=2)
    dense = curl.fit_dense_layer(IMAGES.reshape(200, -1), 90, seed=seed, threads=2)
    return np.append(conv.filters, dense.weights)


@pytest.mark.parametrize("level", [name for name in _core.SIMD_LEVELS if name != _core.SIMD_LEVEL])
def test_kernels_pass_at_the_other_simd_levels(level):
    command = [sys.executable, "-m", "pytest", "-q", Path(__file__).parent, "-k", "not runtime"]
    job = subprocess.run(command, env={**os.environ, "AFFECTCORE_SIMD": level}, capture_output=True)
    assert job.returncode == 0, job.stdout.decode()


def test_an_unknown_simd_level_is_named():
    command = [sys.executable, "-m", "affectcore", "info"]
    job = subprocess.run(command, env={**os.environ, "AFFECTCORE_SIMD": "x"}, capture_output=True)
    assert job.returncode == 1 and b"this CPU runs only" in job.stderr


def test_calls_may_overlap():
    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_allclose(
            list(pool.map(fit, range(8))), list(map(fit, range(8))), atol=1e-5
        )


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_can_fit():
    expected = fit(0)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        np.testing.assert_allclose(pool.apply_async(fit, [0]).get(120), expected, atol=1e-5)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: curl.fit_conv_layer(np.broadcast_to(IMAGES[0], (10**9, 24, 24))),
        lambda: curl.fit_conv_layer(IMAGES, solver="gauss-seidel", tol=0, max_iter=10**9),
        lambda: curl.fit_dense_layer(np.broadcast_to(IMAGES[0, 0], (10**11, 24))),
    ],
)
def test_ctrl_c_stops_a_long_fit(endless):
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
