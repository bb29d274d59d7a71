// What card.h offers, on one core of an x86-64 processor, for tests. Warps run one after another,
// and a warp is 32 fibres that take turns at each collective step.
#pragma once

#include <cstring>
#include <functional>

#include "intrinsics.h"

#define DEVICE inline
#define ANYWHERE inline
#define UNROLL
#define KERNEL(warps_per_scheduler)
#define __device__
#define __shared__ static

constexpr int WARPS_PER_BLOCK = 1;
constexpr int SCHEDULERS = 1;

// Pushes the registers that a callee must keep, and pops those of another fibre. `swapcontext`
// would add a system call to each of the millions of turns.
extern "C" void swap_stacks(void** save, void* load);
asm(R"(
.pushsection .text
swap_stacks:
    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
    ret
.popsection
)");

namespace fibres {

constexpr int SAVED_REGISTERS = 6;
constexpr int STACK_WORDS = 8192;
// The fibre after the last lane is the caller of `launch`.
constexpr int LAUNCHER = LANES;

static int running, warp;
static std::function<void()> kernel;
alignas(16) static void* stacks[LANES][STACK_WORDS];
static void* stack_tops[LANES + 1];
static u32 steps[LANES];
// Two sets, because a lane posts its next value before the later lanes have read the last.
static u32 posted[2][LANES], reduced[2];

inline void yield_to(int next) {
    int yielding = running;
    running = next;
    swap_stacks(&stack_tops[yielding], stack_tops[next]);
}

inline void run_lane() {
    kernel();
    yield_to(running + 1);
}

inline void run_warp() {
    for (int lane = 0; lane < LANES; lane++) {
        // `swap_stacks` returns into `run_lane`, with the stack aligned as after a call.
        void** return_address = &stacks[lane][STACK_WORDS - 2];
        *return_address = reinterpret_cast<void*>(run_lane);
        stack_tops[lane] = return_address - SAVED_REGISTERS;
    }
    running = LAUNCHER;
    yield_to(0);
}

// Every lane's `x`.
inline const u32* gather(u32 x) {
    u32* all = posted[steps[running]++ % 2];
    all[running] = x;
    yield_to((running + 1) % LANES);
    if (steps[LANES - 1] != steps[running]) fail("the lanes of a warp have diverged");
    return all;
}

template <class Operation>
u32 reduce(u32 x, Operation operation) {
    u32& result = reduced[steps[running] % 2];
    result = running == 0 ? x : operation(result, x);
    gather(x);
    return result;
}

} // namespace fibres

inline int lane() { return fibres::running; }
inline int warp_in_block() { return 0; }
inline int warp() { return fibres::warp; }

inline u32 from_lane(u32 x, int source) { return fibres::gather(x)[u32(source) % LANES]; }
inline u32 all_or(u32 x) { return fibres::reduce(x, std::bit_or<u32>()); }
inline u32 all_sum(u32 x) { return fibres::reduce(x, std::plus<u32>()); }
inline Lanes vote(bool x) { return all_or(u32(x) << lane()); }
inline void __syncwarp() { fibres::gather(0); }

inline u32 all_max(u32 x) {
    auto larger = [](u32 a, u32 b) { return max(a, b); };
    return fibres::reduce(x, larger);
}

template <class Kernel, class... Parameter>
void launch(Kernel kernel, int warps, Parameter... parameters) {
    fibres::kernel = [&] { kernel(parameters...); };
    for (fibres::warp = 0; fibres::warp < warps; fibres::warp++) fibres::run_warp();
}

inline void clear(void* memory, size_t bytes) { memset(memory, 0, bytes); }

inline void* allocate(size_t bytes) {
    void* memory = calloc(bytes, 1);
    if (!memory) fail("out of memory");
    return memory;
}

inline void release(void* memory) { free(memory); }

inline void transfer(void* to, const void* from, size_t bytes) { memcpy(to, from, bytes); }

template <class T>
void set_global(T& global, const T& value) {
    global = value;
}
