"""Races against peers in one run. See docs/benchmarks.md."""

import os
import time
import timeit
from pathlib import Path

import pytest

RESULTS = []


def schedule(call):
    """Warm up. Returns the number of rounds, and what to do before each.

    A pause lets the last round's BLAS threads stop spinning. Short calls would cool down in it.
    """
    once = timeit.timeit(call, number=1)
    once = once if once > 3 else timeit.timeit(call, number=1)
    pause = 0.15 if once > 0.02 else 0
    return int(
        min(max(1.5 / (once + pause), 3 if once < 3 else 1), 2000)
    ), lambda: time.sleep(pause) if pause else None


def best_time(call):
    rounds, before = schedule(call)
    return min(timeit.repeat(call, before, number=1, repeat=rounds))


@pytest.fixture
def race(benchmark, request):
    """race(ours, peer=call, ...) times each. `flops` is the least arithmetic that the job needs."""

    def race(ours, *, flops=None, **peers):
        theirs = {name: best_time(call) if callable(call) else call for name, call in peers.items()}
        time.sleep(0.2)
        rounds, before = schedule(ours)
        benchmark.pedantic(ours, setup=before, rounds=rounds)
        own = benchmark.stats["min"]
        benchmark.extra_info.update({name: seconds / own for name, seconds in theirs.items()})
        rate = f"; {flops / own / 1e9:.0f} GFLOP/s" if flops else ""
        ratios = ", ".join(
            f"{own / t if name == 'floor' else t / own:.2f}× {name} ({t * 1e3:.4g} ms)"
            for name, t in theirs.items()
        )
        RESULTS.append(f"{request.node.name[5:]}: {own * 1e3:.4g} ms{rate}; {ratios}")

    return race


@pytest.fixture
def report():
    return RESULTS.append


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("AFFECTCORE_DATA", Path(__file__).parents[2] / "shared" / "data"))
    return folder if folder.is_dir() else pytest.skip(f"no face data in {folder}")


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("ratios")
    for line in RESULTS:
        terminalreporter.line(line)
