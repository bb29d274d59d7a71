"""Bitboards: integers with a bit for each square, the lowest for a1."""

from typing import Final, TypeAlias

from .._native import chess as _native
from .._native.chess import between as between
from .._native.chess import flip_anti_diagonal as flip_anti_diagonal
from .._native.chess import flip_diagonal as flip_diagonal
from .._native.chess import flip_horizontal as flip_horizontal
from .._native.chess import flip_vertical as flip_vertical
from .._native.chess import ray as ray
from .._native.chess import scan_forward as scan_forward
from .._native.chess import scan_reversed as scan_reversed
from ._names import BISHOP, BLACK, KING, KNIGHT, PAWN, ROOK, SQUARES, WHITE, PieceType

Bitboard: TypeAlias = int

BB_EMPTY: Final = 0
BB_ALL: Final = 2**64 - 1
BB_SQUARES: Final = [1 << square for square in SQUARES]
BB_A1, BB_B1, BB_C1, BB_D1, BB_E1, BB_F1, BB_G1, BB_H1 = BB_SQUARES[0:8]
BB_A2, BB_B2, BB_C2, BB_D2, BB_E2, BB_F2, BB_G2, BB_H2 = BB_SQUARES[8:16]
BB_A3, BB_B3, BB_C3, BB_D3, BB_E3, BB_F3, BB_G3, BB_H3 = BB_SQUARES[16:24]
BB_A4, BB_B4, BB_C4, BB_D4, BB_E4, BB_F4, BB_G4, BB_H4 = BB_SQUARES[24:32]
BB_A5, BB_B5, BB_C5, BB_D5, BB_E5, BB_F5, BB_G5, BB_H5 = BB_SQUARES[32:40]
BB_A6, BB_B6, BB_C6, BB_D6, BB_E6, BB_F6, BB_G6, BB_H6 = BB_SQUARES[40:48]
BB_A7, BB_B7, BB_C7, BB_D7, BB_E7, BB_F7, BB_G7, BB_H7 = BB_SQUARES[48:56]
BB_A8, BB_B8, BB_C8, BB_D8, BB_E8, BB_F8, BB_G8, BB_H8 = BB_SQUARES[56:64]

