from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracles
from affectcore.network import Layer, Network
from affectcore.tracking.networks import shipped


@given(
    st.integers(1, 15), st.integers(1, 20), st.integers(1, 80), st.integers(1, 5), st.integers(1, 3)
)
def test_convolution(side, channels, filters, size, stride):
    random = np.random.default_rng(0)
    images = random.standard_normal((2, channels, side, side + 3))
    weights = random.standard_normal((filters, channels, size, size)) / size
    bias, leak = random.standard_normal((2, filters))
    padding = size // 2, (size - 1) // 2
    layer = Layer("convolve", size, stride, padding, weights.transpose(2, 3, 1, 0), bias, leak)
    result = Network((side, side + 3, channels), (layer,))(images.transpose(0, 2, 3, 1))
    v = oracles.correlate(images, weights)[..., ::stride, ::stride].transpose(0, 2, 3, 1) + bias
    np.testing.assert_allclose(result, np.where(v > 0, v, leak * v).reshape(2, -1), atol=1e-4)


def test_mean_pooling():
    images = np.random.default_rng(0).random((3, 8, 12, 5))
    expected = images.reshape(3, 2, 4, 3, 4, 5).mean((2, 4)).reshape(3, -1)
    pool = Network((8, 12, 5), (Layer("mean_pool", 4, 4),))
    np.testing.assert_allclose(pool(images), expected, atol=1e-6)


def test_tracker_networks_give_what_litert_gives():
    stored, networks = np.load(Path(__file__).parents[1] / "data/litert_outputs.npz"), shipped()
    bgr = stored["rgb"][None, ..., ::-1]
    np.testing.assert_allclose(networks.mesh(bgr)[0], stored["mesh"], atol=2e-3)
    np.testing.assert_allclose(networks.far.network(bgr / 127.5 - 1)[0], stored["far"], atol=2e-3)
    near = networks.near.network(bgr[:, 32:160, 32:160] / 127.5 - 1)[0]
    np.testing.assert_allclose(near, stored["near"], atol=2e-3)


@pytest.mark.parametrize(
    "layer",
    [
        Layer("convolve", 3, weights=np.ones((3, 3, 2, 4))),
        Layer("convolve", 3),
        Layer("max_pool", 9),
        Layer("max_pool", 2, source=5),
        Layer("max_pool", 2, residual=0),
        Layer("max_pool", 2, stride=0),
    ],
)
def test_layers_that_do_not_fit_are_refused(layer):
    with pytest.raises(ValueError, match="invalid network"):
        Network((8, 8, 1), (layer,))(np.ones((1, 8, 8)))
