import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracles
from affectcore import curl
from oracles import relative_error


@pytest.mark.parametrize("activation", sorted(oracles.ACTIVATIONS))
@pytest.mark.parametrize(("rows", "width", "units"), [(301, 7, 5), (1100, 23, 71)])
def test_layer_minimises_eq19(activation, rows, width, units):
    if activation == "identity":
        units = min(units, width)
    x = np.random.default_rng(0).standard_normal((rows, width))
    layer = curl.fit_dense_layer(x, units, activation=activation, regularization=0.1)
    g = oracles.ACTIVATIONS[activation][0]
    assert relative_error(layer.weights, oracles.eq19(x, layer, 0.1)) < 2e-3
    assert relative_error(layer.transform(x), g(x @ layer.weights.T)) < 1e-5
    rebuilt = g(x @ layer.encoder.T + layer.bias) @ layer.weights
    assert relative_error(layer.reconstruct(x), rebuilt) < 1e-5


@given(st.integers(1, 1300), st.integers(1, 700), st.integers(1, 200), st.integers(1, 3))
def test_sums_at_any_size(rows, width, units, threads):
    x = np.random.default_rng(0).integers(-3, 4, (rows, width))
    sums = curl.accumulate_dense(x, units, threads=threads)
    v = x @ sums.encoder.T.astype(float) + sums.bias
    h, fires = np.maximum(v, 0), (v > 0) * 1.0
    np.testing.assert_allclose(np.tril(sums.gram), np.tril(h.T @ h), rtol=1e-4, atol=1e-3)
    np.testing.assert_allclose(sums.cross, x.T @ h, rtol=1e-4, atol=1e-2)
    borderline = (np.abs(v) < 1e-5).sum()
    np.testing.assert_allclose(np.tril(sums.slope_gram), np.tril(fires.T @ fires), atol=borderline)


def test_shards_batches_and_threads_give_one_layer():
    x = np.random.default_rng(1).standard_normal((9000, 30))
    whole = curl.fit_dense_layer(x, 60, threads=1).weights
    streamed = curl.fit_dense_layer(iter(np.array_split(x, 7)), 60, threads=3).weights
    shards = [pickle.loads(pickle.dumps(curl.accumulate_dense(p, 60))) for p in np.split(x, [777])]
    assert relative_error(streamed, whole) < 1e-6
    assert relative_error(sum(shards).solve().weights, whole) < 1e-4


def test_dead_units_and_too_few_rows():
    x = 3 + np.random.default_rng(2).random((20, 6))
    layer = curl.fit_dense_layer(x, 200, regularization=0)
    dead = ~(x @ layer.encoder.T + layer.bias > 0).any(0)
    assert dead.any() and not layer.weights[dead].any()
    assert relative_error(layer.reconstruct(x), x) < 1e-2


def test_sums_do_not_drift_over_millions_of_rows():
    block = np.random.default_rng(3).random((4096, 3), np.float32)
    once, often = curl.accumulate_dense(block, 4), curl.accumulate_dense([block] * 600, 4)
    np.testing.assert_allclose(np.tril(often.gram), 600 * np.tril(once.gram), rtol=1e-9)


@pytest.mark.parametrize(
    ("x", "message"),
    [(np.zeros((0, 3)), "empty"), (np.zeros(3), "2 dimensions"), ([[1, np.inf]], "infinity")],
)
def test_bad_input(x, message):
    with pytest.raises(ValueError, match=message):
        curl.fit_dense_layer(x, 4)


def test_transform_names_the_width_that_it_needs():
    layer = curl.fit_dense_layer(np.eye(5), 4)
    with pytest.raises(ValueError, match=r"shape \(n, 5\), not \(2, 6\)"):
        layer.transform(np.ones((2, 6)))
