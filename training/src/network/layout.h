// Where the network's parameters lie in the card's memory: in rows, one number for each neuron.
#pragma once

#include "../chess/man.h"

// Neurons for each side. It is fixed at build time, because the sums must fit in registers.
#ifndef WIDTH
#error "define WIDTH, as training/build does"
#endif

// A lane loads eight 16-bit floats at once, so the warp takes a row in parts of 256.
constexpr int PAIRS = 4, CHUNK = 2 * PAIRS, PARTS = WIDTH / (CHUNK * LANES);
static_assert(PARTS > 0 && WIDTH % (CHUNK * LANES) == 0, "the width must be a multiple of 256");
// A wider network needs more registers, and so leaves room for fewer warps.
constexpr bool IS_WIDE = WIDTH > 512;

// What 1.0 is in the hidden layer, and in the output weights of a file.
constexpr int HIDDEN_ONE = 255, OUTPUT_ONE = 64;
constexpr int CENTIPAWNS_PER_UNIT = 400;
// Sets of output weights, chosen by the number of men.
constexpr int BUCKETS = 8, MEN_PER_BUCKET = LANES / BUCKETS;

using Row = int;
// How one side sees the board. `man ^ view` is the row of a man's input weights: it makes the
// side's own men White's, puts its king on the left half, and adds the king's zone.
using View = u32;

constexpr int MOST_ZONES = 8, ROWS_PER_ZONE = COLORED_PLACEMENTS, ROWS = MOST_ZONES * ROWS_PER_ZONE;
// The other parameters lie in rows of the first zone that no man has. Each bucket has an output row
// for the side to move and one for the other side, and a column in the row of output biases.
constexpr Row BIAS_ROW = 7 << ROLE_SHIFT;
constexpr Row FIRST_OUTPUT_ROW = COLOR_BIT | BIAS_ROW;
constexpr Row OUTPUT_BIAS_ROW = FIRST_OUTPUT_ROW + 2 * BUCKETS;

struct alignas(128) Network {
    // The hidden layer's are whole numbers, as in a file, so that sums up to 2048 are exact.
    half rows[ROWS][WIDTH];
    // By side, and by the square of its king.
    u16 views[2][SQUARES];
};

// What a lane holds of one part of a row.
union Chunk {
    uint4 bits;
    half2 pairs[PAIRS];

    DEVICE Chunk() : bits{} {}
    DEVICE Chunk(uint4 bits) : bits(bits) {}
};

// This lane's first chunk of a row.
DEVICE const uint4* chunks(const Network* network, u32 row) {
    return reinterpret_cast<const uint4*>(network) + (row * (WIDTH / CHUNK) + lane());
}

DEVICE Chunk load(const uint4* chunks, int part) { return __ldg(chunks + LANES * part); }

DEVICE int bucket_of(Man man) { return (__popc(vote(man != CAPTURED)) - 1) / MEN_PER_BUCKET; }
