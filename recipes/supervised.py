"""The default model's network, trained with labels in PyTorch."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from affectcore import cfr
from affectcore._base.checks import Array
from affectcore.network import Dense, Layer, Network

from .degrade import degrade, shake
from .faces import CLASSES, Faces

#: Each stage halves the map, and then runs a residual block of so many convolutions.
STAGES = ((32, 1), (64, 2), (128, 2), (192, 2))
EMBEDDING = 192
#: Faces of each set in a batch. The speech clips, with one weak label each, did not help.
BATCH = {"ferplus": 232, "diffusionfer": 8, "london": 2}
#: Training is twice as fast where the CPU multiplies bfloat16.
PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def convolution(inputs: int, outputs: int, size: int, stride: int) -> Any:
    layer = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs))


class Trunk(nn.Module):  # type: ignore[misc]
    """Canonical face → embedding → class logits, valence, arousal and the share covered."""

    def __init__(self) -> None:
        super().__init__()
        self.stages, inputs = nn.ModuleList(), 1
        for channels, depth in STAGES:
            block = [convolution(channels, channels, 3, 1) for _ in range(depth)]
            entry = convolution(inputs, channels, 6 if inputs == 1 else 3, 2)
            self.stages.append(nn.ModuleList([entry, *block]))
            inputs = channels
        self.embedding = nn.Sequential(
            nn.Dropout(0.2), nn.Linear(9 * inputs, EMBEDDING, bias=False), nn.BatchNorm1d(EMBEDDING)
        )
        self.heads = nn.Sequential(nn.Dropout(0.1), nn.Linear(EMBEDDING, len(CLASSES) + 3))

    def forward(self, x: Any) -> Any:
        for entry, *block in self.stages:
            x = shortcut = entry(x).relu_()
            for layer in block[:-1]:
                x = layer(x).relu_()
            x = block[-1](x).add_(shortcut).relu_()
        return self.heads(self.embedding(x.permute(0, 2, 3, 1).flatten(1)).relu())

    def export(self, size: int) -> Network:
        """The network up to its embedding, with batch normalisation folded in."""

        def fold(layer: Any, norm: Any) -> tuple[Array, Array]:
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            weights = (layer.weight.movedim(0, -1) * gain).detach().numpy().astype(np.float16)
            return weights, (norm.bias - norm.running_mean * gain).detach().numpy()

        layers: list[Layer] = []
        for stage in self.stages:
            entry = len(layers) + 1
            for layer, norm in stage:
                weights, bias = fold(layer, norm)
                layers.append(
                    Layer(
                        "convolve",
                        layer.kernel_size[0],
                        layer.stride[0],
                        layer.padding,
                        weights.transpose(1, 2, 0, 3),
                        bias,
                        leak=np.zeros_like(bias),
                        residual=entry if layer is stage[-1][0] else None,
                    )
                )
        weights, bias = fold(*self.embedding[1:])
        return Network((size, size, 1), tuple(layers), (Dense(weights.T, bias, "relu"),))


def orthogonalised(update: Any) -> Any:
    """Muon's step (Jordan et al. 2024): Newton-Schulz iterations level the singular values."""
    x = (update.flatten(1) / (update.norm() + 1e-7)).to(PRECISION)
    for _ in range(4):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x.view(update.shape)


def batch(sets: dict[str, Faces], canonical: cfr.CanonicalFace, step: int) -> list[Any]:
    """Augmented faces with their class shares, ratings (NaN where unrated) and share covered."""
    random = np.random.default_rng(step)
    parts = [faces[random.integers(len(faces), size=BATCH[name])] for name, faces in sets.items()]
    patches, hidden = degrade(np.concatenate([part.patches for part in parts]), random)
    points = np.concatenate([part.points for part in parts])
    target = shake(canonical.geometry(points).target, random, 0.035)
    drawn = canonical.draw(patches, shake(points[..., :2], random, 0.025), target, threads=1)

    columns = [*CLASSES, "valence", "arousal"]
    known = np.concatenate([part.table.reindex(columns=columns).to_numpy(float) for part in parts])
    # One stray vote in ten is mostly noise.
    shares = (known[:, :-2] - 0.05).clip(0)
    shares /= shares.sum(1, keepdims=True)
    arrays = cfr.standardize(drawn)[:, None], shares, known[:, -2:], hidden
    return [torch.from_numpy(array).float() for array in arrays]


def loss_of(output: Any, shares: Any, ratings: Any, hidden: Any) -> Any:
    rated = ~ratings[:, 0].isnan()
    return (
        nn.functional.cross_entropy(output[:, : len(CLASSES)], shares)
        + 0.7 * (output[rated, -3:-1] - ratings[rated]).square().mean()
        + 3 * (output[:, -1] - hidden).square().mean()
    )


def train(
    sets: dict[str, Faces], canonical: cfr.CanonicalFace, steps: int, checkpoint: Path
) -> Network:
    """Train on the "train" split, resuming from `checkpoint` if it exists."""
    torch.manual_seed(0)
    trunk = Trunk().to(memory_format=torch.channels_last)
    matrices = [p for p in trunk.parameters() if p.ndim > 1 and p is not trunk.heads[1].weight]
    others = [p for p in trunk.parameters() if not any(p is matrix for matrix in matrices)]
    adam = torch.optim.AdamW(others, weight_decay=0.01)
    momenta, start = [torch.zeros_like(matrix) for matrix in matrices], 0
    if checkpoint.exists():
        weights, moments, momenta, start = torch.load(checkpoint)
        trunk.load_state_dict(weights)
        adam.load_state_dict(moments)

    tune = sets["ferplus"].where("split == 'tune' and not mirrored")
    tune_faces = cfr.standardize(canonical.transform(tune.patches, tune.points))
    training = {name: sets[name].where("split == 'train'") for name in BATCH}
    began, losses = time.monotonic(), []
    for step in range(start + 1, steps + 1):
        pace = min(step / 50, 1.01 - step / steps)
        faces, *targets = batch(training, canonical, step)
        trunk.train().zero_grad()
        with torch.autocast("cpu", enabled=torch.bfloat16 == PRECISION):
            output = trunk(faces.contiguous(memory_format=torch.channels_last))
        loss = loss_of(output.float(), *targets)
        loss.backward()
        losses.append(loss.item())
        adam.param_groups[0]["lr"] = 4e-3 * pace
        adam.step()
        with torch.no_grad():
            for matrix, momentum in zip(matrices, momenta, strict=True):
                update = matrix.grad + 0.9 * momentum.mul_(0.9).add_(matrix.grad)
                matrix.mul_(1 - 2e-3 * pace).sub_(orthogonalised(update), alpha=0.025 * pace)
            if step % 200 == 0 or step == steps:
                partial = checkpoint.with_suffix(".partial")
                torch.save((trunk.state_dict(), adam.state_dict(), momenta, step), partial)
                partial.replace(checkpoint)
                logits = trunk.eval()(torch.from_numpy(tune_faces)[:, None])[:, : len(CLASSES)]
                right = logits.argmax(1).numpy() == tune.column(*CLASSES).argmax(1)
                print(
                    f"step {step}/{steps}: loss {np.mean(losses[-200:]):.3f}, FER+ tune accuracy "
                    f"{right.mean():.3f}, {time.monotonic() - began:.0f} s",
                    flush=True,
                )
    return trunk.export(canonical.size)
