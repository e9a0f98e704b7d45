"""A model, and the outputs that turn tracked faces into columns: a file for each."""

from .actions import Actions
from .affect import Affect
from .assets import ASSETS
from .expressions import Expressions
from .loading import SHIPPED, ModelLike, load_model
from .parts import Model
from .units import Units

__all__ = [
    "ASSETS",
    "SHIPPED",
    "Actions",
    "Affect",
    "Expressions",
    "Model",
    "ModelLike",
    "Units",
    "load_model",
]
