"""Squares and scores."""

from dataclasses import dataclass
from typing import Final

from . import chess
from .errors import InputError

# Those of python-chess are lists, which one caller could change for all.
SQUARES: Final = range(64)
SQUARE_NAMES: Final = tuple(chess.SQUARE_NAMES)


@dataclass(frozen=True)
class Score:
    """A lead in `centipawns`, or else a `mate` in so many moves. Below zero it is the other side's.

    A `mate` of 0 means that the side is checkmated.
    """

    centipawns: int | None = None
    mate: int | None = None

    def __post_init__(self) -> None:
        if (self.centipawns is None) == (self.mate is None):
            raise InputError("a score has either centipawns or a mate")

    def __str__(self) -> str:
        return f"#{self.mate}" if self.centipawns is None else f"{self.centipawns / 100:+.2f}"
