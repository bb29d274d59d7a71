// The command line: what a command takes, its usage text, and the values that it was given.
#pragma once

#include <cmath>
#include <map>
#include <sstream>
#include <vector>

#include "../warp/warp.h"

class Arguments;

struct Option {
    std::string name, value_name;
    // Empty if there is none, or if `help` says what it is.
    std::string usual;
    std::string help;
};

struct Command {
    std::string name, operands, summary;
    size_t least_operands, most_operands;
    std::vector<Option> options;
    void (*run)(const Arguments&);

    void print_usage() const {
        printf("\ntrainer %s %s\n  %s\n", name.c_str(), operands.c_str(), summary.c_str());
        for (const Option& option : options) {
            std::string usual = option.usual.empty() ? "" : " [" + option.usual + "]";
            printf("    %-20s%s%s\n", (option.name + " " + option.value_name).c_str(),
                   option.help.c_str(), usual.c_str());
        }
    }
};

constexpr size_t ANY_NUMBER = SIZE_MAX;

class Arguments {
public:
    std::vector<std::string> operands;

    // An option is `NAME VALUE` or `NAME=VALUE`, and its last value counts.
    Arguments(const Command& command, const std::vector<std::string>& words) {
        for (const Option& option : command.options) usual[option.name] = option.usual;
        for (auto word = words.begin(); word != words.end(); word++) {
            if (!word->starts_with('-')) {
                operands.push_back(*word);
                continue;
            }
            size_t equals = word->find('=');
            std::string name = word->substr(0, equals);
            if (!usual.contains(name))
                fail(command.name + " has no option " + name + "; see --help");
            if (equals == word->npos && ++word == words.end()) fail(name + " needs a value");
            given[name] = equals == word->npos ? *word : word->substr(equals + 1);
        }
        if (operands.size() < command.least_operands || operands.size() > command.most_operands) {
            fail("expected: trainer " + command.name + " " + command.operands);
        }
    }

    bool has(const std::string& name) const { return given.contains(name); }

    std::string text(const std::string& name) const {
        if (has(name)) return given.at(name);
        if (usual.at(name).empty()) fail(name + " is missing");
        return usual.at(name);
    }

    double number(const std::string& name, double least, double most) const {
        std::string digits = text(name);
        char* end;
        double value = strtod(digits.c_str(), &end);
        if (digits.empty() || *end || !(value >= least && value <= most)) {
            std::ostringstream range;
            range.precision(15);
            range << "a number from " << least << " to " << most;
            refuse(name, range.str());
        }
        return value;
    }

    // It may be written as 5e9.
    u64 whole(const std::string& name, u64 least, u64 most) const {
        double value = number(name, least, most);
        if (value != floor(value)) refuse(name, "a whole number");
        return value;
    }

    // A number of things that get a warp each.
    u32 warps(const std::string& name, u32 most) const {
        u32 value = whole(name, WARPS_PER_BLOCK, most);
        if (value % WARPS_PER_BLOCK) {
            refuse(name, "a multiple of " + std::to_string(WARPS_PER_BLOCK));
        }
        return value;
    }

    [[noreturn]] void refuse(const std::string& name, const std::string& wanted) const {
        fail(name + " must be " + wanted + ", not '" + text(name) + "'");
    }

private:
    std::map<std::string, std::string> usual, given;
};
