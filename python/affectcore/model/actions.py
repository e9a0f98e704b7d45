"""Action units: a C3D-LSTM, and the pictures of a face that it reads."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .. import c3d, cfr
from .._base.checks import Array
from .._base.fitted import Fitted
from ..tracking.mesh import OUTER_EYE_CORNERS


@dataclass(frozen=True, eq=False, repr=False)
class Actions(Fitted):
    """`detector` finds `units`, such as "AU12", in `canonical` faces or else the paper's crops."""

    units: tuple[str, ...]
    detector: c3d.Detector
    canonical: cfr.CanonicalFace | None = None

    def columns(self, probabilities: Array) -> dict[str, Array]:
        """Each unit's probability and presence, from (N, units)."""
        present = probabilities >= self.detector.thresholds
        return {
            f"{unit}_{kind}": values[:, index]
            for kind, values in {"p": probabilities, "c": present}.items()
            for index, unit in enumerate(self.units)
        }


def pictures(
    canonical: cfr.CanonicalFace | None,
    size: tuple[int, int],
    patches: Array,
    points: Array,
    sides: Array,
) -> Array:
    """What a detector reads of tracked faces, which were `sides` pixels large in their frames."""
    if canonical:
        return cfr.standardize(canonical.transform(patches, points, threads=1))
    margin = 15 * np.ptp(points[..., :2], axis=1).max(1) / sides
    return c3d.crop_faces(patches, points, OUTER_EYE_CORNERS, size, margin) / 255
