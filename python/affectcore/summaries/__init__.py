"""From rows to the tables that go into the statistics: summaries, episodes and synchrony."""

from .episode_table import episodes
from .pairs import synchrony
from .summary import reliability, summarize

__all__ = ["episodes", "reliability", "summarize", "synchrony"]
