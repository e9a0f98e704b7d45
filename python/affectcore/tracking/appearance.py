"""Whether two sightings in one recording show the same person.

This compares pixels, hair and clothes included. It is no face recogniser, and it is never stored.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import cv2
import numpy as np

from .._base.checks import Array
from .mesh import Face

_SIDE = 48
#: Eye corners, nose, cheeks and forehead, and where they go in the aligned picture
_ANCHORS = np.array([33, 133, 362, 263, 168, 2, 234, 454, 10])
_PLACES = np.array(
    [[30, 41, 54, 65, 48, 48, 21, 75, 48], [36, 37, 37, 36, 34, 53, 45, 45, 15], [2] * 9]
)
_TO_MAP = np.linalg.pinv(_PLACES / 2)
_LOG = np.log(np.arange(256, dtype=np.float32) + 10)


class Look(NamedTuple):
    """A face's fine pattern, its coarse colours, and its turn and tilt in radians."""

    texture: Array
    colours: Array
    pose: tuple[float, float]

    def likeness(self, other: Look) -> float:
        """The log odds of being one person, by a logistic regression on portraits and clips.

        A change of pose explains some difference, and so counts in favour.
        """
        texture = float(self.texture @ other.texture)
        # Capped, so that a hand or a neighbour in a few cells does not decide.
        colours = float(np.minimum(np.abs(self.colours - other.colours), 0.7).mean())
        return 0.6 + 5 * texture - 27 * colours + 8 * min(math.dist(self.pose, other.pose), 0.3)


def look_of(face: Face) -> Look:
    """Measure a face, whatever its size, tilt and brightness."""
    anchors = face.points[_ANCHORS]
    aligned = cv2.warpAffine(
        cv2.LUT(face.thumbnail, _LOG),
        anchors[:, :2].T @ _TO_MAP / 2,
        (_SIDE, _SIDE),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    grey = cv2.cvtColor(aligned, cv2.COLOR_BGR2GRAY)
    detail = (cv2.GaussianBlur(grey, (3, 3), 0.5) - cv2.blur(grey, (7, 7)))[2:42, 7:41].ravel()
    texture = np.tanh(detail * (1.5 / math.sqrt(detail @ detail / detail.size + 1e-12)))
    colours = cv2.resize(aligned, (12, 12), interpolation=cv2.INTER_AREA)[:, 1:11]
    _, _, _, _, _, nose, left, right, brow = anchors.tolist()
    return Look(
        texture / math.sqrt(texture @ texture + 1e-12),
        colours - sum(cv2.mean(colours[3:8, 2:8])) / 3,
        (
            math.atan2(right[2] - left[2], right[0] - left[0]),
            math.atan2(nose[2] - brow[2], nose[1] - brow[1]),
        ),
    )
