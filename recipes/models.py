"""Rebuild a shipped model from a folder of face data.

    python -m recipes.models curl DATA
    python -m recipes.models default DATA

Tracked faces and training checkpoints are kept in --work, so a second run resumes.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from affectcore.model import ASSETS, SHIPPED
from affectcore.model.features import Features
from affectcore.training import features as learned

from . import faces, heads, shapes

STEPS = 10_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=SHIPPED)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, default=Path("build/recipes"))
    options = parser.parse_args()

    sets = {name: faces.tracked(options.data, name, options.work) for name in faces.SETS}
    canonical = shapes.fit(sets)
    if options.model == "curl":
        some = sets["ferplus"].where("split == 'train'")[::9]
        features = learned.fit(learned.Learned.CURL, canonical, some.patches, some.points)
    else:
        from . import supervised

        network = supervised.train(sets, canonical, STEPS, options.work / "default.pt")
        features = Features(canonical, network, mirror=True)
    heads.fit(features, sets).save(ASSETS / f"{options.model}.model")


if __name__ == "__main__":
    main()
