// Which squares a man attacks.
#pragma once

#include "man.h"

enum Line { RANK, FILE_LINE, ANTIDIAGONAL, DIAGONAL, LINES };

struct Geometry {
    // What a man attacks on an empty board.
    Bitboard reach[COLORED_PLACEMENTS];
    // The other squares of each line through a square.
    Bitboard lines[SQUARES][LINES];
    Bitboard between[SQUARES][SQUARES];
};

__device__ Geometry geometry;

inline void set_up_geometry() {
    static Geometry tables;
    for (int from = 0; from < SQUARES; from++) {
        for (int to = 0; to < SQUARES; to++) {
            int files = to % 8 - from % 8, ranks = to / 8 - from / 8;
            int distance = std::max(abs(files), abs(ranks));
            bool is_straight = (files == 0) != (ranks == 0);
            bool is_diagonal = files != 0 && abs(files) == abs(ranks);
            if (is_straight || is_diagonal) {
                Line straight = ranks == 0 ? RANK : FILE_LINE;
                Line diagonal = files == ranks ? DIAGONAL : ANTIDIAGONAL;
                tables.lines[from][is_straight ? straight : diagonal] |= 1ull << to;
                for (int step = 1; step < distance; step++) {
                    tables.between[from][to] |= 1ull << (from + (to - from) / distance * step);
                }
            }
            for (Color color : {WHITE, BLACK}) {
                bool reaches[NO_ROLE];
                reaches[PAWN] = abs(files) == 1 && ranks == (color == WHITE ? 1 : -1);
                reaches[KNIGHT] = abs(files * ranks) == 2;
                reaches[BISHOP] = is_diagonal;
                reaches[ROOK] = is_straight;
                reaches[QUEEN] = is_diagonal || is_straight;
                reaches[KING] = distance == 1;
                for (Role role = PAWN; role <= KING; role++) {
                    Man man = color << COLOR_SHIFT | role << ROLE_SHIFT | from;
                    tables.reach[man] |= Bitboard(reaches[role]) << to;
                }
            }
        }
    }
    set_global(geometry, tables);
}

DEVICE Bitboard reach(Man man) { return geometry.reach[man % COLORED_PLACEMENTS]; }
DEVICE Bitboard between(Square from, Square to) { return geometry.between[from][to]; }

// What a queen on this man's square would attack, by hyperbola quintessence.
DEVICE Bitboard rays(Man man, Bitboard occupied) {
    Bitboard seen = 0, forward = 1ull << square_of(man), reverse = __brevll(forward);
    UNROLL
    for (int way = 0; way < LINES; way++) {
        Bitboard line = geometry.lines[square_of(man)][way], blockers = occupied & line;
        seen |= ((blockers - forward) ^ __brevll(__brevll(blockers) - reverse)) & line;
    }
    return seen;
}

DEVICE Bitboard attacks(Man man, Bitboard rays) {
    return reach(man) & (role_of(man) == KNIGHT ? ~0ull : rays);
}

// The men of both sides that attack the other's king.
DEVICE Lanes checkers(Man man, Bitboard occupied) {
    Square king = square_of(from_lane(man, ~lane() & MEN_PER_SIDE));
    return vote(has(reach(man), king) && !(between(king, square_of(man)) & occupied));
}
