// AdamW, with a step for each zone and one that all zones share, so that a rare zone learns from
// the common ones.
#pragma once

#include "gradient.h"

constexpr float MOMENTUM_KEPT = 0.9f, MOMENTUM_ADDED = 0.1f;
constexpr double VARIANCE_KEPT = 0.999;
constexpr float VARIANCE_ADDED = 0.001f;
// It is large because gradients are scaled, and summed over a batch.
constexpr float EPSILON = 0.2f;
// The engine multiplies an output weight by a neuron in 16 bits.
constexpr float MOST_WEIGHT = 1.98f;

constexpr int WARPS_PER_ROW = WIDTH / LANES, OPTIMIZER_WARPS = ROWS_PER_ZONE * WARPS_PER_ROW;

struct Step {
    float rate, decay;
    // A zone's own step, relative to the shared one.
    float zone_rate;
    float most_input_weight;
    // Adam's correction for a variance that starts at 0.
    float bias_correction;
    // Multiplies the output weights and biases.
    float gain;
    int zones;
    // Rounds the output weights as a file does, and leaves them there.
    bool freezes_output;
};

DEVICE float adam(Parameters* parameters, Row row, int neuron, float slope, float bias_correction) {
    float momentum = parameters->momentum[row][neuron] =
        MOMENTUM_KEPT * parameters->momentum[row][neuron] + MOMENTUM_ADDED * slope;
    float variance = parameters->variance[row][neuron] =
        float(VARIANCE_KEPT) * parameters->variance[row][neuron] + VARIANCE_ADDED * slope * slope;
    return momentum / (sqrtf(variance / bias_correction) + EPSILON);
}

// Each lane moves one weight in every zone, clears its gradient, and rounds it into `network`.
KERNEL(8)
void optimize(Network* network, Parameters* parameters, Step step) {
    Row row = warp() / WARPS_PER_ROW;
    int neuron = warp() % WARPS_PER_ROW * LANES + lane();
    bool is_input = role_of(row) <= KING;
    bool is_output = row >= FIRST_OUTPUT_ROW && row < OUTPUT_BIAS_ROW;
    if (!is_input && !is_output && row != BIAS_ROW && row != OUTPUT_BIAS_ROW) return;
    int zones = is_input ? step.zones : 1;
    float limit = is_input ? step.most_input_weight : MOST_WEIGHT;

    float slopes[MOST_ZONES], total = 0;
    UNROLL
    for (int zone = 0; zone < MOST_ZONES; zone++) {
        slopes[zone] = zone < zones ? parameters->gradient[ROWS_PER_ZONE * zone + row][neuron] : 0;
        total += slopes[zone];
    }
    float shared = adam(parameters, ROWS + row, neuron, total, step.bias_correction);

    UNROLL
    for (int zone = 0; zone < MOST_ZONES; zone++) {
        if (zone >= zones) continue;
        Row zoned = ROWS_PER_ZONE * zone + row;
        float weight = parameters->weights[zoned][neuron];
        float own = zones > 1
            ? step.zone_rate * adam(parameters, zoned, neuron, slopes[zone], step.bias_correction)
            : 0;
        if (row >= FIRST_OUTPUT_ROW) weight *= step.gain;
        weight = is_output && step.freezes_output
            ? rintf(OUTPUT_ONE * weight) / OUTPUT_ONE
            : weight - step.rate * (shared + own + step.decay * weight);
        weight = fminf(fmaxf(weight, -limit), limit);
        parameters->weights[zoned][neuron] = weight;
        parameters->gradient[zoned][neuron] = 0;
        network->rows[zoned][neuron] =
            half(row >= FIRST_OUTPUT_ROW ? weight : rintf(HIDDEN_ONE * weight));
    }
}
