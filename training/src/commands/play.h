// `play` and `match`.
#pragma once

#include "../network/model.h"
#include "../play/self_play.h"
#include "arguments.h"
#include "stopwatch.h"

constexpr u32 MOST_NODES = 100'000'000;

inline std::vector<Option> game_options() {
    return {
        {"--nodes", "N", "800", "Nodes a move, after which no new depth is begun"},
        {"--tapes", "N", std::to_string(SCHEDULERS * GAMES_PER_SCHEDULER),
         "Games played at once, each onto a tape"},
        {"--length", "N", "1024", "Words on a tape: one for each ply and each game"},
        {"--seed", "N", "0", "The same seed and options give the same games"},
    };
}

// Has the networks that are the operands play. Saves the games if there is an `output`.
inline Totals play_games(const Arguments& arguments, const OutputFile* output) {
    Tapes::Shape shape = {arguments.warps("--tapes", MOST_TAPES),
                          u32(arguments.whole("--length", TAPE_RESERVE + 1, LONGEST_TAPE))};
    int nodes = arguments.whole("--nodes", 1, MOST_NODES);
    u32 seed = arguments.whole("--seed", 0, UINT32_MAX);
    std::vector<Model> models(arguments.operands.begin(), arguments.operands.end());

    set_up_geometry();
    OnCard<Network> networks(models.size());
    for (size_t i = 0; i < models.size(); i++) models[i].upload(networks.data() + i);
    OnCard<Memory> memories(shape.count);
    OnCard<Word> words(shape.words());
    OnCard<Totals> on_card;
    const Network *first = networks.data(), *last = first + models.size() - 1;
    Schedule schedule = {.networks = {first, last},
                         .memories = memories.data(),
                         .tapes = words.data(),
                         .totals = on_card.data(),
                         .tape_length = int(shape.length),
                         .nodes = nodes,
                         .seed = seed};

    Stopwatch stopwatch;
    launch(play, shape.count, schedule);
    Totals totals = on_card.fetch();
    double seconds = stopwatch.seconds();
    if (totals.positions == 0) fail("no game ended within its tape; give a greater --length");
    printf("+%llu =%llu -%llu, %llu positions, %llu calm, in %.1f s at %.0f nodes a second\n",
           totals.results[WHITE_WINS], totals.results[DRAWN], totals.results[BLACK_WINS],
           totals.positions, totals.calm, seconds, totals.nodes / seconds);

    if (output) {
        Tapes tapes(shape);
        transfer(tapes.words.data(), words.data(), tapes.bytes());
        tapes.save(*output);
    }
    return totals;
}

inline void run_play(const Arguments& arguments) {
    OutputFile output(arguments.text("-o"));
    play_games(arguments, &output);
}

inline void run_match(const Arguments& arguments) {
    constexpr double ELO_PER_DECADE = 400, DEVIATIONS_FOR_95_PERCENT = 1.96;
    Totals totals = play_games(arguments, nullptr);
    double wins = totals.results[WHITE_WINS], draws = totals.results[DRAWN];
    double games = wins + draws + totals.results[BLACK_WINS], score = (wins + draws / 2) / games;
    double deviation = sqrt(((wins + draws / 4) / games - score * score) / games);
    if (!(deviation > 0)) {
        puts("All games ended alike, which gives no Elo.");
        return;
    }
    double elo_per_score = ELO_PER_DECADE / log(10) / (score * (1 - score));
    printf("Elo %+.1f ± %.1f\n", ELO_PER_DECADE * log10(score / (1 - score)),
           DEVIATIONS_FOR_95_PERCENT * deviation * elo_per_score);
}

inline Command play_command() {
    std::vector<Option> options = game_options();
    options.insert(options.begin(), {"-o", "GAMES", "", "The file to write, which must be new"});
    return {.name = "play",
            .operands = "NETWORK -o GAMES",
            .summary = "Has a network play itself.",
            .least_operands = 1,
            .most_operands = 1,
            .options = options,
            .run = run_play};
}

inline Command match_command() {
    return {.name = "match",
            .operands = "NETWORK OTHER",
            .summary = "Prints how much stronger the first network is at equal nodes.",
            .least_operands = 2,
            .most_operands = 2,
            .options = game_options(),
            .run = run_match};
}
