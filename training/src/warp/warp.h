// A warp is 32 lanes that run one program in step. All lanes must reach each collective step, such
// as `vote` or `from_lane`, together. With g++ in place of nvcc, the processor imitates that.
#pragma once

#include "../basics.h"

constexpr int LANES = 32;
// A bit for each lane.
using Lanes = u32;

#ifdef __CUDACC__
#include "card.h"
#else
#include "imitation.h"
#endif

DEVICE u64 all_or(u64 x) { return all_or(u32(x)) | u64(all_or(u32(x >> 32))) << 32; }

DEVICE u64 from_lane(u64 x, int source) {
    return from_lane(u32(x), source) | u64(from_lane(u32(x >> 32), source)) << 32;
}

DEVICE int first_lane(Lanes lanes) { return __ffs(lanes) - 1; }

DEVICE int clamped(int x, int low, int high) { return min(max(x, low), high); }

// Scrambles the bits. Keys and all chance in a game come from here, so games repeat from a seed.
DEVICE u32 mix(u32 x) {
    x = (x + 1) * 0x9E3779B1u;
    x = (x ^ x >> 15) * 0x85EBCA77u;
    return x ^ x >> 13;
}

// An array in the card's memory, which starts as zeros.
template <class T>
class OnCard {
public:
    explicit OnCard(size_t count = 1) : first(static_cast<T*>(allocate(count * sizeof(T)))) {}
    OnCard(const OnCard&) = delete;
    OnCard& operator=(const OnCard&) = delete;
    ~OnCard() { release(first); }

    T* data() const { return first; }

    // Waits for the kernels that have been launched.
    T fetch(size_t index = 0) const {
        T item;
        transfer(&item, first + index, sizeof item);
        return item;
    }

private:
    T* first;
};
