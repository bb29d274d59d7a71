// Whole numbers of known size, and the way out after an error.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string>

using u8 = uint8_t;
using u16 = uint16_t;
using i16 = int16_t;
using u32 = uint32_t;
// CUDA's atomics are declared for this type, which need not be `uint64_t`.
using u64 = unsigned long long;

[[noreturn]] inline void fail(const std::string& cause) {
    fprintf(stderr, "error: %s\n", cause.c_str());
    exit(EXIT_FAILURE);
}

// A small table in one number, the first entry lowest. On a card, a shift is cheaper than a load.
template <class Word>
constexpr Word packed(int bits, std::initializer_list<Word> entries) {
    Word word = 0;
    int shift = 0;
    for (Word entry : entries) {
        word |= entry << shift;
        shift += bits;
    }
    return word;
}
