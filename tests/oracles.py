"""The papers' equations, written as literally as NumPy allows."""

import numpy as np

ACTIVATIONS = {
    "identity": (lambda v: v, np.ones_like),
    "relu": (lambda v: np.maximum(v, 0), lambda v: (v > 0) * 1.0),
    "tanh": (np.tanh, lambda v: 1 / np.cosh(v) ** 2),
    "sigmoid": (lambda v: 1 / (1 + np.exp(-v)), lambda v: 0.25 / np.cosh(v / 2) ** 2),
}


def relative_error(value, truth):
    return np.linalg.norm(value - truth) / np.linalg.norm(truth)


def taps(size):
    return [(i, j, i - size // 2, j - size // 2) for i, j in np.ndindex(size, size)]


def convolve(images, filters):
    """Circular, centred convolution of (N, C, H, W) with (K, C, k, k)."""
    return sum(
        np.einsum("kc,nchw->nkhw", filters[..., i, j], np.roll(images, (dy, dx), (2, 3)))
        for i, j, dy, dx in taps(filters.shape[-1])
    )


def correlate(images, filters):
    """Zero-padded correlation of (N, C, H, W) with (K, C, k, k)."""
    size, (height, width) = filters.shape[-1], images.shape[2:]
    padded = np.pad(images, [(0, 0), (0, 0), (size // 2, size), (size // 2, size)])
    return sum(
        np.einsum("kc,nchw->nkhw", filters[..., i, j], padded[..., i : i + height, j : j + width])
        for i, j, _, _ in taps(size)
    )


def encode(images, layer):
    """Eq 13: h and g′."""
    v = convolve(images, layer.encoder.astype(float)) + layer.bias[:, None, None]
    return [function(v) for function in ACTIVATIONS[layer.activation]]


def eq14(images, layer, regularization):
    """Least squares over the taps, with each image's whole Jacobian written out."""
    (filters, channels, size, _), shape = layer.encoder.shape, images.shape[2:]
    hidden, slopes = encode(images, layer)
    impulses = np.eye(np.prod(shape)).reshape(-1, 1, *shape)

    def columns(maps):
        shifted = [np.roll(maps, (dy, dx), (-2, -1)) for _, _, dy, dx in taps(size)]
        return np.moveaxis(np.stack(shifted, -1), -4, -2).reshape(-1, filters * size**2)

    decoder = []
    for c in range(channels):
        jacobian = slopes[:, None] * convolve(impulses, layer.encoder[:, c : c + 1].astype(float))
        design = np.vstack([columns(hidden), np.sqrt(regularization) * columns(jacobian)])
        target = np.zeros(len(design))
        target[: images[:, c].size] = images[:, c].ravel()
        decoder.append(np.linalg.lstsq(design, target, rcond=None)[0].reshape(filters, size, size))
    return np.stack(decoder, 1)


def centred_spectrum(filters, shape):
    size = filters.shape[-1]
    padded = np.zeros((*filters.shape[:2], *shape))
    padded[..., :size, :size] = filters
    return np.fft.fft2(np.roll(padded, (-(size // 2),) * 2, (2, 3)))


def eq15(images, layer, regularization):
    """A (C, H, W, K, K) and B (C, H, W, K)."""
    h, g, x = map(np.fft.fft2, (*encode(images, layer), images))
    a = centred_spectrum(layer.encoder, images.shape[2:])
    hidden, slopes = (np.einsum("nkuv,nluv->uvkl", z.conj(), z) for z in (h, g))
    system = hidden + regularization * slopes * np.einsum("kcuv,lcuv->cuvkl", a.conj(), a)
    return system, np.einsum("nkuv,ncuv->cuvk", h.conj(), x)


def eq16(system, right, tol, max_iter):
    """The spectrum (K, C, H, W), the number of sweeps, and whether they converged."""
    w = np.zeros_like(right)
    for sweep in range(1, max_iter + 1):
        previous = w.copy()
        for k in range(w.shape[-1]):
            w[..., k] += (right[..., k] - (system[..., k, :] * w).sum(-1)) / system[..., k, k]
        change, norm = (np.linalg.norm(z, axis=(1, 2)) for z in (w - previous, w))
        if (change / norm < tol).all():
            return np.moveaxis(w, -1, 0), sweep, True
    return np.moveaxis(w, -1, 0), max_iter, False


def eq19(x, layer, regularization):
    """Least squares over the weights, with each sample's Jacobian written out."""
    g, slope = ACTIVATIONS[layer.activation]
    v = x @ layer.encoder.T.astype(float) + layer.bias
    jacobians = (slope(v)[:, None] * layer.encoder.T).reshape(-1, len(layer.bias))
    design = np.vstack([g(v), np.sqrt(regularization) * jacobians])
    target = np.vstack([x, np.zeros((len(jacobians), x.shape[1]))])
    return np.linalg.lstsq(design, target, rcond=None)[0]


def numerical_jacobian(function, x, step=1e-5):
    moves = step * np.eye(len(x))
    return np.stack([function(x + move) - function(x - move) for move in moves], 1) / (2 * step)


def algorithm1(kalman, observations):
    x, p = kalman.prior_mean, kalman.prior_cov
    for y in observations:
        f = numerical_jacobian(kalman.transition, x)
        x, p = kalman.transition(x), f @ p @ f.T + kalman.Q
        if not np.isnan(y).any():
            g = numerical_jacobian(kalman.observation, x)
            gain = p @ g.T @ np.linalg.inv(g @ p @ g.T + kalman.R)
            x, p = x + gain @ (y - kalman.observation(x)), (np.eye(len(x)) - gain @ g) @ p
        yield x, p
