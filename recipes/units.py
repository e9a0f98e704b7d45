"""Action units, model-labelled from the mesh's geometry against each person's neutral face."""

from __future__ import annotations

import numpy as np
import pandas as pd

from affectcore import cfr
from affectcore._base.checks import Array

from .faces import Faces

#: In distances between the outer eye corners, less the person's own at rest. `open` is the eyes'
#: opening as a share of theirs. Rules for units 5, 15 and 20 picked frames that showed speech or a
#: turned head instead, and are left out.
#: A unit is present where all its terms are above zero. One is about the mesh's own noise.
RULES = {
    "AU1": ["(inner - 0.03) / 0.008", "(open - 0.85) / 0.05"],
    "AU2": ["(outer - 0.025) / 0.008", "(open - 0.85) / 0.05"],
    "AU4": ["(-0.025 - inner) / 0.008"],
    "AU12": ["(width + 2 * corner - 0.11) / 0.02", "corner / 0.005"],
    "AU25": ["(gap - 0.035) / 0.012"],
    "AU26": ["(jaw - 0.05) / 0.012", "(gap - 0.08) / 0.012"],
    "AU43": ["(0.6 - open) / 0.05"],
}


def measures(shapes: Array, canonical: cfr.CanonicalFace) -> pd.DataFrame:
    """Heights and distances of aligned (N, 468, 3) shapes."""
    scaled = shapes / np.linalg.norm(canonical.reference[33] - canonical.reference[263])

    def height(*points: int) -> Array:
        return -scaled[:, list(points), 1].mean(1)

    def distance(one: int, other: int) -> Array:
        return np.linalg.norm(scaled[:, one] - scaled[:, other], axis=1)

    eyes = height(33, 133, 362, 263)
    return pd.DataFrame(
        {
            "inner": height(107, 336, 55, 285) - eyes,
            "outer": height(70, 300, 63, 293) - eyes,
            "corner": height(61, 291) - height(2),
            "width": distance(61, 291),
            "gap": distance(13, 14),
            "jaw": height(2) - height(152),
        }
    )


def margins(faces: Faces, canonical: cfr.CanonicalFace, lids: Array) -> Array:
    """(N, units), above zero where a unit is present. `lids` is each face's `eyes.opening`.

    A stranger's still has only its predicted neutral shape to go by, and is taken to have narrow
    eyes, so that those who do are not labelled as having them closed.
    """
    shapes = cfr.align(faces.points, canonical.reference, canonical.rigid)[0]
    now, rest = measures(shapes, canonical), measures(canonical.neutral.predict(shapes), canonical)
    now["lid"], rest["lid"] = lids, np.quantile(lids, 0.25)
    if "subject" in faces.table:
        for _, own in faces.table.groupby(["subject", "mirrored"]):
            calm = now.loc[own.index[own["neutral"] == 1]]
            # Actors speak in their neutral clips too.
            rest.loc[own.index] = (
                calm[calm["gap"] <= calm["gap"].quantile(0.25)].median().to_numpy()
            )
    moved = (now - rest).assign(open=now["lid"] / rest["lid"])
    return np.column_stack(
        [np.min([np.asarray(moved.eval(t)) for t in terms], 0) for terms in RULES.values()]
    )
