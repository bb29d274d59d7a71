// `fit`: the training loop.
#pragma once

#include <numeric>

#include "../fit/dataset.h"
#include "../fit/optimizer.h"
#include "../fit/validation.h"
#include "../network/model.h"
#include "arguments.h"
#include "stopwatch.h"

constexpr int MOST_BATCH = 1 << 24, MOST_STEPS = 100'000'000, MOST_WARM_UP_STEPS = 200;

struct FitSettings {
    Blend blend;
    float rate, power;
    int batch;
    u32 held_out_tapes, seed;
    Step step = {};

    explicit FitSettings(const Arguments& arguments) {
        blend.lookahead = arguments.number("--lookahead", 0, 1);
        blend.result_share = arguments.number("--result-share", 0, 1);
        blend.scale = arguments.number("--scale", 10, 1000);
        rate = arguments.number("--rate", 0, 1);
        power = arguments.number("--power", 1, 3);
        batch = arguments.warps("--batch", MOST_BATCH);
        if (batch > PASS_SAMPLES && batch % PASS_SAMPLES) {
            arguments.refuse("--batch",
                             "less than or a multiple of " + std::to_string(PASS_SAMPLES));
        }
        held_out_tapes = arguments.warps("--held-out", MOST_TAPES);
        seed = arguments.whole("--seed", 0, UINT32_MAX);
        step.decay = arguments.number("--decay", 0, 1);
        step.zone_rate = arguments.number("--zone-rate", 0, 1);
        step.most_input_weight = arguments.number("--limit", 0.01, 1.98);
    }
};

// Steps of this size visit every sample once, far from those just before, which saves a shuffle.
inline u64 golden_stride(u64 count) {
    u64 stride = count * 0.6180339887;
    while (std::gcd(stride, count) > 1) stride++;
    return stride;
}

// It rises in a straight line, and falls in one to zero.
inline float rate_at(int step, int steps, float peak) {
    int warm_up_steps = std::min(MOST_WARM_UP_STEPS, steps / 8 + 1);
    return peak * std::min((step + 1.) / warm_up_steps, 1.) * (steps - step) / steps;
}

inline void train(Model& model, const Model& reference_model, const Dataset& dataset,
                  const FitSettings& settings, int steps) {
    OnCard<Network> network, reference;
    OnCard<Pass> pass;
    OnCard<Parameters> parameters;
    model.upload(network.data());
    reference_model.upload(reference.data());
    transfer(parameters.data()->weights, model.weights.data(), sizeof(Parameters::weights));

    float scale = settings.blend.scale;
    auto report = [&](const char* when) {
        Verdict verdict = validate(network.data(), reference.data(), dataset.held_out(),
                                   dataset.held_out_count(), scale);
        printf("%s: loss %.6f, size %.3f\n", when, verdict.loss, verdict.size);
        return verdict;
    };
    report("before");

    u64 count = dataset.training_count(), stride = golden_stride(count), first = 0;
    int pass_samples = std::min(settings.batch, PASS_SAMPLES), backward_warps = 2 * pass_samples;
    Step step = settings.step;
    step.zones = model.zones.count();
    for (int done = 0; done < steps; done++) {
        for (int taken = 0; taken < settings.batch; taken += pass_samples) {
            clear(&pass.data()->counts, sizeof(Pass::Counts));
            launch(forward, pass_samples, network.data(), dataset.training(), count, first, stride,
                   scale, settings.power, pass.data(), parameters.data());
            launch(backward, backward_warps, pass.data(), parameters.data(), backward_warps);
            first = (first + pass_samples * stride) % count;
        }
        step.rate = rate_at(done, steps, settings.rate);
        step.bias_correction = 1 - pow(VARIANCE_KEPT, done + 1);
        step.gain = 1;
        // Values would drift from one generation to the next, and the engine's margins with them.
        // So they are pinned to the reference's size, and the last eighth adapts to the rounding.
        if (done == steps * 7 / 8) {
            step.gain = 1 / report("pinning").size;
            if (!std::isfinite(step.gain) || step.gain <= 0) {
                fail("the fitted values bear no relation to the reference's; "
                     "try a lower --rate, more games or another --reference");
            }
            step.freezes_output = true;
            scale *= step.gain;
        }
        launch(optimize, OPTIMIZER_WARPS, network.data(), parameters.data(), step);
    }
    report("after");
    transfer(model.weights.data(), parameters.data()->weights, sizeof(Parameters::weights));
}

inline void run_fit(const Arguments& arguments) {
    FitSettings settings(arguments);
    u64 samples = 0, most_samples = u64(MOST_STEPS) * settings.batch;
    if (arguments.has("--samples")) {
        samples = arguments.whole("--samples", settings.batch, most_samples);
    }
    OutputFile output(arguments.text("-o"));
    Model model(arguments.operands[0]);
    Model reference = arguments.has("--reference") ? Model(arguments.text("--reference")) : model;
    model.rezone(arguments.has("--zones") ? Zones::parse(arguments.text("--zones")) : model.zones);
    model.widen(std::mt19937(settings.seed));

    set_up_geometry();
    std::vector<std::string> games(arguments.operands.begin() + 1, arguments.operands.end());
    Dataset dataset(games, settings.held_out_tapes, settings.blend);
    printf("%llu samples, and %llu held out\n", dataset.training_count(), dataset.held_out_count());
    if (!samples) samples = std::min(dataset.training_count(), most_samples);
    int steps = samples / settings.batch;
    if (steps == 0) fail("the samples do not fill a batch; give --samples or a smaller --batch");

    Stopwatch stopwatch;
    train(model, reference, dataset, settings, steps);
    double seconds = stopwatch.seconds();
    printf("%d steps in %.1f s, at %.0f samples a second\n", steps, seconds, samples / seconds);
    model.save(output);
}

inline Command fit_command() {
    std::vector<Option> options = {
        {"-o", "FITTED", "", "The file to write, which must be new"},
        {"--samples", "N", "", "How many to learn from, with repeats [each once]"},
        {"--batch", "N", "32768", "Samples in a step"},
        {"--rate", "X", "0.001", "The peak learning rate"},
        {"--decay", "X", "0.01", "Weight decay"},
        {"--limit", "X", "1.98", "The largest input weight"},
        {"--power", "X", "2.5", "The power of the error that is the loss"},
        {"--lookahead", "X", "0.8", "The share of later scores in a target"},
        {"--result-share", "X", "0.03", "The share of the game's result in a target"},
        {"--scale", "X", "160", "Centipawns to a logit"},
        {"--zones", "DIGITS", "", "The king's zone on a1 to d1, a2 and on; the last digit repeats"},
        {"--zone-rate", "X", "0.3", "A zone's own step, relative to the shared one"},
        {"--reference", "FILE", "", "The network whose size of values is kept [NETWORK]"},
        {"--held-out", "N", "48", "Tapes of the first file that only validate"},
        {"--seed", "N", "0", "For the weights of new neurons"},
    };
    return {.name = "fit",
            .operands = "NETWORK GAMES... -o FITTED",
            .summary = "Trains a network further, at this build's width.",
            .least_operands = 2,
            .most_operands = ANY_NUMBER,
            .options = options,
            .run = run_fit};
}
