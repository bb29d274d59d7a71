//! The network's arithmetic in portable code, AVX2 and AVX-512. All give the same bits.

#![allow(unsafe_code)]

use super::network::{Block, HIDDEN_ONE};
use crate::cpu::Cpu;

/// As [`Cpu::run`], but with AVX-512 too, whose wider vectors pay only here.
#[inline(always)]
pub(super) fn run<T>(cpu: Cpu, work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx512() {
        // SAFETY: such a `Cpu` is proof that the processor has every feature that is enabled.
        return unsafe { run_avx512(work) };
    }
    cpu.run(work)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx512f,avx512bw,avx512vl")]
#[inline]
fn run_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The sum of each clipped neuron's square times its weight.
#[inline(always)]
pub(super) fn weighted_squares(cpu: Cpu, neurons: &[Block], weights: &[Block]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx512() {
        // SAFETY: such a `Cpu` is proof that the processor has AVX-512 F and BW.
        return unsafe { avx512(neurons, weights) };
    } else if cpu.is_tuned() {
        // SAFETY: a tuned `Cpu` is proof that the processor has AVX2.
        return unsafe { avx2(neurons, weights) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = cpu;
    portable(neurons, weights)
}

#[inline(never)]
fn portable(neurons: &[Block], weights: &[Block]) -> i32 {
    let mut sum = 0_i32;
    for (neurons, weights) in neurons.iter().zip(weights) {
        for (&neuron, &weight) in neurons.0.iter().zip(&weights.0) {
            let clipped = neuron.clamp(0, HIDDEN_ONE as i16);
            sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
        }
    }
    sum
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn avx2(neurons: &[Block], weights: &[Block]) -> i32 {
    use std::{arch::x86_64::*, mem::transmute};

    // SAFETY: the types have one size, and every bit pattern is valid in both.
    let vectors = |block: &Block| unsafe { transmute::<Block, [__m256i; 4]>(*block) };
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE as i16));
    let mut sums = zero;
    for (neurons, weights) in neurons.iter().zip(weights) {
        for (neuron, weight) in vectors(neurons).into_iter().zip(vectors(weights)) {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(neuron, zero), one);
            sums = _mm256_add_epi32(
                sums,
                _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped),
            );
        }
    }
    // SAFETY: the types have one size, and every bit pattern is valid in both.
    unsafe { transmute::<__m256i, [i32; 8]>(sums) }.into_iter().fold(0, i32::wrapping_add)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn avx512(neurons: &[Block], weights: &[Block]) -> i32 {
    use std::{arch::x86_64::*, mem::transmute};

    // SAFETY: the types have one size, and every bit pattern is valid in both.
    let vectors = |block: &Block| unsafe { transmute::<Block, [__m512i; 2]>(*block) };
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE as i16));
    let mut sums = zero;
    for (neurons, weights) in neurons.iter().zip(weights) {
        for (neuron, weight) in vectors(neurons).into_iter().zip(vectors(weights)) {
            let clipped = _mm512_min_epi16(_mm512_max_epi16(neuron, zero), one);
            sums = _mm512_add_epi32(
                sums,
                _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weight), clipped),
            );
        }
    }
    _mm512_reduce_add_epi32(sums)
}
