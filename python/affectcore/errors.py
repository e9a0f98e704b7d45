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
