// Judges a network on the samples that were held out.
#pragma once

#include "../network/accumulator.h"
#include "samples.h"

// Lopsided positions say little about the size of the values that matter.
constexpr float MOST_COMPARED_VALUE = 400;

enum Sum { SQUARED_ERROR, OURS_BY_REFERENCE, REFERENCE_SQUARED, SUMS };

// Each warp takes a sample, and each of its first lanes adds to one of the `sums`.
KERNEL(4)
void judge(const Network* network, const Network* reference, const Sample* samples, float scale,
           double* sums) {
    Man man = man_of(samples[warp()]);
    float ours = Accumulator().evaluate(network, man, WHITE);
    float theirs = Accumulator().evaluate(reference, man, WHITE);
    float error = sigmoid(ours / scale) - samples[warp()].target;
    float weight = fabsf(theirs) < MOST_COMPARED_VALUE ? theirs : 0;
    if (lane() < SUMS) {
        double* sum = sums + lane();
        float term = lane() == SQUARED_ERROR
            ? error * error
            : weight * (lane() == OURS_BY_REFERENCE ? ours : theirs);
        atomicAdd(sum, double(term));
    }
}

struct Verdict {
    // The mean squared error.
    double loss;
    // How many times larger our values are than the reference's, by least squares.
    double size;
};

inline Verdict validate(const Network* network, const Network* reference, const Sample* samples,
                        u64 count, float scale) {
    count -= count % WARPS_PER_BLOCK;
    OnCard<double> sums(SUMS);
    launch(judge, count, network, reference, samples, scale, sums.data());
    return {sums.fetch(SQUARED_ERROR) / count,
            sums.fetch(OURS_BY_REFERENCE) / sums.fetch(REFERENCE_SQUARED)};
}
