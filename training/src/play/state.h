// What a search remembers, and in which of the card's memories.
#pragma once

#include "../chess/moves.h"

// Centipawns for the side to move.
using Value = int;
// Plies left to search. 0 is quiescence.
using Depth = int;
using Key = u32;
// The coloured placement that a move has led to.
using Arrival = u32;
// A move with its place in the order; see ordering.h.
using RankedMove = u32;

constexpr Value DRAW = 0, MATE = 30000, NO_VALUE = -32000;
// Anything beyond this is a mate.
constexpr Value DECISIVE = 29000;
constexpr Arrival AFTER_NULL_MOVE = NO_ROLE << ROLE_SHIFT;
constexpr int MAX_PLY = 32, HASH_ENTRIES = 8192;
// Enough to look back over fifty moves.
constexpr int KEYS_KEPT = 128;

DEVICE Arrival arrival_of(Move move, Color side) { return placement(move) | side << COLOR_SHIFT; }

enum Bound { LOWER = 1, UPPER = 2, EXACT = LOWER | UPPER };

struct alignas(16) HashEntry {
    Key key;
    Value value;
    i16 raw_eval;
    u16 move;
    i16 depth;
    i16 bound;
};

// A warp's part of global memory, which it keeps from game to game.
struct Memory {
    HashEntry table[HASH_ENTRIES];
    i16 history[2][MOVE_CODES];
    i16 continuations[COLORED_PLACEMENTS][PLACEMENTS];
};

// How the child in progress is being searched.
enum Stage : int { NULL_MOVE, REDUCED, ZERO_WINDOW, FULL_WINDOW };

// The changing part of a node, in registers while it is the current one.
struct alignas(16) Node {
    Value alpha, beta;
    Depth depth;
    Value best;
    int searched;
    Stage stage;
    RankedMove current;
    Move best_move;
};

// The part of a node that is settled once it has been entered.
struct Facts {
    Key key;
    Lanes checks;
    Arrival arrival;
    Move hash_move, killer;
    int halfmove_clock;
    Value raw_eval, eval;
    int is_pv, is_improving;
};

// A warp's part of shared memory.
struct Stack {
    Node nodes[MAX_PLY];
    Facts facts[MAX_PLY + 1];
    // Of the game and then of the line being searched, in a ring.
    Key keys[KEYS_KEPT];
    // Room for ranking the moves of one node.
    u16 moves[MOST_MOVES];
    u8 roles[SQUARES];
};
