"""Chess engines and their scores, under the names of python-chess."""

from ._engine.scores import Cp, Mate, MateGiven, MateGivenType, PovScore, Score
from ._engine.wdl import PovWdl, Wdl, WdlModel

__all__ = [
    "Cp",
    "Mate",
    "MateGiven",
    "MateGivenType",
    "PovScore",
    "PovWdl",
    "Score",
    "Wdl",
    "WdlModel",
]
