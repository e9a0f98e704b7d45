"""How far the eyes are open, by MediaPipe's eye network. The face mesh barely sees them close."""

from __future__ import annotations

import zipfile
from pathlib import Path

import cv2
import numpy as np
from ai_edge_litert.interpreter import Interpreter

from affectcore._base.checks import Array

from .faces import Faces

MODEL = "mediapipe/modules/iris_landmark/iris_landmark.tflite"
_SIDE = 64
#: Each eye's outer and inner corner in the mesh. The network sees the second in mirror image.
_EYES = ((33, 133, 1), (263, 362, -1))


def opening(faces: Faces, wheel: Path) -> Array:
    """The gap between the lids over the eye's width, as the mean of each face's two eyes."""
    with zipfile.ZipFile(wheel) as files:
        network = Interpreter(model_content=files.read(MODEL))
    network.allocate_tensors()
    entry, contour = network.get_input_details()[0], network.get_output_details()[0]

    def measure(patch: Array, outer: Array, inner: Array, handed: int) -> float:
        across = (inner - outer) * 2.3 / _SIDE
        down = handed * np.array([-across[1], across[0]])
        corner = (outer + inner) / 2 - (_SIDE - 1) / 2 * (across + down)
        eye = cv2.warpAffine(
            patch,
            np.column_stack([across, down, corner]),
            (_SIDE, _SIDE),
            flags=cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC,
            borderMode=cv2.BORDER_REPLICATE,
        )
        network.set_tensor(entry["index"], np.repeat(eye[None, ..., None] / np.float32(255), 3, -1))
        network.invoke()
        lids = network.get_tensor(contour["index"]).reshape(-1, 3)[:, :2]
        return (lids[3:6, 1] - lids[11:14, 1]).mean() / np.linalg.norm(lids[0] - lids[8])

    return np.array(
        [
            np.mean([measure(patch, points[a, :2], points[b, :2], hand) for a, b, hand in _EYES])
            for patch, points in zip(faces.patches, faces.points, strict=True)
        ]
    )
