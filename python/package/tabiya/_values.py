"""Colours, squares, pieces, outcomes and scores."""

import enum
from dataclasses import dataclass
from typing import Final, TypeAlias

from .errors import InputError

Color: TypeAlias = bool
PieceType: TypeAlias = int
Square: TypeAlias = int

WHITE: Final = True
BLACK: Final = False
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(1, 7)
SQUARES: Final = range(64)
SQUARE_NAMES: Final = tuple(file + rank for rank in "12345678" for file in "abcdefgh")
STARTING_FEN: Final = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def parse_square(name: str) -> Square:
    """The number of a square such as `e4`, from 0 for a1 to 63 for h8."""
    if name not in SQUARE_NAMES:
        raise InputError(f"{name!r} is not a square")
    return SQUARE_NAMES.index(name)


def square_name(square: Square) -> str:
    """The name of the square with this number."""
    if square not in SQUARES:
        raise InputError(f"square: {square!r} is not from 0 to 63")
    return SQUARE_NAMES[square]


@dataclass(frozen=True)
class Piece:
    """A piece type from `PAWN` to `KING`, and its colour."""

    piece_type: PieceType
    color: Color

    def __post_init__(self) -> None:
        if self.piece_type not in range(PAWN, KING + 1):
            raise InputError(f"piece_type: {self.piece_type!r} is not from PAWN to KING")

    def symbol(self) -> str:
        """The letter that FEN has for it."""
        letter = "pnbrqk"[self.piece_type - PAWN]
        return letter.upper() if self.color == WHITE else letter

    def __str__(self) -> str:
        return self.symbol()


class Termination(enum.Enum):
    """The rule that ended a game."""

    CHECKMATE = enum.auto()
    STALEMATE = enum.auto()
    INSUFFICIENT_MATERIAL = enum.auto()
    SEVENTYFIVE_MOVES = enum.auto()
    FIVEFOLD_REPETITION = enum.auto()
    FIFTY_MOVES = enum.auto()
    THREEFOLD_REPETITION = enum.auto()


@dataclass(frozen=True)
class Outcome:
    """How a game ended. A draw has no `winner`."""

    termination: Termination
    winner: Color | None

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`."""
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner == WHITE else "0-1"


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
