"""The canonical face representation: a face's expression on a standard shape (eqs 3–11)."""

from .canonical import CanonicalFace, Geometry, align, fit_canonical_face
from .neutral import NeutralShape, fit_neutral_shape
from .texture import Whitening, fit_whitening, standardize, warp

__all__ = [
    "CanonicalFace",
    "Geometry",
    "NeutralShape",
    "Whitening",
    "align",
    "fit_canonical_face",
    "fit_neutral_shape",
    "fit_whitening",
    "standardize",
    "warp",
]