BB_FILES: Final = [sum(BB_SQUARES[file::8]) for file in range(8)]
BB_FILE_A, BB_FILE_B, BB_FILE_C, BB_FILE_D, BB_FILE_E, BB_FILE_F, BB_FILE_G, BB_FILE_H = BB_FILES
BB_RANKS: Final = [0xFF << 8 * rank for rank in range(8)]
BB_RANK_1, BB_RANK_2, BB_RANK_3, BB_RANK_4, BB_RANK_5, BB_RANK_6, BB_RANK_7, BB_RANK_8 = BB_RANKS
BB_BACKRANKS: Final = BB_RANK_1 | BB_RANK_8
BB_CORNERS: Final = BB_BACKRANKS & (BB_FILE_A | BB_FILE_H)
BB_CENTER: Final = (BB_RANK_4 | BB_RANK_5) & (BB_FILE_D | BB_FILE_E)
BB_LIGHT_SQUARES: Final = sum(1 << square for square in SQUARES if (square + square // 8) % 2)
BB_DARK_SQUARES: Final = BB_ALL - BB_LIGHT_SQUARES

BB_RAYS: Final = [[ray(a, b) for b in SQUARES] for a in SQUARES]
BB_KNIGHT_ATTACKS: Final = [_native.piece_attacks(KNIGHT, WHITE, square, 0) for square in SQUARES]
BB_KING_ATTACKS: Final = [_native.piece_attacks(KING, WHITE, square, 0) for square in SQUARES]
BB_PAWN_ATTACKS: Final = [
    [_native.piece_attacks(PAWN, color, square, 0) for square in SQUARES]
    for color in (BLACK, WHITE)
]


def _slider_tables(
    piece_type: PieceType, lines: list[Bitboard], ends: Bitboard
) -> tuple[list[Bitboard], list[dict[Bitboard, Bitboard]]]:
    """For each square, where a slider can be blocked on its line, and its attacks by blockers."""
    masks, tables, attacks = [], [], _native.piece_attacks
    for square, line in enumerate(lines):
        masks.append(attacks(piece_type, WHITE, square, 0) & line & ~ends)
        subsets = _native.SquareSet(masks[-1]).carry_rippler()
        tables.append({it: attacks(piece_type, WHITE, square, it) & line for it in subsets})
    return masks, tables


_WINGS: Final = BB_FILE_A | BB_FILE_H
BB_DIAG_MASKS, BB_DIAG_ATTACKS = _slider_tables(BISHOP, [BB_ALL] * 64, BB_BACKRANKS | _WINGS)
BB_FILE_MASKS, BB_FILE_ATTACKS = _slider_tables(ROOK, BB_FILES * 8, BB_BACKRANKS)
BB_RANK_MASKS, BB_RANK_ATTACKS = _slider_tables(ROOK, sorted(BB_RANKS * 8), _WINGS)

popcount = int.bit_count


def lsb(bb: Bitboard) -> int:
    """The lowest square, or -1 if there is none."""
    return (bb & -bb).bit_length() - 1


def msb(bb: Bitboard) -> int:
    """The highest square, or -1 if there is none."""
    return bb.bit_length() - 1


def rotate_90(bb: Bitboard) -> Bitboard:
    """Turns the board by a quarter, clockwise."""
    return flip_vertical(flip_diagonal(bb))


def rotate_180(bb: Bitboard) -> Bitboard:
    """Turns the board by a half."""
    return flip_vertical(flip_horizontal(bb))


def rotate_270(bb: Bitboard) -> Bitboard:
    """Turns the board by a quarter, anticlockwise."""
    return flip_diagonal(flip_vertical(bb))


_FILES_A_TO_F, _FILES_A_TO_G = sum(BB_FILES[:6]), sum(BB_FILES[:7])
_FILES_B_TO_H, _FILES_C_TO_H = sum(BB_FILES[1:]), sum(BB_FILES[2:])


def shift_up(b: Bitboard) -> Bitboard:
    """Moves every square one rank up."""
    return b << 8 & BB_ALL


def shift_2_up(b: Bitboard) -> Bitboard:
    """Moves every square two ranks up."""
    return b << 16 & BB_ALL


def shift_down(b: Bitboard) -> Bitboard:
    """Moves every square one rank down."""
    return b >> 8


def shift_2_down(b: Bitboard) -> Bitboard:
    """Moves every square two ranks down."""
    return b >> 16


def shift_right(b: Bitboard) -> Bitboard:
    """Moves every square one file to the right."""
    return b << 1 & _FILES_B_TO_H


def shift_2_right(b: Bitboard) -> Bitboard:
    """Moves every square two files to the right."""
    return b << 2 & _FILES_C_TO_H


def shift_left(b: Bitboard) -> Bitboard:
    """Moves every square one file to the left."""
    return b >> 1 & _FILES_A_TO_G


def shift_2_left(b: Bitboard) -> Bitboard:
    """Moves every square two files to the left."""
    return b >> 2 & _FILES_A_TO_F


def shift_up_left(b: Bitboard) -> Bitboard:
    """Moves every square up and to the left."""
    return b << 7 & _FILES_A_TO_G


def shift_up_right(b: Bitboard) -> Bitboard:
    """Moves every square up and to the right."""
    return b << 9 & _FILES_B_TO_H


def shift_down_left(b: Bitboard) -> Bitboard:
    """Moves every square down and to the left."""
    return b >> 9 & _FILES_A_TO_G


def shift_down_right(b: Bitboard) -> Bitboard:
    """Moves every square down and to the right."""
    return b >> 7 & _FILES_B_TO_H
