"""Colours, piece types and squares as numbers, and their names."""

import re
from collections.abc import Iterable
from typing import Final, Literal, SupportsInt, TypeAlias

from .._native.chess import Piece
from .._native.chess import square_distance as square_distance
from .._native.chess import square_knight_distance as square_knight_distance
from .._native.chess import square_manhattan_distance as square_manhattan_distance

Color: TypeAlias = bool
ColorName: TypeAlias = Literal["white", "black"]
PieceType: TypeAlias = int
Square: TypeAlias = int
File: TypeAlias = int
Rank: TypeAlias = int
IntoSquareSet: TypeAlias = SupportsInt | Iterable[Square]
EnPassantSpec: TypeAlias = Literal["legal", "fen", "xfen"]

WHITE: Final = True
BLACK: Final = False
COLORS: Final = [WHITE, BLACK]
COLOR_NAMES: Final[list[ColorName]] = ["black", "white"]

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(1, 7)
PIECE_TYPES: Final = list(range(1, 7))
PIECE_SYMBOLS: Final = [None, *"pnbrqk"]
PIECE_NAMES: Final = [None, "pawn", "knight", "bishop", "rook", "queen", "king"]
UNICODE_PIECE_SYMBOLS: Final = {
    letter: Piece.from_symbol(letter).unicode_symbol() for letter in "RrNnBbQqKkPp"
}

FILE_A, FILE_B, FILE_C, FILE_D, FILE_E, FILE_F, FILE_G, FILE_H = range(8)
RANK_1, RANK_2, RANK_3, RANK_4, RANK_5, RANK_6, RANK_7, RANK_8 = range(8)
FILES: Final = list(range(8))
RANKS: Final = list(range(8))
FILE_NAMES: Final = list("abcdefgh")
RANK_NAMES: Final = list("12345678")
SQUARES: Final = list(range(64))
SQUARE_NAMES: Final = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]
SQUARES_MIRRORED: Final = [square ^ 56 for square in SQUARES]
SQUARES_180: Final = SQUARES_MIRRORED

STARTING_BOARD_FEN: Final = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
STARTING_FEN: Final = f"{STARTING_BOARD_FEN} w KQkq - 0 1"

# For users: the boards do not read with these.
SAN_REGEX: Final = re.compile(
    r"\A([KQRBN])?([a-h])?([1-8])?[x-]?([a-h][1-8])(=?[KQRBNkqrbn])?[+#]?\Z"
)
FEN_CASTLING_REGEX: Final = re.compile(r"\A(?:-|[KQA-H]{0,2}[kqa-h]{0,2})\Z")

_SQUARE_NUMBERS: Final = dict(zip(SQUARE_NAMES, SQUARES, strict=True))


def piece_symbol(piece_type: PieceType) -> str:
    """The lower-case letter of a piece type."""
    return PIECE_SYMBOLS[piece_type]  # type: ignore[return-value]


def piece_name(piece_type: PieceType) -> str:
    """The English name of a piece type."""
    return PIECE_NAMES[piece_type]  # type: ignore[return-value]


def parse_square(name: str) -> Square:
    """The number of a square such as `e4`, from 0 for a1 to 63 for h8, or else `ValueError`."""
    return _SQUARE_NUMBERS.get(name) or SQUARE_NAMES.index(name)


def square_name(square: Square) -> str:
    """The name of the square with this number."""
    return SQUARE_NAMES[square]


def parse_file(name: str) -> File:
    """The number of a file, from 0 for `a`, or else `ValueError`."""
    return FILE_NAMES.index(name)


def file_name(file: File) -> str:
    """The letter of the file with this number."""
    return FILE_NAMES[file]


def parse_rank(name: str) -> Rank:
    """The number of a rank, from 0 for `1`, or else `ValueError`."""
    return RANK_NAMES.index(name)


def rank_name(rank: Rank) -> str:
    """The digit of the rank with this number."""
    return RANK_NAMES[rank]


def square(file_index: File, rank_index: Rank) -> Square:
    """The square where a file and a rank meet. Both count from 0."""
    return 8 * rank_index + file_index


def square_file(square: Square) -> File:
    """The file of a square, from 0."""
    return square % 8


def square_rank(square: Square) -> Rank:
    """The rank of a square, from 0."""
    return square // 8


def square_mirror(square: Square) -> Square:
    """The square as the other side sees it: a8 for a1."""
    return square ^ 56


square_flip_vertical = square_mirror


def square_flip_horizontal(square: Square) -> Square:
    """The square on the other wing: h1 for a1."""
    return square ^ 7


def square_flip_diagonal(square: Square) -> Square:
    """The square with its file and rank exchanged: a8 for h1."""
    return 8 * (square % 8) + square // 8


def square_flip_anti_diagonal(square: Square) -> Square:
    """The square across the diagonal from a8 to h1: h8 for a1."""
    return 63 - square_flip_diagonal(square)


def square_rotate_90(square: Square) -> Square:
    """The square after a quarter turn of the board, clockwise: a8 for a1."""
    return square_flip_diagonal(square) ^ 56


def square_rotate_180(square: Square) -> Square:
    """The square after a half turn of the board: h8 for a1."""
    return 63 - square


def square_rotate_270(square: Square) -> Square:
    """The square after a quarter turn of the board, anticlockwise: h1 for a1."""
    return square_flip_diagonal(square) ^ 7
