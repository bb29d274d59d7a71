// Move generation: each lane lists the moves of its own man.
#pragma once

#include "attacks.h"

// Three for each lane. Any more are dropped, which games hardly ever need.
constexpr int MOVES_PER_LANE = 3, MOST_MOVES = MOVES_PER_LANE * LANES;

// The files of a back rank.
constexpr int A_FILE = 1, B_FILE = 2, C_FILE = 4, D_FILE = 8, F_FILE = 32, G_FILE = 64,
              H_FILE = 128;

constexpr int SECOND_RANK = 1, SEVENTH_RANK = 6, PROMOTIONS = 4;

// Fills `list` with the moves, or only the captures and queenings, and returns their number. Some
// may leave the king in check. `attacked` is what this lane's man attacks.
DEVICE int list_moves(Man man, Color side, Bitboard occupied, Bitboard attacked, Lanes checks,
                      bool noisy_only, u16* list) {
    bool is_ours = lane_color() == side;
    Bitboard theirs = all_or(is_ours ? 0 : bit(man)), unsafe = all_or(is_ours ? 0 : attacked);
    Bitboard en_passant = 0;
    if (Man pawn = all_or(man & SPECIAL && role_of(man) == PAWN ? man : 0u)) {
        en_passant = 1ull << (square_of(pawn) ^ BEHIND);
    }

    int from = square_of(man), rank = (from >> 3) ^ 7 * side, moves_per_target = 1;
    Bitboard targets = attacked & (noisy_only ? theirs : theirs | ~occupied);
    if (role_of(man) == PAWN) {
        Bitboard step = (side ? bit(man) >> 8 : bit(man) << 8) & ~occupied;
        Bitboard double_step = (side ? step >> 8 : step << 8) & ~occupied;
        targets = attacked & (theirs | en_passant);
        targets |= noisy_only && rank < SEVENTH_RANK ? 0
            : rank == SECOND_RANK                    ? step | double_step
                                                     : step;
        if (rank == SEVENTH_RANK && !noisy_only) moves_per_target = PROMOTIONS;
    }

    if (checks) {
        // Evasions.
        Square king = square_of(from_king(man, side));
        Man checker = from_lane(man, first_lane(checks));
        if (role_of(man) != KING) {
            targets &= between(king, square_of(checker)) | bit(checker) | en_passant;
        }
    } else if (!noisy_only) {
        // Castling.
        u32 rooks = all_or(is_ours && man & SPECIAL && role_of(man) == ROOK ? 1u << from % 8 : 0u);
        u32 taken = occupied >> FLIP_RANKS * side, barred = taken | unsafe >> FLIP_RANKS * side;
        if (role_of(man) == KING && man & SPECIAL) {
            int king_side = rooks & H_FILE && !(barred & (F_FILE | G_FILE)) ? G_FILE : 0;
            int queen_side =
                rooks & A_FILE && !((barred & (C_FILE | D_FILE)) | (taken & B_FILE)) ? C_FILE : 0;
            targets |= Bitboard(king_side | queen_side) << FLIP_RANKS * side;
        }
    }
    if (role_of(man) == KING) targets &= ~unsafe;
    if (!is_ours) targets = 0;

    // A prefix sum over the side's lanes gives each its part of the list.
    u32 count = __popcll(targets) * moves_per_target, end = count, total = all_sum(count);
    if (!total) return 0;
    UNROLL
    for (int step = 1; step < MEN_PER_SIDE; step *= 2) {
        end += from_lane(end, lane() - step) * (lane() % MEN_PER_SIDE >= step);
    }
    u32 next = end - count;
    Move stem = from << ORIGIN_SHIFT;
    stem |= (role_of(man) == PAWN && rank == SEVENTH_RANK ? QUEEN : role_of(man)) << ROLE_SHIFT;
    for (; moves_per_target--; stem -= 1 << ROLE_SHIFT) {
        for (Bitboard left = targets; left && next < MOST_MOVES; left &= left - 1) {
            list[next++] = stem + __ffsll(left) - 1;
        }
    }
    __syncwarp();
    return min(total, u32(MOST_MOVES));
}
