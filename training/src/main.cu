// Self-play and training of tabiya's network on a graphics card. See docs/training.md.
//
// It is one translation unit, so that the kernels can inline everything that they call.

#include "commands/examine.h"
#include "commands/fit.h"
#include "commands/play.h"

static void run(const std::vector<std::string>& words) {
    const Command commands[] = {play_command(), fit_command(), match_command(), examine_command()};
    auto has = [&](const char* word) { return std::count(words.begin(), words.end(), word) > 0; };
    bool wants_help = has("--help") || has("-h");
    for (const Command& command : commands) {
        if (words.empty() || words[0] != command.name) continue;
        if (wants_help) return command.print_usage();
        return command.run(Arguments(command, {words.begin() + 1, words.end()}));
    }
    if (!words.empty() && !wants_help) fail("there is no command '" + words[0] + "'; see --help");
    printf("Makes tabiya's network. This build holds %d neurons a side.\n", WIDTH);
    for (const Command& command : commands) command.print_usage();
}

int main(int count, char** words) {
    // A log should show how far a long run has come.
    setvbuf(stdout, nullptr, _IOLBF, 0);
    try {
        run({words + 1, words + count});
    } catch (const std::bad_alloc&) {
        fail("out of memory");
    } catch (const std::exception& error) {
        fail(error.what());
    }
}
