// Static exchange evaluation.
#pragma once

#include "attacks.h"

// Whether the exchange that `move` begins wins at least `threshold` centipawns.
DEVICE bool wins_at_least(Man man, Color side, Bitboard occupied, Move move, int threshold) {
    Square from = origin(move), to = target(move);
    // The worth of the man that could be taken next.
    int stake = worth(role_of(move));
    // The victim's lane adds its worth, and the mover's what a promotion gains.
    int share = stands_on(man, to) ? worth(role_of(man))
        : stands_on(man, from)     ? stake - worth(role_of(man))
                                   : 0;
    int balance = int(all_sum(share)) - threshold;
    if (balance < 0 || balance >= stake) return balance >= 0;

    bool aims = has(reach(man), to) && !stands_on(man, from);
    Bitboard path = aims ? between(to, square_of(man)) : 0;
    occupied ^= 1ull << from;
    // A side takes back only if that would change the answer.
    for (int sign = -1, turn = !side; (balance >= 0) != (balance + sign * stake >= 0);
         sign = -sign, turn ^= 1) {
        bool can_take = aims && lane_color() == turn && !(path & occupied);
        Placement cheapest = ~all_max(can_take ? ~placement(man) : 0);
        if (cheapest == ~0u) break;
        balance += sign * stake;
        stake = worth(role_of(cheapest));
        occupied ^= 1ull << square_of(cheapest);
        aims &= placement(man) != cheapest;
    }
    return balance >= 0;
}
