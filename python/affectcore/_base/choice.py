"""Closed choices that users name with a word."""

from __future__ import annotations

import enum
from typing import TypeVar

from .checks import one_of

Chosen = TypeVar("Chosen", bound="Choice")


class Choice(str, enum.Enum):
    """An enum whose members print, and are stored, as their words."""

    __str__ = str.__str__

    @classmethod
    def parse(cls: type[Chosen], word: object, option: str) -> Chosen:
        """The member for the `word` that a user gave as `option`."""
        return cls(one_of(word, option, [member.value for member in cls]))
