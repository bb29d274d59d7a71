// Warps, kernels and memory on a graphics card.
#pragma once

#include <cuda_fp16.h>

#define DEVICE __device__ __forceinline__
#define ANYWHERE __host__ DEVICE
#define UNROLL _Pragma("unroll")
// Limits a kernel's registers, so that each scheduler can hold this many warps.
#define KERNEL(warps_per_scheduler)                                                                \
    __global__ __launch_bounds__(BLOCK_LANES, BLOCKS_FOR(warps_per_scheduler))
#define BLOCKS_FOR(warps) (SCHEDULERS_PER_MULTIPROCESSOR * (warps) / WARPS_PER_BLOCK)

constexpr int WARPS_PER_BLOCK = 4;
constexpr int BLOCK_LANES = LANES * WARPS_PER_BLOCK;
constexpr int SCHEDULERS_PER_MULTIPROCESSOR = 4;
// Those of an H100.
constexpr int SCHEDULERS = 132 * SCHEDULERS_PER_MULTIPROCESSOR;
constexpr Lanes ALL_LANES = ~0u;

DEVICE u32 from_lane(u32 x, int source) { return __shfl_sync(ALL_LANES, x, source); }
DEVICE Lanes vote(bool x) { return __ballot_sync(ALL_LANES, x); }
DEVICE u32 all_or(u32 x) { return __reduce_or_sync(ALL_LANES, x); }
DEVICE u32 all_max(u32 x) { return __reduce_max_sync(ALL_LANES, x); }
DEVICE u32 all_sum(u32 x) { return __reduce_add_sync(ALL_LANES, x); }

DEVICE int lane() { return threadIdx.x % LANES; }
// The shuffle tells the compiler that all lanes agree.
DEVICE int warp_in_block() { return from_lane(threadIdx.x / LANES, 0); }
DEVICE int warp() { return blockIdx.x * WARPS_PER_BLOCK + warp_in_block(); }

inline void check(cudaError_t outcome) {
    if (outcome != cudaSuccess) fail(std::string("graphics card: ") + cudaGetErrorString(outcome));
}

// `warps` must be a multiple of `WARPS_PER_BLOCK`.
template <class Kernel, class... Parameter>
void launch(Kernel kernel, int warps, Parameter... parameters) {
    kernel<<<warps / WARPS_PER_BLOCK, BLOCK_LANES>>>(parameters...);
    check(cudaGetLastError());
}

inline void clear(void* memory, size_t bytes) { check(cudaMemsetAsync(memory, 0, bytes)); }

inline void* allocate(size_t bytes) {
    void* memory;
    check(cudaMalloc(&memory, bytes));
    clear(memory, bytes);
    return memory;
}

inline void release(void* memory) { check(cudaFree(memory)); }

inline void transfer(void* to, const void* from, size_t bytes) {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
}

template <class T>
void set_global(T& global, const T& value) {
    check(cudaMemcpyToSymbol(global, &value, sizeof value));
}
