"""Valence, arousal and expressions from face video, with honest error bars."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from .errors import AnalysisError, InputError, ModelError, SkippedWarning

if TYPE_CHECKING:
    from . import c3d, cfr, curl, dekf, elm, metrics, storage
    from .analysis import analyze
    from .analysis.live import Stream
    from .evaluation import evaluate
    from .model import Model, load_model
    from .summaries import summarize
    from .training import train

__version__ = "0.1.0"
__all__ = [
    "AnalysisError",
    "InputError",
    "Model",
    "ModelError",
    "SkippedWarning",
    "Stream",
    "analyze",
    "c3d",
    "cfr",
    "curl",
    "dekf",
    "elm",
    "evaluate",
    "load_model",
    "metrics",
    "storage",
    "summarize",
    "train",
]

_HOMES = {
    "Model": "model",
    "load_model": "model",
    "Stream": "analysis.live",
    "analyze": "analysis",
    "evaluate": "evaluation",
    "summarize": "summaries",
    "train": "training",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the kernels load without OpenCV or pandas."""
    if name not in [*__all__, "plot"]:
        raise AttributeError(f"module 'affectcore' has no attribute {name!r}")
    module = importlib.import_module(f".{_HOMES.get(name, name)}", __name__)
    return getattr(module, name) if name in _HOMES else module


def __dir__() -> list[str]:
    return __all__
