// The constants of the search, in centipawns and plies. A change to any changes the games.
#pragma once

#include "state.h"

// Near the fifty-move rule, a hashed value may no longer hold, and the evaluation fades.
constexpr int HASH_CUTOFF_CLOCK = 90, FADING_PLIES = 256, FIFTY_MOVES = 100;

constexpr Depth RAZORING_DEPTH = 2;
constexpr Value RAZORING_BASE = 100, RAZORING_PER_PLY = 150;

constexpr Depth REVERSE_FUTILITY_DEPTH = 8;
constexpr Value REVERSE_FUTILITY_BASE = 15, REVERSE_FUTILITY_PER_PLY = 55;

// The least that a search so deep is likely to leave of `value`.
DEVICE Value at_worst(Value value, Depth depth) {
    return value - REVERSE_FUTILITY_BASE - REVERSE_FUTILITY_PER_PLY * depth;
}

constexpr Depth NULL_MOVE_DEPTH = 3, NULL_MOVE_REDUCTION = 4, NULL_MOVE_DIVISOR = 3;
constexpr Value NULL_MOVE_BASE = 70, NULL_MOVE_PER_PLY = 20;

constexpr Depth INTERNAL_REDUCTION_DEPTH = 4;

constexpr int QUIESCENCE_MOVES = 3, LATE_MOVE_BASE = 4;
constexpr Value DELTA_MARGIN = 150, FUTILITY_BASE = 70, FUTILITY_PER_PLY = 70;
// So much history lets a quiet move be pruned as if it had a ply more.
constexpr int HISTORY_PER_PRUNING_PLY = 4096;

// What an exchange must win.
constexpr Value GOOD_CAPTURE_THRESHOLD = -50;
constexpr Value NOISY_THRESHOLD_PER_PLY = -90, QUIET_THRESHOLD_PER_SQUARED_PLY = -22;

constexpr Depth REDUCTION_DEPTH = 3;
constexpr float REDUCTION_BASE = 0.8f, REDUCTION_SCALE = 0.42f;
constexpr float NON_PV_REDUCTION = 0.7f, NOT_IMPROVING_REDUCTION = 0.5f;
constexpr float CHECK_RELIEF = 0.9f, NOISY_RELIEF = 1.1f, HISTORY_PER_RELIEF = 4500;
constexpr int MOST_HISTORY_FOR_RELIEF = 7000;

constexpr Depth ASPIRATION_DEPTH = 4, DEPTH_LIMIT = 24;
constexpr Value ASPIRATION_BASE = 22, ASPIRATION_DIVISOR = 16;

// A depth in progress may run on to this many times the nodes, and so many more.
constexpr int HARD_LIMIT_FACTOR = 3, HARD_LIMIT_EXTRA = 500;
