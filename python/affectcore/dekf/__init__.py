"""The deep extended Kalman filter: its two models are learned as ELMs (eqs 23–24, algorithm 1)."""

from .filter import Kalman, Running, Track
from .fitting import fit, fit_observation, fit_transition
from .maps import StateMap

__all__ = ["Kalman", "Running", "StateMap", "Track", "fit", "fit_observation", "fit_transition"]
