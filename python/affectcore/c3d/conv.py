"""3-D convolution and its gradients, with PyTorch's shapes and meaning, and padding="same".

Results are float32. Their channels lie last in memory, which is also the fastest layout to pass in.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .. import _core, _threads
from .._checks import Array, finite, integer, numeric
from . import devices


def _moved_last(values: ArrayLike, name: str, axis: int, threads: int | None) -> Array:
    """The five-dimensional array in C order, once `axis` is moved to the end."""
    array = numeric(values, name, (5,))
    moved = np.moveaxis(array, axis, -1)
    if array.flags.c_contiguous and not moved.flags.c_contiguous:
        flat = array.reshape(len(array) if axis else 1, array.shape[axis], -1)
        with np.errstate(over="ignore"):
            turned, is_finite = _core.transpose(flat, _threads.resolve(threads))
        if is_finite:
            return turned.reshape(moved.shape)
    return finite(moved, name)


def conv3d(
    x: ArrayLike,
    weight: ArrayLike,
    bias: ArrayLike | None = None,
    *,
    device: str = "cpu",
    threads: int | None = None,
) -> Array:
    """Correlate `x` (N, C, D, H, W) with `weight` (K, C, kd, kh, kw), giving (N, K, D, H, W)."""
    ops = devices.choose(device, threads)
    volume, weights = _moved_last(x, "x", 1, threads), _moved_last(weight, "weight", 0, threads)
    offsets = np.zeros(weights.shape[-1], "f4") if bias is None else finite(bias, "bias", (1,))
    if (volume.shape[-1], len(offsets)) != (len(weights), weights.shape[-1]):
        raise ValueError(
            f"x {np.shape(x)} and {len(offsets)} biases need a weight of shape "
            f"({len(offsets)}, {volume.shape[-1]}, kd, kh, kw), not {np.shape(weight)}"
        )
    return np.moveaxis(ops.get(ops.convolve(*map(ops.put, (volume, weights, offsets)))), -1, 1)


def conv3d_input_gradient(
    gradient: ArrayLike, weight: ArrayLike, *, device: str = "cpu", threads: int | None = None
) -> Array:
    """The gradient of `conv3d`'s `x`, from that of its result."""
    ops = devices.choose(device, threads)
    slope = _moved_last(gradient, "gradient", 1, threads)
    weights = _moved_last(weight, "weight", 0, threads)
    if slope.shape[-1] != weights.shape[-1]:
        raise ValueError(f"gradient must have {weights.shape[-1]} channels, not {slope.shape[-1]}")
    return np.moveaxis(ops.get(ops.input_gradient(ops.put(slope), ops.put(weights))), -1, 1)


def conv3d_weight_gradient(
    gradient: ArrayLike,
    x: ArrayLike,
    kernel_size: Sequence[int],
    *,
    device: str = "cpu",
    threads: int | None = None,
) -> tuple[Array, Array]:
    """The gradients of `conv3d`'s weight, of `kernel_size` (kd, kh, kw), and of its bias."""
    ops = devices.choose(device, threads)
    slope, volume = _moved_last(gradient, "gradient", 1, threads), _moved_last(x, "x", 1, threads)
    taps = [integer(n, "kernel_size", 1, 1024) for n in kernel_size]
    if slope.shape[:-1] != volume.shape[:-1] or len(taps) != 3:
        raise ValueError(
            "gradient and x may differ only in channels, and kernel_size has 3 numbers"
        )
    weights, bias = map(ops.get, ops.weight_gradients(ops.put(volume), ops.put(slope), taps))
    return np.moveaxis(weights, -1, 0), bias
