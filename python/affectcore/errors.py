"""What can go wrong with a user's files."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


class InputError(ValueError):
    """A picture or recording cannot be read, or not to its end."""


class ModelError(ValueError):
    """A model file is missing, damaged or from a later release."""


class AnalysisError(InputError):
    """Some inputs failed. `failures` has a sentence for each, and `rows` all that was analysed."""

    def __init__(self, failures: list[str], rows: pd.DataFrame) -> None:
        super().__init__("\n".join(failures))
        self.failures = failures
        self.rows = rows

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.failures, self.rows)


class SkippedWarning(UserWarning):
    """Some files could not be learned from or scored. `names` lists all that share the `reason`."""

    def __init__(self, reason: str, names: list[str]) -> None:
        super().__init__(reason, names)
        self.reason, self.names = reason, names

    def in_full(self, most: int | None = None) -> str:
        """The count, and then a line for each file."""
        rest = ["…"] if most and len(self.names) > most else []
        return "\n  ".join(
            [f"files that {self.reason}: {len(self.names):,}", *self.names[:most], *rest]
        )

    def __str__(self) -> str:
        return self.in_full(20)
