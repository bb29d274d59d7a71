// Men and moves. A position is one man in each lane: White's in lanes 0 to 15 and Black's in 16 to
// 31, the king first. So a function that takes this lane's `man` takes the whole position.
#pragma once

#include "../warp/warp.h"

// From 0 for a1 to 63 for h8.
using Square = u32;
using Bitboard = u64;
using Color = int;
using Role = int;
// A role on a square: square + 64 × role.
using Placement = u32;
// Placement + 512 × colour + SPECIAL.
using Man = u32;
// The placement after the move + 512 × origin. Castling is the king's move.
using Move = u32;

constexpr Color WHITE = 0, BLACK = 1;
constexpr Role PAWN = 0, KNIGHT = 1, BISHOP = 2, ROOK = 3, QUEEN = 4, KING = 5, NO_ROLE = 6;

constexpr int SQUARES = 64, MEN_PER_SIDE = 16;
constexpr int ROLE_SHIFT = 6, COLOR_SHIFT = 9, ORIGIN_SHIFT = 9;
constexpr int PLACEMENTS = 1 << COLOR_SHIFT, COLORED_PLACEMENTS = 2 * PLACEMENTS;
constexpr int MOVE_CODES = SQUARES << ORIGIN_SHIFT;
constexpr u32 SQUARE_BITS = SQUARES - 1, ROLE_BITS = 7 << ROLE_SHIFT, COLOR_BIT = 1 << COLOR_SHIFT;

// Marks a king or rook that may castle, and a pawn that may be taken en passant.
constexpr Man SPECIAL = 1 << 10;
constexpr Man OFF_BOARD = 1 << 11;
constexpr Man CAPTURED = OFF_BOARD | NO_ROLE << ROLE_SHIFT;
constexpr Move NO_MOVE = 0;

// `square ^ x` mirrors the board, or for `BEHIND` steps between a pawn and its en passant square.
constexpr int FLIP_RANKS = 56, FLIP_FILES = 7, BEHIND = 8;

DEVICE Square square_of(Man man) { return man & SQUARE_BITS; }
ANYWHERE Role role_of(u32 man_or_move) { return man_or_move >> ROLE_SHIFT & 7; }
DEVICE Placement placement(u32 man_or_move) { return man_or_move % PLACEMENTS; }
ANYWHERE Square origin(Move move) { return move >> ORIGIN_SHIFT; }
ANYWHERE Square target(Move move) { return move & SQUARE_BITS; }

DEVICE bool stands_on(Man man, Square square) {
    return (man & (OFF_BOARD | SQUARE_BITS)) == square;
}

DEVICE Bitboard bit(Man man) { return Bitboard(man != CAPTURED) << square_of(man); }
DEVICE bool has(Bitboard squares, Square square) { return squares >> square & 1; }
DEVICE Bitboard occupancy(Man man) { return all_or(bit(man)); }

DEVICE Color lane_color() { return lane() >> 4; }

// One side's half of `lanes`, or of any other word with 16 bits for each.
DEVICE u32 of_side(Lanes lanes, Color side) { return lanes >> MEN_PER_SIDE * side & 0xFFFF; }

// What the lane of this side's king has for `x`.
DEVICE u32 from_king(u32 x, Color side) { return from_lane(x, MEN_PER_SIDE * side); }

constexpr u64 WORTH_IN_PAWNS = packed<u64>(8, {1, 3, 3, 5, 9, 100});

// In centipawns.
DEVICE int worth(Role role) { return 100 * (WORTH_IN_PAWNS >> 8 * role & 255); }
