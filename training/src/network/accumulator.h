// The network's evaluation. Each lane keeps its share of both sides' neurons in registers.
#pragma once

#include "layout.h"

constexpr View NO_VIEW = ~0u;
// The lanes can add up only whole numbers, so their outputs are first multiplied by this.
constexpr int FIXED_POINT_ONE = 65536;

DEVICE half2 clipped_relu(half2 sum) {
    return __hmul2_sat(sum, __float2half2_rn(1.f / HIDDEN_ONE));
}

struct Accumulator {
    half2 sums[2][PARTS][PAIRS];
    // The position that the sums belong to.
    Man held = CAPTURED;
    View views[2] = {NO_VIEW, NO_VIEW};

    // Has the next evaluation start afresh, as it must with another network.
    DEVICE void forget() { views[WHITE] = views[BLACK] = NO_VIEW; }

    // Centipawns for `turn`. Only the men that differ from the last position cost anything, so
    // there is nothing to undo when the search takes a move back.
    DEVICE float evaluate(const Network* network, Man man, Color turn) {
        man &= ~SPECIAL;
        Lanes changed = vote(man != held);
        View view_if_king = network->views[lane_color()][square_of(man)];
        int bucket = bucket_of(man);
        float total = 0;
        UNROLL
        for (Color side = WHITE; side <= BLACK; side++) {
            View view = from_king(view_if_king, side);
            Lanes lanes = changed;
            // Both men in one word take one shuffle.
            u32 new_and_old = man | held << 16;
            if (view != views[side]) {
                views[side] = view;
                lanes = vote(man != CAPTURED);
                new_and_old = man | CAPTURED << 16;
                // Start again from the biases.
                UNROLL
                for (int part = 0; part < PARTS; part++) {
                    Chunk biases = load(chunks(network, BIAS_ROW), part);
                    UNROLL
                    for (int i = 0; i < PAIRS; i++) sums[side][part][i] = biases.pairs[i];
                }
            }
            for (; lanes; lanes &= lanes - 1) {
                u32 change = from_lane(new_and_old, first_lane(lanes));
                Man added = change & 0xFFFF, removed = change >> 16;
                if (removed == CAPTURED) {
                    add(side, chunks(network, added ^ view), 1);
                } else if (added == CAPTURED) {
                    add(side, chunks(network, removed ^ view), -1);
                } else {
                    add(side, chunks(network, removed ^ view), -1);
                    add(side, chunks(network, added ^ view), 1);
                }
            }
            total += output(side, network, bucket, turn);
        }
        held = man;
        float sum = int(all_sum(int(total * FIXED_POINT_ONE))) / float(FIXED_POINT_ONE);
        return (sum + float(network->rows[OUTPUT_BIAS_ROW][bucket])) * CENTIPAWNS_PER_UNIT;
    }

private:
    DEVICE void add(Color side, const uint4* row, float sign) {
        UNROLL
        for (int part = 0; part < PARTS; part++) {
            Chunk weights = load(row, part);
            UNROLL
            for (int i = 0; i < PAIRS; i++) {
                half2& sum = sums[side][part][i];
                sum = __hfma2(weights.pairs[i], __float2half2_rn(sign), sum);
            }
        }
    }

    // What this lane's neurons of one side add to the output.
    DEVICE float output(Color side, const Network* network, int bucket, Color turn) const {
        half2 sum = __float2half2_rn(0);
        Row row = FIRST_OUTPUT_ROW + 2 * bucket + (side ^ turn);
        UNROLL
        for (int part = 0; part < PARTS; part++) {
            Chunk weights = load(chunks(network, row), part);
            UNROLL
            for (int i = 0; i < PAIRS; i++) {
                half2 clipped = clipped_relu(sums[side][part][i]);
                sum = __hfma2(__hmul2(clipped, clipped), weights.pairs[i], sum);
            }
        }
        return float(sum.x) + float(sum.y);
    }
};
