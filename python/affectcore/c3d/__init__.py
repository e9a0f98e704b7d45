"""Action units from a 3-D convolutional network, a shallow embedding and an LSTM."""

from .conv import conv3d, conv3d_input_gradient, conv3d_weight_gradient
from .detector import Detector, Running
from .embedding import Embedding, fit_embedding
from .presets import COMPACT, PAPER, Preset, crop_faces
from .training import fit

__all__ = [
    "COMPACT",
    "PAPER",
    "Detector",
    "Embedding",
    "Preset",
    "Running",
    "conv3d",
    "conv3d_input_gradient",
    "conv3d_weight_gradient",
    "crop_faces",
    "fit",
    "fit_embedding",
]
