"""Episodes as the files of ELAN and BORIS, in which coders can correct them."""

from .boris import write_boris
from .elan import write_elan

__all__ = ["write_boris", "write_elan"]
