// Backpropagation. The forward pass is the search's own evaluation, on the rounded weights.
//
// Adding each sample's gradient to each of its rows of weights would take too many atomic steps. So
// `forward` writes a sample's gradient once, as terms, and lists for each row the terms that belong
// to it; then `backward` adds up those lists.
#pragma once

#include "../network/accumulator.h"
#include "samples.h"

// The most samples in one forward and backward pass. A batch is several passes.
constexpr int PASS_SAMPLES = 8192;
// For each side, one for its sums and one for its output weights.
constexpr int TERMS_PER_SAMPLE = 4;
// A row's list is cut into runs of this many terms, so that the warps get equal work.
constexpr int RUN_TERMS = 128;
// Keeps gradients within the range of 16-bit floats.
constexpr float LOSS_SCALE = 1024;
// At an error of one over this, the gradient is the same for every power.
constexpr float ERROR_SCALE = 10;

struct Pass {
    half terms[TERMS_PER_SAMPLE * PASS_SAMPLES][WIDTH];
    u16 lists[ROWS][2 * PASS_SAMPLES];
    // Each is (row << 16) + where in the row's list it starts.
    u32 runs[ROWS + PASS_SAMPLES];

    // To be cleared before each pass.
    struct Counts {
        u32 listed[ROWS], runs;
    } counts;
};

struct Parameters {
    float weights[ROWS][WIDTH];
    float gradient[ROWS][WIDTH];
    // Adam's moments, for each zone and then for what all zones share.
    float momentum[ROWS + ROWS_PER_ZONE][WIDTH];
    float variance[ROWS + ROWS_PER_ZONE][WIDTH];
};

DEVICE void list_term(Pass* pass, u32 row, u32 term) {
    u32 place = atomicAdd(&pass->counts.listed[row], 1u);
    pass->lists[row][place] = term;
    if (place % RUN_TERMS == 0) pass->runs[atomicAdd(&pass->counts.runs, 1u)] = row << 16 | place;
}

// Each warp takes a sample, in steps of `stride` from `first`. The loss is |error| ^ `power`.
KERNEL(IS_WIDE ? 5 : 8)
void forward(const Network* network, const Sample* samples, u64 count, u64 first, u64 stride,
             float scale, float power, Pass* pass, Parameters* parameters) {
    const Sample& sample = samples[(first + warp() * stride) % count];
    Man man = man_of(sample);
    Accumulator accumulator;
    float expected = sigmoid(accumulator.evaluate(network, man, WHITE) / scale);
    float error = expected - sample.target;
    // Of the loss by the output, but for a constant factor, which Adam does not see.
    float slope = LOSS_SCALE * error * powf(ERROR_SCALE * fabsf(error) + 1e-9f, power - 2)
        * expected * (1 - expected);

    int bucket = bucket_of(man);
    if (lane() == 0) atomicAdd(&parameters->gradient[OUTPUT_BIAS_ROW][bucket], slope);
    UNROLL
    for (Color side = WHITE; side <= BLACK; side++) {
        int term = TERMS_PER_SAMPLE * warp() + 2 * side;
        Row output_row = FIRST_OUTPUT_ROW + 2 * bucket + side;
        if (man != CAPTURED) list_term(pass, man ^ accumulator.views[side], term);
        if (lane() < 2) list_term(pass, lane() ? output_row : BIAS_ROW, term + lane());
        UNROLL
        for (int part = 0; part < PARTS; part++) {
            Chunk weights = load(chunks(network, output_row), part), by_sum, by_output;
            UNROLL
            for (int i = 0; i < PAIRS; i++) {
                float2 hidden = __half22float2(clipped_relu(accumulator.sums[side][part][i]));
                float2 weight = __half22float2(weights.pairs[i]);
                by_sum.pairs[i] =
                    __floats2half2_rn(hidden.x < 1 ? 2 * slope * weight.x * hidden.x : 0,
                                      hidden.y < 1 ? 2 * slope * weight.y * hidden.y : 0);
                by_output.pairs[i] =
                    __floats2half2_rn(slope * hidden.x * hidden.x, slope * hidden.y * hidden.y);
            }
            reinterpret_cast<uint4*>(pass->terms[term])[LANES * part + lane()] = by_sum.bits;
            reinterpret_cast<uint4*>(pass->terms[term + 1])[LANES * part + lane()] = by_output.bits;
        }
    }
}

// A warp's job is to add up one part of the terms in one run.
KERNEL(8)
void backward(Pass* pass, Parameters* parameters, int warps) {
    // As many as one load takes from a list.
    constexpr int AT_ONCE = 8;
    for (u32 job = warp(); job < pass->counts.runs * PARTS; job += warps) {
        u32 run = pass->runs[job / PARTS], row = run >> 16, first = run & 0xFFFF;
        u32 chunk = job % PARTS * LANES + lane();
        int length = min(pass->counts.listed[row] - first, u32(RUN_TERMS));
        float2 sums[PAIRS] = {};
        for (int done = 0; done < length; done += AT_ONCE) {
            Chunk terms[AT_ONCE];
            uint4 listed = __ldg(reinterpret_cast<const uint4*>(&pass->lists[row][first + done]));
            u32 listed_pairs[] = {listed.x, listed.y, listed.z, listed.w};
            UNROLL
            for (int i = 0; i < AT_ONCE; i++) {
                if (done + i >= length) continue;
                u32 term = listed_pairs[i / 2] >> i % 2 * 16 & 0xFFFF;
                terms[i].bits = __ldg(reinterpret_cast<const uint4*>(pass->terms[term]) + chunk);
            }
            // Two terms are added in 16 bits, which halves the conversions.
            UNROLL
            for (int i = 0; i < AT_ONCE; i += 2) {
                UNROLL
                for (int j = 0; j < PAIRS; j++) {
                    float2 both = __half22float2(__hadd2(terms[i].pairs[j], terms[i + 1].pairs[j]));
                    sums[j].x += both.x;
                    sums[j].y += both.y;
                }
            }
        }
        UNROLL
        for (int j = 0; j < PAIRS; j += 2) {
            atomicAdd(reinterpret_cast<float4*>(parameters->gradient[row]) + 2 * chunk + j / 2,
                      float4{sums[j].x, sums[j].y, sums[j + 1].x, sums[j + 1].y});
        }
    }
}
