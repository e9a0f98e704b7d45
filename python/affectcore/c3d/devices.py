"""The operations of a convolutional stage, on the CPU. `affectcore._cuda` has the same on a GPU.

Volumes are (N, D, H, W, channels), and weights (channels in, kd, kh, kw, channels out).
"""

from __future__ import annotations

import importlib
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .. import _core, _threads
from .._checks import Array, one_of

_MOST_TAPS = 7


def cuda_status() -> str | None:
    """Why no GPU can be used, or None if one can."""
    try:
        usable = importlib.import_module("affectcore._cuda").usable()
    except ImportError:
        return "not built (install with AFFECTCORE_CUDA=ON and nvcc)"
    return None if usable else "built, but there is no GPU of compute capability 8.0 or more"


def choose(device: str, threads: int | None) -> Any:
    """The operations on "cpu" or "cuda"."""
    if one_of(device, "device", ("cpu", "cuda")) == "cpu":
        return Cpu(_threads.resolve(threads))
    if status := cuda_status():
        raise ValueError(f"device='cuda' cannot be used: CUDA is {status}")
    return importlib.import_module("affectcore._cuda")


def _pieces(taps: Sequence[int], before: Sequence[int]) -> Iterator[tuple[Any, Any, Any]]:
    """Filters too wide for one tile are cut up: each piece's place, and its two axes."""
    for top, left in itertools.product(*(range(0, n, _MOST_TAPS) for n in taps[1:])):
        high, wide = min(_MOST_TAPS, taps[1] - top), min(_MOST_TAPS, taps[2] - left)
        place = np.s_[:, :, top : top + high, left : left + wide]
        yield place, (high, before[1] - top), (wide, before[2] - left)


def _corners(x: Array, cell: Sequence[int]) -> list[Array]:
    """For each place in a cell, the view of `x` at that place in all whole cells."""
    ends = [n // size * size for n, size in zip(x.shape[1:], cell, strict=False)]
    return [x[(slice(None), *map(slice, start, ends, cell))] for start in np.ndindex(*cell)]


class Cpu:
    """The compiled kernels, and NumPy."""

    def __init__(self, threads: int) -> None:
        self.threads = threads

    def put(self, array: Array) -> Array:
        """Move an array to the device."""
        return array

    get = put

    def convolve(self, x: Array, weights: Array, bias: Array) -> Array:
        """Correlate, with padding that keeps the size."""
        return self._correlate(x, weights, bias, [(n - 1) // 2 for n in weights.shape[1:4]])

    def input_gradient(self, gradient: Array, weights: Array) -> Array:
        """The gradient of the input, from that of the output."""
        inputs, *taps, outputs = weights.shape
        turned, _ = _core.transpose(weights.reshape(inputs, -1, outputs), self.threads)
        turned, _ = _core.transpose(turned.reshape(1, inputs, -1), self.threads)
        flipped = turned.reshape(outputs, *taps, inputs)[:, ::-1, ::-1, ::-1]
        return self._correlate(gradient, flipped, np.zeros(inputs, "f4"), [n // 2 for n in taps])

    def weight_gradients(
        self, x: Array, gradient: Array, taps: Sequence[int]
    ) -> tuple[Array, Array]:
        """The gradients of the weights and of the bias."""
        before = [(n - 1) // 2 for n in taps]
        parts = [
            (
                place,
                _core.conv3d_weight_gradient(
                    x, gradient, taps[0], before[0], down, across, self.threads
                ),
            )
            for place, down, across in _pieces(taps, before)
        ]
        weights = parts[0][1]
        if len(parts) > 1:
            weights = np.empty((x.shape[-1], *taps, gradient.shape[-1]), "f4")
            for place, part in parts:
                weights[place] = part
        rows = gradient.reshape(-1, gradient.shape[-2] * gradient.shape[-1]).sum(0)
        return weights, rows.reshape(gradient.shape[-2:]).sum(0)

    def pool(self, x: Array, cell: Sequence[int]) -> Array:
        """ReLU, and the maximum over each cell."""
        first, *others = _corners(x, cell)
        pooled = np.maximum(first, 0)
        for corner in others:
            np.maximum(pooled, corner, out=pooled)
        return pooled

    def unpool(self, x: Array, cell: Sequence[int], gradient: Array) -> Array:
        """Each cell's gradient goes to its first maximum, if that is above zero."""
        pooled, result = self.pool(x, cell), np.zeros_like(x)
        waiting = gradient * (pooled > 0)
        for corner, target in zip(_corners(x, cell), _corners(result, cell), strict=True):
            target[...] = share = waiting * (corner == pooled)
            waiting -= share
        return result

    def _correlate(self, x: Array, weights: Array, bias: Array, before: Sequence[int]) -> Array:
        parts = (
            _core.conv3d(
                x, weights[place], bias * (index == 0), before[0], down, across, self.threads
            )
            for index, (place, down, across) in enumerate(_pieces(weights.shape[1:4], before))
        )
        return sum(parts, next(parts))
