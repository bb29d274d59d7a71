// Move ordering. Each lane holds three moves in registers, and the best is found by one `all_max`.
#pragma once

#include "state.h"

// A `RankedMove` is the move + NOISY + GIVES_CHECK + (rank << RANK_SHIFT).
constexpr RankedMove MOVE_BITS = MOVE_CODES - 1, NOISY = 1 << 15, GIVES_CHECK = 1 << 16;
constexpr int RANK_SHIFT = 17;
using LaneMoves = RankedMove[MOVES_PER_LANE];

using Rank = int;
constexpr Rank HASH_RANK = 32767, CAPTURE_RANK = 30000, KILLER_RANK = 29000, QUIET_RANK = 14000;
constexpr Rank LOSING_CAPTURE_RANK = 9000, LAST_RANK = 2;
// The ranks of moves that are not to be picked.
constexpr Rank SEARCHED = 1, PRUNED = 0;

constexpr Rank EN_PASSANT_BONUS = 100, QUEENING_BONUS = 800, CHECK_BONUS = 2500;
// For leaving a square that a lesser man attacks, and against entering one.
constexpr Rank THREAT_BASE = 2000, THREAT_PER_CENTIPAWN = 3;

constexpr int HISTORY_PER_PLY = 160, HISTORY_OFFSET = 60, MOST_HISTORY_STEP = 1100;
// Keeps a history within ±8192.
constexpr int GRAVITY_SHIFT = 13;

// Lets the root see only a random share of its moves: (seed << 4) + that share in sixteenths.
using Sieve = u32;
constexpr Sieve NO_SIEVE = 0;

DEVICE Sieve sieve_of(u32 seed, u32 sixteenths) { return seed << 4 | sixteenths; }
DEVICE bool passes(Sieve sieve, Move move) { return mix(sieve + move) >> 28 < (sieve & 15); }

DEVICE Rank rank_of(RankedMove ranked) { return ranked >> RANK_SHIFT; }
DEVICE Move move_of(RankedMove ranked) { return ranked & MOVE_BITS; }

DEVICE void rank_moves(Stack& stack, const Memory* memory, Sieve sieve, Man man, Color side,
                       Bitboard occupied, int ply, bool noisy_only, LaneMoves& moves) {
    const Facts& facts = stack.facts[ply];
    Bitboard seen = rays(man, occupied), attacked = attacks(man, seen);
    if (man != CAPTURED) stack.roles[square_of(man)] = role_of(man);
    int count = list_moves(man, side, occupied, attacked, facts.checks, noisy_only, stack.moves);

    // The opponent's attacks, by men up to each kind.
    Bitboard by_pawn = 0, by_minor = 0, by_rook = 0;
    // Its king without a role. Given ours, it attacks the squares from which we give check.
    Man their_king = 0;
    if (!noisy_only) {
        if (lane_color() == side) attacked = 0;
        by_pawn = all_or(role_of(man) == PAWN ? attacked : 0);
        by_minor = all_or(role_of(man) < ROOK ? attacked : 0);
        by_rook = all_or(role_of(man) < QUEEN ? attacked : 0);
        their_king = from_king(man, !side) & (COLOR_BIT | SQUARE_BITS);
        seen = from_lane(seen, MEN_PER_SIDE * !side);
    }

    UNROLL
    for (int i = 0; i < MOVES_PER_LANE; i++) {
        moves[i] = PRUNED;
        if (LANES * i + lane() >= count) continue;
        Move move = stack.moves[LANES * i + lane()];
        Square from = origin(move), to = target(move);
        Role mover = stack.roles[from];
        bool takes = occupied >> to & 1;
        RankedMove flags = NOISY;
        Rank rank;
        if (mover != role_of(move) && role_of(move) != QUEEN) {
            // An underpromotion.
            rank = LAST_RANK;
            flags = 0;
        } else if (takes || mover != role_of(move) || (mover == PAWN && (from ^ to) & 7)) {
            // The most valuable victim, and then the least valuable attacker.
            rank = CAPTURE_RANK + (takes ? worth(stack.roles[to]) : EN_PASSANT_BONUS)
                + (mover != role_of(move)) * QUEENING_BONUS - mover;
        } else {
            Bitboard threats = mover == PAWN || mover == KING ? 0
                : mover < ROOK                                ? by_pawn
                : mover == ROOK                               ? by_minor
                                                              : by_rook;
            flags = has(attacks(their_king | mover << ROLE_SHIFT, seen), to) ? GIVES_CHECK : 0;
            int history =
                memory->history[side][move] + memory->continuations[facts.arrival][placement(move)];
            rank = QUIET_RANK + history / 2 + (flags ? CHECK_BONUS : 0);
            int escapes = int(threats >> from & 1) - int(threats >> to & 1);
            rank += escapes * (THREAT_BASE + THREAT_PER_CENTIPAWN * worth(mover));
            rank = move == facts.killer ? KILLER_RANK : clamped(rank, LAST_RANK, KILLER_RANK - 1);
        }
        if (move == facts.hash_move) rank = HASH_RANK;
        if (ply || sieve == NO_SIEVE || passes(sieve, move)) {
            moves[i] = rank << RANK_SHIFT | flags | move;
        }
    }
}

DEVICE RankedMove best_of(const LaneMoves& moves) {
    return all_max(max(moves[0], max(moves[1], moves[2])));
}

DEVICE void rerank(LaneMoves& moves, RankedMove ranked, Rank rank) {
    UNROLL
    for (int i = 0; i < MOVES_PER_LANE; i++) {
        if (moves[i] == ranked) moves[i] = rank << RANK_SHIFT | ranked % (1 << RANK_SHIFT);
    }
}

// Prunes every move that is still to be searched, unless it has one of the flags `spared`.
DEVICE void prune_all_but(LaneMoves& moves, RankedMove spared) {
    UNROLL
    for (int i = 0; i < MOVES_PER_LANE; i++) {
        if (rank_of(moves[i]) & ~SEARCHED && !(moves[i] & spared)) moves[i] = PRUNED;
    }
}

// Rewards the quiet move that cut, at the cost of the quiet moves that were searched before it.
DEVICE void learn(Memory* memory, Facts& facts, const LaneMoves& moves, Color side, Move best,
                  Depth depth) {
    int step = min(HISTORY_PER_PLY * depth - HISTORY_OFFSET, MOST_HISTORY_STEP);
    UNROLL
    for (int i = 0; i < MOVES_PER_LANE; i++) {
        if (rank_of(moves[i]) == SEARCHED && !(moves[i] & NOISY)) {
            Move move = move_of(moves[i]);
            i16& history = memory->history[side][move];
            i16& continuation = memory->continuations[facts.arrival][placement(move)];
            int bonus = move == best ? step : -step;
            int old_history = history, old_continuation = continuation;
            history = old_history + bonus - (old_history * step >> GRAVITY_SHIFT);
            continuation = old_continuation + bonus - (old_continuation * step >> GRAVITY_SHIFT);
        }
    }
    facts.killer = best;
}
