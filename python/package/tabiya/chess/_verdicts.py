"""What a board says of its position: how the game ended, and what is invalid.

The native module knows the members of both enums by their values.
"""

import enum
import functools
from dataclasses import dataclass
from typing import ClassVar, Final

from ._names import Color


class Termination(enum.Enum):
    """The rule that ended a game."""

    CHECKMATE = 1
    STALEMATE = 2
    INSUFFICIENT_MATERIAL = 3
    SEVENTYFIVE_MOVES = 4
    FIVEFOLD_REPETITION = 5
    FIFTY_MOVES = 6
    THREEFOLD_REPETITION = 7
    VARIANT_WIN = 8
    VARIANT_LOSS = 9
    VARIANT_DRAW = 10


@dataclass(unsafe_hash=True)
class Outcome:
    """How a game ended. A draw has no `winner`."""

    termination: Termination
    winner: Color | None

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`."""
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner else "0-1"


class Status(enum.IntFlag):
    """What is invalid in a position."""

    VALID = 0
    NO_WHITE_KING = 1 << 0
    NO_BLACK_KING = 1 << 1
    TOO_MANY_KINGS = 1 << 2
    TOO_MANY_WHITE_PAWNS = 1 << 3
    TOO_MANY_BLACK_PAWNS = 1 << 4
    PAWNS_ON_BACKRANK = 1 << 5
    TOO_MANY_WHITE_PIECES = 1 << 6
    TOO_MANY_BLACK_PIECES = 1 << 7
    BAD_CASTLING_RIGHTS = 1 << 8
    INVALID_EP_SQUARE = 1 << 9
    OPPOSITE_CHECK = 1 << 10
    EMPTY = 1 << 11
    RACE_CHECK = 1 << 12
    RACE_OVER = 1 << 13
    RACE_MATERIAL = 1 << 14
    TOO_MANY_CHECKERS = 1 << 15
    IMPOSSIBLE_CHECK = 1 << 16

    EMPTY_BOARD: ClassVar["Status"]
    MISSING_KING: ClassVar["Status"]
    INVALID_CASTLING_RIGHTS: ClassVar["Status"]
    TOO_MUCH_MATERIAL: ClassVar["Status"]
    VARIANT: ClassVar["Status"]


STATUS_VALID: Final = Status.VALID
STATUS_NO_WHITE_KING: Final = Status.NO_WHITE_KING
STATUS_NO_BLACK_KING: Final = Status.NO_BLACK_KING
STATUS_TOO_MANY_KINGS: Final = Status.TOO_MANY_KINGS
STATUS_TOO_MANY_WHITE_PAWNS: Final = Status.TOO_MANY_WHITE_PAWNS
STATUS_TOO_MANY_BLACK_PAWNS: Final = Status.TOO_MANY_BLACK_PAWNS
STATUS_PAWNS_ON_BACKRANK: Final = Status.PAWNS_ON_BACKRANK
STATUS_TOO_MANY_WHITE_PIECES: Final = Status.TOO_MANY_WHITE_PIECES
STATUS_TOO_MANY_BLACK_PIECES: Final = Status.TOO_MANY_BLACK_PIECES
STATUS_BAD_CASTLING_RIGHTS: Final = Status.BAD_CASTLING_RIGHTS
STATUS_INVALID_EP_SQUARE: Final = Status.INVALID_EP_SQUARE
STATUS_OPPOSITE_CHECK: Final = Status.OPPOSITE_CHECK
STATUS_EMPTY: Final = Status.EMPTY
STATUS_RACE_CHECK: Final = Status.RACE_CHECK
STATUS_RACE_OVER: Final = Status.RACE_OVER
STATUS_RACE_MATERIAL: Final = Status.RACE_MATERIAL
STATUS_TOO_MANY_CHECKERS: Final = Status.TOO_MANY_CHECKERS
STATUS_IMPOSSIBLE_CHECK: Final = Status.IMPOSSIBLE_CHECK

# python-chess 2's flags, as masks of those above. As members they would change how those print.
Status.EMPTY_BOARD = STATUS_EMPTY_BOARD = Status.EMPTY
Status.MISSING_KING = STATUS_MISSING_KING = Status.NO_WHITE_KING | Status.NO_BLACK_KING
Status.INVALID_CASTLING_RIGHTS = STATUS_INVALID_CASTLING_RIGHTS = Status.BAD_CASTLING_RIGHTS
Status.TOO_MUCH_MATERIAL = STATUS_TOO_MUCH_MATERIAL = (
    Status.TOO_MANY_WHITE_PAWNS
    | Status.TOO_MANY_BLACK_PAWNS
    | Status.TOO_MANY_WHITE_PIECES
    | Status.TOO_MANY_BLACK_PIECES
    | Status.RACE_MATERIAL
)
Status.VARIANT = STATUS_VARIANT = Status.RACE_OVER

# The native module calls these. Calling an enum itself would take longer than judging the board.
_status = functools.cache(Status)
_TERMINATIONS: Final = {member.value: member for member in Termination}


def _outcome(termination: int, winner: Color | None) -> Outcome:
    return Outcome(_TERMINATIONS[termination], winner)
