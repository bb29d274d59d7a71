"""The names of `tabiya` itself."""

from ._batches import MOVES, batches
from ._engine import Engine, Line, Report
from ._game import Game, Node
from ._games import read_games, write_games
from ._native.checked_board import Board, LegalMoves
from ._positions import evaluate, features, legal_masks, planes
from ._review import Review, Step, review, review_games
from ._tables import Table, replay, table
from ._values import SQUARE_NAMES, SQUARES, Score
from ._vector import BoardVector
from .chess import (
    BISHOP,
    BLACK,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    STARTING_FEN,
    WHITE,
    Move,
    Outcome,
    Piece,
    Termination,
    parse_square,
    square_name,
)
from .chess._squares import *  # noqa: F403
from .errors import (
    AmbiguousMoveError,
    EngineError,
    FenError,
    IllegalMoveError,
    InputError,
    InvalidMoveError,
    MoveError,
    PgnError,
    PgnWarning,
)

__all__ = [
    "BISHOP",
    "BLACK",
    "KING",
    "KNIGHT",
    "MOVES",
    "PAWN",
    "QUEEN",
    "ROOK",
    "SQUARES",
    "SQUARE_NAMES",
    "STARTING_FEN",
    "WHITE",
    "AmbiguousMoveError",
    "Board",
    "BoardVector",
    "Engine",
    "EngineError",
    "FenError",
    "Game",
    "IllegalMoveError",
    "InputError",
    "InvalidMoveError",
    "LegalMoves",
    "Line",
    "Move",
    "MoveError",
    "Node",
    "Outcome",
    "PgnError",
    "PgnWarning",
    "Piece",
    "Report",
    "Review",
    "Score",
    "Step",
    "Table",
    "Termination",
    "batches",
    "evaluate",
    "features",
    "legal_masks",
    "parse_square",
    "planes",
    "read_games",
    "replay",
    "review",
    "review_games",
    "square_name",
    "table",
    "write_games",
]
__all__ += [name.upper() for name in SQUARE_NAMES]
