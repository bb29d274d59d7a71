// Starting positions, and making moves.
#pragma once

#include "attacks.h"

// A starting position. Any but the standard one has each back rank shuffled, and no castling.
using Array = u32;
constexpr Array STANDARD = 0;

constexpr int PIECES_PER_SIDE = 8;
constexpr int STARTING_ROLES =
    packed<int>(4, {KING, QUEEN, ROOK, ROOK, BISHOP, BISHOP, KNIGHT, KNIGHT});
constexpr int STARTING_FILES = packed<int>(4, {4, 3, 0, 7, 2, 5, 1, 6});

DEVICE Man starting_position(Array array) {
    int index = lane() % MEN_PER_SIDE;
    bool is_piece = index < PIECES_PER_SIDE;
    Role role = is_piece ? STARTING_ROLES >> 4 * index & 7 : PAWN;
    int file = is_piece ? STARTING_FILES >> 4 * index & 7 : index - PIECES_PER_SIDE;

    // The pieces draw lots, and line up by them.
    u32 lot = mix(array * LANES + lane()), place = 0;
    for (int other = 0; other < PIECES_PER_SIDE; other++) {
        place += from_lane(lot, (lane() & MEN_PER_SIDE) + other) < lot;
    }
    if (array != STANDARD && is_piece) file = place;

    int square = ((is_piece ? 0 : 8) + file) ^ FLIP_RANKS * lane_color();
    return square | role << ROLE_SHIFT | lane_color() << COLOR_SHIFT
        | (array == STANDARD && (role == KING || role == ROOK) ? SPECIAL : 0);
}

DEVICE Man after_null_move(Man man) { return role_of(man) == PAWN ? man & ~SPECIAL : man; }

DEVICE Man after(Man man, Move move) {
    Square from = origin(move), to = target(move);
    Man mover = all_or(stands_on(man, from) ? man : 0u), special = 0;
    if (role_of(mover) == PAWN) {
        if (man & SPECIAL && role_of(man) == PAWN && stands_on(man, to ^ BEHIND)) man = CAPTURED;
        // A double step is marked only if a pawn could take, so that repetitions have equal keys.
        if ((from ^ to) == 16
            && vote(role_of(man) == PAWN && (man ^ mover) & COLOR_BIT
                    && has(reach(man), to ^ BEHIND))) {
            special = SPECIAL;
        }
    } else if (role_of(mover) == KING && abs(int(from - to)) == 2
               && stands_on(man, to > from ? from + 3 : from - 4)) {
        // This is the rook that castles.
        return (man & (COLOR_BIT | ROLE_BITS)) | (from + to) / 2;
    }
    if (stands_on(man, from)) return placement(move) | (man & COLOR_BIT) | special;
    return stands_on(man, to) ? CAPTURED : after_null_move(man);
}
