// The types and functions of CUDA that the kernels use, under CUDA's names, for the processor.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "../basics.h"

using std::max;
using std::min;

#define __popc __builtin_popcount
#define __popcll __builtin_popcountll
#define __ffs __builtin_ffs
#define __ffsll __builtin_ffsll
#define __logf logf

inline u64 __brevll(u64 x) {
    x = (x >> 1 & 0x5555555555555555) | (x & 0x5555555555555555) << 1;
    x = (x >> 2 & 0x3333333333333333) | (x & 0x3333333333333333) << 2;
    x = (x >> 4 & 0x0F0F0F0F0F0F0F0F) | (x & 0x0F0F0F0F0F0F0F0F) << 4;
    return __builtin_bswap64(x);
}

using half = _Float16;

struct half2 {
    half x, y;
};

struct float2 {
    float x, y;
};

struct float4 {
    float x, y, z, w;
};

struct alignas(16) uint4 {
    u32 x, y, z, w;
};

inline uint4 __ldg(const uint4* address) {
    uint4 bits;
    memcpy(&bits, static_cast<const void*>(address), sizeof bits);
    return bits;
}

inline half2 __floats2half2_rn(float x, float y) { return {half(x), half(y)}; }
inline half2 __float2half2_rn(float x) { return {half(x), half(x)}; }
inline float2 __half22float2(half2 a) { return {float(a.x), float(a.y)}; }

// These spell out where they round, which compilers would otherwise choose, each in its own way.

inline half2 __hadd2(half2 a, half2 b) {
    return __floats2half2_rn(float(a.x) + float(b.x), float(a.y) + float(b.y));
}

inline half2 __hmul2(half2 a, half2 b) {
    return __floats2half2_rn(float(a.x) * float(b.x), float(a.y) * float(b.y));
}

// A card does not round the product, so its games differ from the processor's.
inline half2 __hfma2(half2 a, half2 b, half2 c) { return __hadd2(__hmul2(a, b), c); }

inline half2 __hmul2_sat(half2 a, half2 b) {
    return __floats2half2_rn(std::clamp(float(a.x) * float(b.x), 0.f, 1.f),
                             std::clamp(float(a.y) * float(b.y), 0.f, 1.f));
}

template <class T>
T atomicAdd(T* sum, T x) {
    T old = *sum;
    *sum += x;
    return old;
}

inline void atomicAdd(float4* sum, float4 a) {
    *sum = {sum->x + a.x, sum->y + a.y, sum->z + a.z, sum->w + a.w};
}
