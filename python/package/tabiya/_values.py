"""Squares and scores."""

from dataclasses import dataclass
from typing import Any, Final

from . import chess

# Pickles of version 0.2 look for these two here, and for `Piece`.
from .chess import Outcome as Outcome
from .chess import Termination as Termination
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


class Piece(chess.Piece):
    """A piece from a pickle of version 0.2, which gives the fields only once the object is made."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__init__(**state)

    def __reduce__(self) -> tuple[Any, ...]:
        return chess.Piece, (self.piece_type, self.color)
