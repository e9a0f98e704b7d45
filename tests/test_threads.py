"""The limits on the threads of other libraries."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.linalg import lapack
from threadpoolctl import threadpool_info

from affectcore import curl
from affectcore._base.threads import SharedLimit


@pytest.fixture
def library():
    """A library's setting, which starts at 8, and a limit on it."""
    setting = {"threads": 8}

    def apply(threads):
        before = dict(setting)
        setting["threads"] = threads
        return lambda: setting.update(before)

    return setting, SharedLimit(apply)


def test_the_innermost_limit_counts(library):
    setting, limit = library
    with limit(1):
        with limit(4):
            assert setting["threads"] == 4
        assert setting["threads"] == 1
    assert setting["threads"] == 8


def test_among_threads_the_smallest_counts(library):
    setting, limit = library

    def under(threads):
        with limit(threads):
            return setting["threads"]

    with limit(2), ThreadPoolExecutor(1) as pool:
        assert list(pool.map(under, [4, 1])) == [2, 1] and setting["threads"] == 2
    assert setting["threads"] == 8


@pytest.mark.parametrize("threads", [1, 2])
def test_the_exact_solver_gets_its_threads(monkeypatch, threads):
    def blas_threads():
        return [one["num_threads"] for one in threadpool_info() if one["user_api"] == "blas"]

    before, seen, factorise = blas_threads(), set(), lapack.dpotrf
    if not before:
        pytest.skip("this BLAS has no setting for its threads")

    def spy(*arguments, **options):
        seen.update(blas_threads())
        return factorise(*arguments, **options)

    monkeypatch.setattr(lapack, "dpotrf", spy)
    images = np.random.default_rng(0).standard_normal((20, 12, 12))
    curl.fit_conv_layer(images, 4, 3, solver="exact", threads=threads)
    assert max(seen) == threads and blas_threads() == before
