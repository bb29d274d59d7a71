// Principal variation search for a warp. All lanes take the same path through it.
#pragma once

#include "../chess/exchange.h"
#include "../chess/position.h"
#include "evaluation.h"
#include "margins.h"
#include "ordering.h"

constexpr Key BLACK_TO_MOVE = 0x6A09E667;

struct Searcher {
    Stack& stack;
    Memory* memory;
    const Network* network;
    // Keeps two networks' hash entries apart.
    Key salt;
    Sieve sieve;
    int game_ply, nodes_left;
    Move choice;
    Accumulator accumulator;

    // Notes the position's key, and tells whether it is drawn by repetition or by fifty moves.
    DEVICE bool is_drawn(Man man, Color side, int ply) {
        Key key = all_sum(mix(man)) + side * BLACK_TO_MOVE;
        // Each lane looks at one earlier position.
        int back = 4 + 2 * lane(), clock = stack.facts[ply].halfmove_clock;
        stack.facts[ply].key = key ^ salt;
        key_at(game_ply + ply) = key;
        return vote(clock >= FIFTY_MOVES
                    || (back <= clock && key_at(game_ply + ply - back) == key));
    }

    // Deepens until `nodes` are spent, and leaves the move in `choice`. Adds the nodes to `spent`.
    DEVICE Value think(Man man, Color side, int nodes, u64& spent) {
        Value score = NO_VALUE, margin = MATE;
        int budget = nodes_left = HARD_LIMIT_FACTOR * nodes + HARD_LIMIT_EXTRA;
        choice = NO_MOVE;
        accumulator.forget();
        Depth depth = 1;
        Value center = 0;
        while (depth < DEPTH_LIMIT) {
            Value alpha = max(center - margin, -MATE - 1), beta = min(center + margin, MATE + 1);
            Value value = search(man, side, alpha, beta, depth);
            if (value == NO_VALUE) break;
            bool is_exact = abs(value - center) < margin || choice == NO_MOVE;
            center = value;
            margin *= 2;
            if (!is_exact) continue;
            score = value;
            margin = ++depth < ASPIRATION_DEPTH ? 2 * MATE
                                                : ASPIRATION_BASE + abs(value) / ASPIRATION_DIVISOR;
            if (choice == NO_MOVE || budget - nodes_left >= nodes) break;
        }
        spent += budget - nodes_left;
        return score;
    }

    DEVICE Key& key_at(int plies_played) { return stack.keys[plies_played & (KEYS_KEPT - 1)]; }
    DEVICE HashEntry& slot_for(Key key) { return memory->table[key % HASH_ENTRIES]; }

    DEVICE Value search(Man man, Color side, Value alpha, Value beta, Depth depth);
};

