"""Fast chess: boards, PGN, Arrow tables, training batches and an engine.

>>> import tabiya
>>> board = tabiya.Board()
>>> for san in ["f3", "e5", "g4", "Qh4#"]:
...     _ = board.push_san(san)
>>> board.is_checkmate()
True

`read_games`, `table` and `batches` read PGN as games, as an Arrow stream and as NumPy arrays.
`replay` makes the same tables from a column of movetext. `Engine` and `review` analyse, as
`evaluate` and `review_games` do in bulk. `features`, `planes` and `legal_masks` take a column of
FENs, and a `BoardVector` plays many games at once.
`tabiya.chess` stands in for python-chess.
"""

from . import _native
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

__version__ = _native.VERSION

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
