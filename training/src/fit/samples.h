// Samples: the calm positions of the games, each with the result that it should lead us to expect.
#pragma once

#include "../play/tape.h"

// Turned so that White is to move.
struct Sample {
    // Each lane's placement, and in one word the ninth bits of them all.
    u8 low_bits[LANES];
    Lanes high_bits;
    // From 0 for a loss to 1 for a win.
    float target;
};

constexpr Placement HIGH_BIT = 256;

// How a target is made.
struct Blend {
    // The share of the next position's outlook in a position's own.
    float lookahead;
    float result_share;
    // Centipawns to a logit.
    float scale;
};

DEVICE float sigmoid(float x) { return 1 / (1 + expf(-x)); }

DEVICE Man man_of(const Sample& sample) {
    Man man = sample.low_bits[lane()] | (sample.high_bits >> lane() & 1) * HIGH_BIT
        | lane_color() << COLOR_SHIFT;
    return role_of(man) > KING ? CAPTURED : man;
}

// Each warp replays a tape, and adds its samples at `count`, as far as there is `room`.
KERNEL(8)
void unpack(const Word* tapes, int length, Blend blend, Sample* samples, u64* count, u64 room) {
    __shared__ float all_targets[WARPS_PER_BLOCK][LONGEST_GAME];
    float* targets = all_targets[warp_in_block()];
    const Word* game = tapes + size_t(warp()) * length;
    for (; *game != END_OF_TAPE; game += plies_of(*game) + 1) {
        // White's targets, from the last ply backwards.
        int plies = plies_of(*game), calm = 0;
        float result = result_of(*game) / 2.f, outlook = result;
        for (int ply = plies; ply--;) {
            float opinion = sigmoid(score_of(game[ply + 1]) * (ply & 1 ? -1 : 1) / blend.scale);
            outlook = opinion + blend.lookahead * (outlook - opinion);
            calm += bool(game[ply + 1] & CALM);
            targets[ply] = outlook + blend.result_share * (result - outlook);
        }

        u64 next = from_lane(lane() ? 0 : atomicAdd(count, u64(calm)), 0);
        Man man = starting_position(array_of(*game));
        for (int ply = 0; ply < plies && next < room; man = after(man, move_played(game[++ply]))) {
            if (!(game[ply + 1] & CALM)) continue;
            Man turned = ply & 1 ? from_lane(man, lane() ^ MEN_PER_SIDE) ^ FLIP_RANKS : man;
            Sample& sample = samples[next++];
            sample.low_bits[lane()] = turned;
            sample.high_bits = vote(turned & HIGH_BIT);
            sample.target = ply & 1 ? 1 - targets[ply] : targets[ply];
        }
        __syncwarp();
    }
}
