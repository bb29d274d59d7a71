// Times the work of a command, for its report.
#pragma once

#include <chrono>

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start).count(); }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start = Clock::now();
};
