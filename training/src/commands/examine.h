// `examine`: perft and the network's value, by which the tool is held to the engine.
#pragma once

#include "../chess/fen.h"
#include "../chess/moves.h"
#include "../chess/position.h"
#include "../network/accumulator.h"
#include "../network/model.h"
#include "arguments.h"

constexpr int MOST_PERFT_DEPTH = 7;

struct Findings {
    long long leaves, value;
};

KERNEL(1)
void examine(const Network* network, const Man* men, Color side, int depth, Findings* findings) {
    constexpr int PLIES = MOST_PERFT_DEPTH + 1, UNLISTED = -1;
    __shared__ u16 lists[PLIES][MOST_MOVES];
    if (warp()) return;
    Man line[PLIES] = {men[lane()]};
    int moves_left[PLIES] = {UNLISTED};
    long long leaves = 0;
    for (int ply = 0; ply >= 0;) {
        Color turn = side ^ (ply & 1);
        Bitboard occupied = occupancy(line[ply]);
        if (moves_left[ply] < 0) {
            Lanes checks = checkers(line[ply], occupied);
            bool is_legal = !of_side(checks, turn);
            leaves += is_legal && ply == depth;
            moves_left[ply] = !is_legal || ply == depth
                ? 0
                : list_moves(line[ply], turn, occupied,
                             attacks(line[ply], rays(line[ply], occupied)), checks, false,
                             lists[ply]);
        }
        if (moves_left[ply]) {
            line[ply + 1] = after(line[ply], lists[ply][--moves_left[ply]]);
            moves_left[++ply] = UNLISTED;
        } else {
            ply--;
        }
    }
    findings->leaves = leaves;
    findings->value = Accumulator().evaluate(network, line[0], side);
}

inline void run_examine(const Arguments& arguments) {
    int depth = arguments.whole("--depth", 0, MOST_PERFT_DEPTH);
    std::vector<Setup> setups(arguments.operands.begin() + 1, arguments.operands.end());
    Model model(arguments.operands[0]);

    set_up_geometry();
    OnCard<Network> network;
    OnCard<Man> men(LANES);
    OnCard<Findings> findings;
    model.upload(network.data());
    for (size_t i = 0; i < setups.size(); i++) {
        transfer(men.data(), &setups[i].men, sizeof setups[i].men);
        auto look = [&](int plies) {
            launch(examine, WARPS_PER_BLOCK, network.data(), men.data(), setups[i].turn, plies,
                   findings.data());
            return findings.fetch();
        };
        if (look(0).leaves == 0) {
            fail("bad FEN '" + arguments.operands[i + 1]
                 + "': the side that has moved is in check");
        }
        Findings found = look(depth);
        printf("perft %lld value %lld\n", found.leaves, found.value);
    }
}

inline Command examine_command() {
    return {.name = "examine",
            .operands = "NETWORK FEN...",
            .summary = "Prints perft, and the network's centipawns for the side to move.",
            .least_operands = 2,
            .most_operands = ANY_NUMBER,
            .options = {{"--depth", "N", "1", "Plies of perft, which drops moves past the 96th"}},
            .run = run_examine};
}
