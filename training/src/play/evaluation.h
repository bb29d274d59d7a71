// Static evaluation: the network, but for a bare king and for material that cannot win.
#pragma once

#include "../network/accumulator.h"
#include "state.h"

constexpr Value MOST_EVAL = 2400, SURE_WIN = 2500;
// By role. A side needs `WINNING_FORCE` in all, which neither one bishop nor two knights have.
constexpr int FORCES = packed<int>(4, {3, 1, 2, 3, 3, 0}), WINNING_FORCE = 3;

DEVICE Value evaluate(Accumulator& accumulator, const Network* network, Man man, Color side) {
    Value value = clamped(accumulator.evaluate(network, man, side), -MOST_EVAL, MOST_EVAL);
    u32 forces = all_sum((FORCES >> 4 * role_of(man) & 15) << MEN_PER_SIDE * lane_color());
    int ours = of_side(forces, side), theirs = of_side(forces, !side);
    if (min(ours, theirs) >= WINNING_FORCE) return value;
    if (!(ours && theirs) && vote(role_of(man) == ROOK || role_of(man) == QUEEN)) {
        return (ours ? SURE_WIN : -SURE_WIN) + value / 8;
    }
    return (value > 0 ? ours : theirs) >= WINNING_FORCE ? value : DRAW;
}