// The value of the root, or NO_VALUE if the nodes run out.
//
// A recursive call would spill the accumulator from its registers, so this is one loop with its own
// stack. `descend` is the call and `leave` the return:
//
//     enter → expand → pick → descend → (the child: enter … leave) → pick … → conclude → leave
DEVICE Value Searcher::search(Man man, Color side, Value alpha, Value beta, Depth depth) {
    // What each lane has of its own at each ply: its man and its moves.
    uint4 saved[MAX_PLY];
    Node node{alpha, beta, depth};
    LaneMoves moves;
    Bitboard occupied = occupancy(man);
    int ply = 0;
    Value value;
    Depth child_depth;

enter:;
    {
        Facts& facts = stack.facts[ply];
        if (--nodes_left < 0) return NO_VALUE;
        if (is_drawn(man, side, ply) && ply) {
            value = DRAW;
            goto leave;
        }

        // Hash cutoff.
        HashEntry entry = slot_for(facts.key);
        if (entry.key != facts.key) entry = {0, 0, NO_VALUE};
        bool is_pv = node.beta - node.alpha > 1;
        value = entry.value;
        if (!is_pv && entry.depth >= node.depth
            && entry.bound & (value >= node.beta ? LOWER : UPPER)
            && facts.halfmove_clock < HASH_CUTOFF_CLOCK) {
            goto leave;
        }

        // Static evaluation. `value` becomes that, or the hashed value where its bound says more.
        Value raw_eval = facts.checks    ? NO_VALUE
            : entry.raw_eval != NO_VALUE ? entry.raw_eval
                                         : evaluate(accumulator, network, man, side);
        Value eval = facts.checks ? NO_VALUE
                                  : raw_eval * (FADING_PLIES - facts.halfmove_clock) / FADING_PLIES;
        if (facts.checks || !(entry.bound & (value >= eval ? LOWER : UPPER))) value = eval;
        if (ply == MAX_PLY - 1) {
            value = facts.checks ? DRAW : value;
            goto leave;
        }
        bool is_improving = !facts.checks && (ply < 2 || eval > stack.facts[ply - 2].eval);
        bool may_prune = !is_pv && !facts.checks && abs(node.beta) < DECISIVE;

        // Razoring.
        if (may_prune && node.depth <= RAZORING_DEPTH
            && value + RAZORING_BASE + RAZORING_PER_PLY * node.depth < node.alpha) {
            node.depth = 0;
        }

        // Reverse futility pruning, or in quiescence standing pat.
        if (node.depth ? may_prune && node.depth <= REVERSE_FUTILITY_DEPTH
                    && at_worst(value, node.depth - is_improving) >= node.beta
                       : value >= node.beta) {
            if (!entry.key && lane() == 0) slot_for(facts.key) = {facts.key, 0, i16(raw_eval)};
            if (node.depth && value < DECISIVE) value = (value + node.beta) / 2;
            goto leave;
        }

        facts.raw_eval = raw_eval;
        facts.eval = eval;
        facts.is_pv = is_pv;
        facts.is_improving = is_improving;
        facts.hash_move = entry.move;
        stack.facts[ply + 1].killer = NO_MOVE;
        node.best = node.depth || facts.checks ? NO_VALUE : value;
        node.alpha = max(node.alpha, node.best);
        node.searched = node.best_move = 0;

        // Null move, unless zugzwang is likely for want of a piece.
        if (may_prune && node.depth >= NULL_MOVE_DEPTH && value >= node.beta
            && eval + NULL_MOVE_PER_PLY * node.depth >= node.beta + NULL_MOVE_BASE
            && facts.arrival != AFTER_NULL_MOVE
            && of_side(vote(role_of(man) >= KNIGHT && role_of(man) <= QUEEN), side)) {
            node.stage = NULL_MOVE;
            node.current = NO_MOVE;
            child_depth = max(node.depth - NULL_MOVE_REDUCTION - node.depth / NULL_MOVE_DIVISOR, 0);
            goto descend;
        }
    }

expand:
    // Internal iterative reduction.
    if (node.depth >= INTERNAL_REDUCTION_DEPTH && ply && !stack.facts[ply].hash_move) node.depth--;
    rank_moves(stack, memory, sieve, man, side, occupied, ply,
               !node.depth && !stack.facts[ply].checks, moves);

pick:;
    {
        const Facts& facts = stack.facts[ply];
        node.current = best_of(moves);
        Rank rank = node.current >> RANK_SHIFT;
        if (rank < LAST_RANK) goto conclude;
        bool is_noisy = node.current & NOISY, may_prune = node.best > -DECISIVE && ply;
        bool is_untested_capture = node.depth && rank >= CAPTURE_RANK && rank < HASH_RANK;
        float reduction = REDUCTION_BASE
            + REDUCTION_SCALE * __logf(max(node.depth, 1)) * __logf(node.searched + 1);

        // What the move's exchange must win, if anything.
        Value threshold = NO_VALUE;
        if (is_untested_capture) {
            threshold = GOOD_CAPTURE_THRESHOLD;
        } else if (may_prune && !node.depth) {
            // Quiescence, with delta pruning.
            if (!is_noisy || node.searched >= QUIESCENCE_MOVES) goto conclude;
            threshold = facts.checks ? 0 : max((node.alpha - facts.eval - DELTA_MARGIN) / 2, 0);
        } else if (may_prune && is_noisy) {
            threshold = NOISY_THRESHOLD_PER_PLY * node.depth;
        } else if (may_prune) {
            // Late move pruning and futility pruning.
            Depth left =
                max(node.depth - int(reduction) + (rank - QUIET_RANK) / HISTORY_PER_PRUNING_PLY, 0);
            int enough = LATE_MOVE_BASE + node.depth * node.depth;
            bool is_late = node.searched >= enough >> !(facts.is_improving | facts.is_pv);
            if (is_late
                || (!facts.checks && !(node.current & GIVES_CHECK)
                    && facts.eval + FUTILITY_BASE + FUTILITY_PER_PLY * left <= node.alpha)) {
                prune_all_but(moves, is_late ? NOISY : NOISY | GIVES_CHECK);
                goto pick;
            }
            threshold = QUIET_THRESHOLD_PER_SQUARED_PLY * left * left;
        }

        // A capture that fails its first test waits behind the quiet moves.
        bool loses = threshold != NO_VALUE
            && !wins_at_least(man, side, occupied, move_of(node.current), threshold);
        rerank(moves, node.current,
               !loses                    ? SEARCHED
                   : is_untested_capture ? rank - CAPTURE_RANK + LOSING_CAPTURE_RANK
                                         : PRUNED);
        if (loses) goto pick;

        // Late move reductions.
        child_depth = max(node.depth - 1, 0);
        node.stage = facts.is_pv && node.searched && node.depth ? ZERO_WINDOW : FULL_WINDOW;
        if (node.depth >= REDUCTION_DEPTH && node.searched > !ply) {
            reduction += NON_PV_REDUCTION * !facts.is_pv
                + NOT_IMPROVING_REDUCTION * !facts.is_improving
                - CHECK_RELIEF * bool(node.current & GIVES_CHECK)
                - (is_noisy ? NOISY_RELIEF
                            : min(rank - QUIET_RANK, MOST_HISTORY_FOR_RELIEF) / HISTORY_PER_RELIEF);
            if (reduction >= 1) {
                child_depth = max(child_depth - int(reduction), 1);
                node.stage = REDUCED;
            }
        }
    }

descend:;
    {
        Move move = move_of(node.current);
        Man next = move ? after(man, move) : after_null_move(man);
        Bitboard next_occupied = occupancy(next);
        Lanes checks = checkers(next, next_occupied);
        bool is_illegal = of_side(checks, !side);
        if (is_illegal) goto pick;

        bool is_irreversible = vote(next != man && (next == CAPTURED || role_of(man) == PAWN));
        Facts& child = stack.facts[ply + 1];
        child.checks = checks;
        child.halfmove_clock = is_irreversible ? 0 : stack.facts[ply].halfmove_clock + 1;
        child.arrival = move ? arrival_of(move, side) : AFTER_NULL_MOVE;

        stack.nodes[ply] = node;
        saved[ply++] = {man, moves[0], moves[1], moves[2]};
        node = {node.stage == FULL_WINDOW ? -node.beta : -node.alpha - 1, -node.alpha, child_depth};
        man = next;
        occupied = next_occupied;
        side ^= 1;
        goto enter;
    }

conclude:;
    {
        const Facts& facts = stack.facts[ply];
        value = node.best != NO_VALUE ? node.best : facts.checks ? ply - MATE : DRAW;
        // A shallow fail-high is drawn towards beta.
        if (value >= node.beta && node.depth && ply && abs(value) < DECISIVE
            && abs(node.beta) < DECISIVE) {
            value = (value * node.depth + node.beta) / (node.depth + 1);
        }
        i16 bound = value >= node.beta ? LOWER : node.best_move && node.depth ? EXACT : UPPER;
        // The value of a sieved root is not that of its position.
        if (lane() == 0 && (ply || sieve == NO_SIEVE)) {
            HashEntry entry = {facts.key, value, i16(facts.raw_eval)};
            entry.move = node.best_move ? node.best_move : facts.hash_move;
            entry.depth = node.depth;
            entry.bound = bound;
            slot_for(facts.key) = entry;
        }
    }

leave:;
    {
        __syncwarp();
        if (!ply) return value;
        uint4 own = saved[--ply];
        node = stack.nodes[ply];
        man = own.x;
        moves[0] = own.y;
        moves[1] = own.z;
        moves[2] = own.w;
        occupied = occupancy(man);
        side ^= 1;
        value = -value;

        if (node.stage == NULL_MOVE) {
            if (value < node.beta) goto expand;
            if (value > DECISIVE) value = node.beta;
            goto leave;
        }

        // A re-search, at full depth and then with the full window.
        if (value > node.alpha && node.stage != FULL_WINDOW) {
            node.stage =
                node.stage == REDUCED && stack.facts[ply].is_pv ? ZERO_WINDOW : FULL_WINDOW;
            child_depth = node.depth - 1;
            goto descend;
        }

        node.searched++;
        node.best = max(node.best, value);
        if (value <= node.alpha) goto pick;
        node.alpha = value;
        node.best_move = move_of(node.current);
        if (!ply) choice = node.best_move;
        if (value < node.beta) goto pick;

        // Beta cutoff.
        if (node.depth && !(node.current & NOISY)) {
            learn(memory, stack.facts[ply], moves, side, node.best_move, node.depth);
        }
        goto conclude;
    }
}
