// Self-play and matches. Each warp plays one game after another, until its tape is full.
#pragma once

#include "search.h"
#include "tape.h"

constexpr int GAMES_PER_SCHEDULER = IS_WIDE ? 6 : 10;
// No game is begun with only this many words left.
constexpr int TAPE_RESERVE = 64;

// An opening move is the best of a random share of the moves. The greater that share, here in
// sixteenths, the longer the opening.
constexpr int SHARES = 6, OPENING_SHARES = packed<int>(4, {3, 4, 6, 8, 11, 13});
constexpr int OPENING_BASE = 5, OPENING_SPREAD = 6, OPENING_NODES = 40;
// A game is dropped if its opening leaves a side further ahead.
constexpr Value MATCH_ADVANTAGE = 120, USUAL_ADVANTAGE = 200, LOPSIDED_ADVANTAGE = 500;
// One game in so many.
constexpr int SHUFFLED_ODDS = 16, LOPSIDED_ODDS = 4, LONG_ODDS = 8;

// Adjudication. A long game is played further out, so that the network sees endings too.
constexpr Value WINNING_SCORE = 750, LONG_WINNING_SCORE = 1600, LEVEL_SCORE = 10;
constexpr int WINNING_PLIES = 4, LEVEL_PLIES = 8, LONG_LEVEL_PLIES = 24, EARLIEST_DRAW = 60;

constexpr Value MOST_CALM_SCORE = 1999;
constexpr Result UNFINISHED = -1;
constexpr Key SECOND_NETWORK_SALT = 0x3C6EF372;

struct Totals {
    u64 nodes, positions, calm;
    // By `Result`, which in a match counts for the first network and not for White.
    u64 results[3];
};

struct Schedule {
    // The same twice for self-play. In a match, they change colours at random.
    const Network* networks[2];
    Memory* memories;
    Word* tapes;
    Totals* totals;
    int tape_length, nodes;
    u32 seed;
};

KERNEL(GAMES_PER_SCHEDULER)
void play(Schedule schedule) {
    __shared__ Stack stacks[WARPS_PER_BLOCK];
    Searcher searcher{stacks[warp_in_block()], schedule.memories + warp()};
    Facts& root = searcher.stack.facts[0];
    int length = schedule.tape_length;
    Word* tape = schedule.tapes + size_t(warp()) * length;
    u32 used = 0;
    bool is_match = schedule.networks[0] != schedule.networks[1];
    u64 nodes = 0;
    for (int attempt = 0; attempt < length && used + TAPE_RESERVE < u32(length); attempt++) {
        // Each choice takes other bits of the dice.
        u32 dice = mix(mix(mix(schedule.seed) + warp()) + attempt), more_dice = mix(dice);
        u32 white_network = more_dice >> 31;
        Array array = !is_match && more_dice % SHUFFLED_ODDS == 0 ? dice >> ARRAY_SHIFT : STANDARD;
        u32 share = OPENING_SHARES >> 4 * (dice % SHARES) & 15;
        int opening = OPENING_BASE + share / 2 + (more_dice >> 4) % OPENING_SPREAD;
        bool is_long = is_match || (more_dice >> 12) % LONG_ODDS == 0;
        Value most_advantage = is_match         ? MATCH_ADVANTAGE
            : (more_dice >> 16) % LOPSIDED_ODDS ? USUAL_ADVANTAGE
                                                : LOPSIDED_ADVANTAGE;

        Result result = UNFINISHED;
        int ply = 0, halfmove_clock = 0, calm = 0;
        // Plies in a row with such a score. Black's winning streak is negative.
        int winning_streak = 0, level_streak = 0;
        Man man = starting_position(array);
        Arrival arrival = 0;
        while (used + ply + 2 < u32(length)) {
            Color side = ply & 1;
            Lanes checks = checkers(man, occupancy(man));
            root.checks = checks;
            root.halfmove_clock = halfmove_clock;
            root.arrival = arrival;
            root.killer = NO_MOVE;
            searcher.game_ply = ply;
            searcher.network = side ^ white_network ? schedule.networks[1] : schedule.networks[0];
            searcher.salt = is_match && side ^ white_network ? SECOND_NETWORK_SALT : 0;
            searcher.sieve = ply < opening ? sieve_of(mix(dice + ply), share) : NO_SIEVE;
            if (searcher.is_drawn(man, side, 0) || ply == LONGEST_GAME) {
                result = DRAWN;
                break;
            }

            Value score =
                searcher.think(man, side, ply < opening ? OPENING_NODES : schedule.nodes, nodes);
            Value for_white = side ? -score : score;
            if (score == NO_VALUE || (ply == opening && abs(score) > most_advantage)) break;
            Move move = searcher.choice;
            if (move == NO_MOVE) {
                result = DRAWN + (for_white > 0) - (for_white < 0);
                break;
            }

            Man next = after(man, move);
            // The men that the move captures or promotes.
            Lanes changed = vote(role_of(next) != role_of(man));
            bool is_calm = ply >= opening && !checks && !changed && abs(score) <= MOST_CALM_SCORE;
            tape[used + ++ply] = ply_word(move, is_calm, score);
            halfmove_clock = changed || role_of(move) == PAWN ? 0 : halfmove_clock + 1;
            arrival = arrival_of(move, side);
            man = next;
            calm += is_calm;

            Value winning = is_long ? LONG_WINNING_SCORE : WINNING_SCORE;
            winning_streak = for_white > winning ? max(winning_streak, 0) + 1
                : for_white < -winning           ? min(winning_streak, 0) - 1
                                                 : 0;
            level_streak = abs(score) <= LEVEL_SCORE ? level_streak + 1 : 0;
            if (abs(winning_streak) >= WINNING_PLIES) {
                result = winning_streak > 0 ? WHITE_WINS : BLACK_WINS;
                break;
            }
            if (ply >= EARLIEST_DRAW
                && level_streak >= (is_long ? LONG_LEVEL_PLIES : LEVEL_PLIES)) {
                result = DRAWN;
                break;
            }
        }
        if (result < 0 && used + ply + 2 >= u32(length)) break;
        if (result < 0 || ply <= opening) continue;

        tape[used] = ply | result << RESULT_SHIFT | array << ARRAY_SHIFT;
        used += ply + 1;
        if (lane()) continue;
        Totals* totals = schedule.totals;
        atomicAdd(&totals->positions, u64(ply - opening));
        atomicAdd(&totals->calm, u64(calm));
        atomicAdd(&totals->results[is_match && white_network ? WHITE_WINS - result : result], 1ull);
    }
    tape[used] = END_OF_TAPE;
    if (lane() == 0) atomicAdd(&schedule.totals->nodes, nodes);
}
