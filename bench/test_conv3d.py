"""3-D convolutions against PyTorch in float32, in each of its layouts."""

import numpy as np
import pytest
import torch
from torch.nn import functional

from affectcore import c3d
from affectcore.c3d.devices import cuda_status
from oracles import relative_error

#: Each layer's input shape, filters and kernel
NETWORKS = {
    "paper": [
        ((1, 1, 16, 128, 96), 64, (3, 5, 5)),
        ((1, 64, 16, 64, 48), 128, (3, 5, 5)),
        ((1, 128, 8, 32, 24), 256, (3, 5, 5)),
    ],
    "3x3x3": [((2, 64, 8, 56, 56), 64, (3, 3, 3))],
    "3x3x3-small": [((1, 256, 4, 14, 14), 256, (3, 3, 3))],
    "rgb": [((2, 3, 16, 57, 61), 32, (3, 3, 3))],
    "odd": [((3, 19, 7, 37, 29), 45, (3, 5, 3))],
    "7x7": [((1, 24, 9, 45, 45), 24, (1, 7, 7))],
}


@pytest.mark.parametrize("device", ["cpu", "cuda"])
@pytest.mark.parametrize("backward", [False, True], ids=["forward", "both"])
@pytest.mark.parametrize("network", NETWORKS)
def test_conv3d(race, network, backward, device):
    if device == "cuda" and (cuda_status() or not torch.cuda.is_available()):
        pytest.skip("no GPU")
    torch.backends.cudnn.allow_tf32, torch.backends.cudnn.benchmark = False, True
    random = np.random.default_rng(0)
    layers = [
        [random.standard_normal(s, "f4") for s in (x, (k, x[1], *taps), (x[0], k, *x[2:]))]
        for x, k, taps in NETWORKS[network]
    ]

    def ours():
        for x, weight, slope in layers:
            result = c3d.conv3d(x, weight, device=device)
            if backward:
                c3d.conv3d_input_gradient(slope, weight, device=device)
                result = c3d.conv3d_weight_gradient(slope, x, weight.shape[2:], device=device)[0]
        return result

    def pytorch(layout):
        tensors = [
            [torch.tensor(a).contiguous(memory_format=layout) for a in arrays] for arrays in layers
        ]

        def run():
            for arrays in tensors:
                x, weight = (a.to(device).requires_grad_(backward) for a in arrays[:2])
                result = functional.conv3d(x, weight, padding="same")
                if backward:
                    slope, result = torch.autograd.grad(result, [x, weight], arrays[2].to(device))
                    slope.cpu()
                result = result.cpu()
            return result.numpy()

        return run

    runs = {
        "pytorch": pytorch(torch.contiguous_format),
        "channels_last": pytorch(torch.channels_last_3d),
    }
    assert relative_error(ours(), runs["pytorch"]()) < 1e-4
    race(ours, **runs)
