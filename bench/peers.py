"""The fastest things that a user could write instead."""

import cv2
import numpy as np
import torch
from scipy.linalg import cho_factor, cho_solve
from torch.nn import functional

ACTIVATIONS = {
    "relu": lambda v: (v.relu(), v > 0),
    "tanh": lambda v: (h := v.tanh(), 1 - h * h),
}


def conv_sums(images, layer):
    """HᴴH, GᴴG and HᴴX at each frequency: conv2d, rfft2, and batched products chunk by chunk."""
    (filters, channels, size, _), (height, width) = layer.encoder.shape, images.shape[-2:]
    weights, bias = torch.tensor(layer.encoder).flip(2, 3), torch.tensor(layer.bias)
    step = int(np.clip(2**22 // (filters * height * width), 8, 64))
    shape = height * (width // 2 + 1), filters
    both = torch.zeros((*shape, filters + channels), dtype=torch.complex64)
    slopes = torch.zeros((*shape, filters), dtype=torch.complex64)
    for start in range(0, len(images), step):
        x = torch.from_numpy(images[start : start + step]).float().view(-1, channels, height, width)
        v = functional.conv2d(functional.pad(x, [size // 2] * 4, "circular"), weights, bias)
        h, g = ACTIVATIONS[layer.activation](v)
        hx, g = (
            torch.fft.rfft2(maps).view(-1, shape[0]).T.contiguous().view(shape[0], len(x), -1)
            for maps in (torch.cat([h, x], 1), g.float())
        )
        both.baddbmm_(hx[..., :filters].mH, hx)
        slopes.baddbmm_(g.mH, g)
    grid = height, width // 2 + 1, filters, -1
    both, slopes = both.view(grid), slopes.view(grid)
    return both[..., :filters], slopes, both[..., filters:]


def encoder_spectrum(layer, shape):
    """As (H, W // 2 + 1, K, C)."""
    size = layer.encoder.shape[-1]
    padded = functional.pad(torch.tensor(layer.encoder), [0, shape[1] - size, 0, shape[0] - size])
    return torch.fft.rfft2(padded.roll([-(size // 2)] * 2, (2, 3))).permute(2, 3, 0, 1)


def inverse_at(spectra, shape, lags):
    """The inverse transform of (H, W // 2 + 1, ...) at a few lags, as (..., lags, lags)."""
    down, across = (
        torch.exp(2j * torch.pi / n * torch.outer(lags, torch.arange(count)).double())
        for n, count in zip(shape, spectra.shape, strict=False)
    )
    across[:, 1 : (shape[1] + 1) // 2] *= 2
    rows = torch.tensordot(down, spectra.to(torch.complex128), 1)
    return torch.einsum("pv...,qv->...pq", rows, across).real / (shape[0] * shape[1])


def conv_exact(images, layer, regularization=1e-3):
    (filters, channels, size, _), shape = layer.encoder.shape, images.shape[-2:]
    lags, taps = torch.arange(1 - size, size), torch.arange(size)
    hidden, slopes, cross = conv_sums(images, layer)
    hidden, slopes = inverse_at(hidden, shape, lags), inverse_at(slopes, shape, lags)
    right, lag = inverse_at(cross, shape, taps - size // 2), taps[:, None] - taps + size - 1
    decoder = []
    for c in range(channels):
        a = torch.tensor(layer.encoder[:, c : c + 1]).double()
        overlap = functional.conv2d(a, a, padding=size - 1).transpose(0, 1)
        total = (hidden + regularization * slopes * overlap)[
            ..., lag[:, None, :, None], lag[:, None]
        ]
        system = total.permute(0, 2, 3, 1, 4, 5).reshape(filters * size**2, -1)
        decoder.append(
            torch.cholesky_solve(right[:, c].reshape(-1, 1), torch.linalg.cholesky(system))
        )
    return torch.stack(decoder).view(channels, filters, size, size).transpose(0, 1).numpy()


def spectral_systems(images, layer, regularization=1e-3):
    """Eq 15, with rows first: A (K, C × frequencies, K) and B (K, C × frequencies)."""
    hidden, slopes, cross = conv_sums(images, layer)
    a = encoder_spectrum(layer, images.shape[-2:]).permute(3, 0, 1, 2)
    system = hidden + regularization * slopes * a.conj()[..., None] * a[..., None, :]
    rows = system.flatten(0, 2).transpose(0, 1), cross.permute(2, 3, 0, 1).flatten(1)
    return [np.ascontiguousarray(part.numpy(), np.complex128) for part in rows]


def sweeps(system, right, count=100):
    """Eq 16 in NumPy, over all frequencies at once, with the norms that its stopping rule needs."""
    w = np.zeros(right.shape[::-1], complex)
    inverse = 1 / np.einsum("kfk->kf", system).real
    for _ in range(count):
        for k, row in enumerate(system):
            change = (right[k] - np.matmul(row[:, None], w[..., None])[:, 0, 0]) * inverse[k]
            w[:, k] = updated = w[:, k] + change
            np.vdot(change, change), np.vdot(updated, updated)
    return w


def conv_gauss_seidel(images, layer):
    (filters, channels, size, _), shape = layer.encoder.shape, images.shape[-2:]
    w = torch.from_numpy(sweeps(*spectral_systems(images, layer))).view(
        channels, shape[0], -1, filters
    )
    return inverse_at(w.permute(1, 2, 3, 0), shape, torch.arange(size) - size // 2).numpy()


def dense_fit(x, layer, regularization=1e-3):
    """NumPy sends h.T @ h to syrk."""
    a, units = layer.encoder, len(layer.bias)
    gram, slopes = np.zeros((2, units, units), np.float32)
    cross = np.zeros((units, x.shape[1]), np.float32)
    for start in range(0, len(x), 10_000):
        rows = np.asarray(x[start : start + 10_000], np.float32)
        h = rows @ a.T
        h += layer.bias
        if layer.activation == "relu":
            g = (np.maximum(h, 0, out=h) > 0).astype(np.float32)
        else:
            g = 1 - np.square(np.tanh(h, out=h))
        gram += h.T @ h
        slopes += g.T @ g
        cross += h.T @ rows
    system = gram + regularization * (slopes * (a @ a.T)).astype(float)
    factor = cho_factor(system.T, overwrite_a=True, check_finite=False)
    return cho_solve(factor, cross, check_finite=False)


def warp_maps(source, target, triangles, shape):
    """Each pixel's triangle by fillConvexPoly, and then batched affine maps."""
    index = np.full(shape, len(triangles), np.int32)
    for number, corners in enumerate(np.rint(target[triangles] * 16).astype(np.int32)):
        cv2.fillConvexPoly(index, corners, number, shift=4)
    corners = np.dstack([target[triangles], np.ones(triangles.shape)])
    affine = np.vstack([np.linalg.solve(corners, source[triangles]), [[[0, 0], [0, 0], [-9, -9]]]])
    own, (y, x) = affine.astype(np.float32)[index], np.indices(shape, np.float32)[..., None]
    return own[..., 0, :] * x + own[..., 1, :] * y + own[..., 2, :]


def warp(image, source, target, triangles, shape):
    return cv2.remap(image, warp_maps(source, target, triangles, shape), None, cv2.INTER_LINEAR)


def information_step(kalman, xp):
    """Algorithm 1's step in the hidden dimension, for NumPy or JAX. Returns it and WᵀR⁻¹."""
    f, g, eye = kalman.transition, kalman.observation, np.eye(len(kalman.Q))
    units, readout = len(g.bias), g.readout[:, :-1]
    weighted = np.linalg.solve(kalman.R, readout)
    information, offset = readout.T @ weighted, g.readout[:, -1] @ weighted
    hidden, linear = f.readout[:, :units].copy(), f.readout[:, units:-1].copy()

    def step(belief, z):
        x, p = belief
        h = xp.tanh(f.weights @ x + f.bias)
        jacobian = (hidden * (1 - h * h)) @ f.weights + linear
        x, p = hidden @ h + linear @ x + f.readout[:, -1], jacobian @ p @ jacobian.T + kalman.Q
        h = xp.tanh(g.weights @ x + g.bias)
        slopes = xp.concatenate([(1 - h * h)[:, None] * g.weights, eye])
        pulled = slopes.T @ information
        p = xp.linalg.solve(eye + p @ (pulled @ slopes), p)
        x = x + p @ ((z - offset) @ slopes - pulled @ xp.concatenate([h, x]))
        return (x, p), (x, p)

    return step, weighted


def numpy_filter(kalman, y):
    step, weighted = information_step(kalman, np)
    belief, beliefs = (kalman.prior_mean, kalman.prior_cov), []
    for z in y @ weighted:
        beliefs.append(belief := step(belief, z)[0])
    return np.array([x for x, _ in beliefs])


def jax_filter(kalman):
    import jax

    jax.config.update("jax_enable_x64", True)
    step, weighted = information_step(kalman, jax.numpy)
    scan = jax.jit(
        lambda y: jax.lax.scan(step, (kalman.prior_mean, kalman.prior_cov), y @ weighted)
    )
    return lambda y: np.asarray(scan(y)[1][0])


def filterpy_filter(kalman, y):
    from filterpy.kalman import ExtendedKalmanFilter

    peer, means = ExtendedKalmanFilter(len(kalman.Q), len(kalman.R)), []
    peer.x, peer.P, peer.Q, peer.R = kalman.prior_mean, kalman.prior_cov, kalman.Q, kalman.R
    for row in y:
        peer.F, predicted = kalman.transition.jacobian(peer.x), kalman.transition(peer.x)
        peer.predict()
        peer.x = predicted
        peer.update(row, kalman.observation.jacobian, kalman.observation)
        means.append(peer.x)
    return np.array(means)


def paper_network(network, images, chunk):
    """oneDNN's blocked layout for the large maps, channels last for the pyramid, and then NumPy."""
    weights, pooled = torch.tensor(network.layers[0].weights).permute(3, 2, 0, 1).contiguous(), []
    with torch.inference_mode():
        for x in torch.from_numpy(images[:, None]).split(chunk):
            maps = functional.max_pool2d(functional.conv2d(x.to_mkldnn(), weights, padding=2), 3, 2)
            maps = maps.to_dense().contiguous(memory_format=torch.channels_last)
            bins = [functional.adaptive_max_pool2d(maps, n).permute(0, 2, 3, 1) for n in (4, 2)]
            bins.append(bins[1].amax((1, 2)))
            pooled.append(torch.cat([b.flatten(1) for b in bins], 1).relu_())
    features = torch.cat(pooled).numpy()
    for layer in network.dense:
        features = dense(layer, features)
    return features


def dense(layer, x):
    h = np.asarray(x, np.float32) @ layer.weights.T
    if layer.bias.any():
        h += layer.bias
    return np.maximum(h, 0, out=h) if layer.activation == "relu" else np.tanh(h, out=h)
