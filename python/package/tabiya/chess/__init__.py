"""The API of python-chess 1.11, on tabiya's boards.

>>> import tabiya.chess as chess
>>> board = chess.Board()
>>> board.push_san("e4")
Move.from_uci('e2e4')
>>> board.legal_moves.count()
20

After `install()`, a plain `import chess` gives this package too, and `python -m tabiya.chess
script.py` runs an unchanged program so.
"""

from typing import TypeVar

from .._native.chess import BaseBoard as BaseBoard
from .._native.chess import Board as Board
from .._native.chess import ByColor as ByColor
from .._native.chess import LegalMoveGenerator as LegalMoveGenerator
from .._native.chess import Move as Move
from .._native.chess import Piece as Piece
from .._native.chess import PseudoLegalMoveGenerator as PseudoLegalMoveGenerator
from .._native.chess import SquareSet as SquareSet
from ..errors import AmbiguousMoveError as AmbiguousMoveError
from ..errors import IllegalMoveError as IllegalMoveError
from ..errors import InvalidMoveError as InvalidMoveError
from ._bitboards import *  # noqa: F403
from ._install import install as install
from ._names import *  # noqa: F403
from ._names import STARTING_FEN
from ._squares import *  # noqa: F403
from ._verdicts import *  # noqa: F403

__version__ = "1.11.2"
"""The version of python-chess that this follows, which programs check."""

BaseBoardT = TypeVar("BaseBoardT", bound=BaseBoard)
BoardT = TypeVar("BoardT", bound=Board)

Board.aliases = ["Standard", "Chess", "Classical", "Normal", "Illegal", "From Position"]
Board.uci_variant, Board.xboard_variant = "chess", "normal"
Board.packed_variants = [0, 2, 3]
Board.starting_fen = STARTING_FEN
Board.tbw_suffix, Board.tbw_magic = ".rtbw", bytes.fromhex("71e8235d")
Board.tbz_suffix, Board.tbz_magic = ".rtbz", bytes.fromhex("d7660ca5")
Board.pawnless_tbw_suffix = Board.pawnless_tbw_magic = None
Board.pawnless_tbz_suffix = Board.pawnless_tbz_magic = None
Board.connected_kings = Board.captures_compulsory = Board.has_drops = False
Board.one_king = True
