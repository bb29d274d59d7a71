//! Runs hot code with the best instructions that the processor has, without build flags.
//!
//! Move generation picks its own tuned code, so most programs need nothing from here. Wrap a loop
//! of your own in [`Cpu::run`] to give it, and the library's inlined methods that it calls,
//! POPCNT, BMI and AVX2 too:
//!
//! ```
//! use tabiya::{Position, cpu::Cpu};
//!
//! let position = Position::default();
//! let men = Cpu::detect().run(
//!     #[inline(always)]
//!     || {
//!         let moves = position.legal_moves();
//!         moves.iter().map(|&mv| position.after(mv).board().occupied().count()).max()
//!     },
//! );
//! assert_eq!(men, Some(32));
//! ```
//!
//! Only what is inlined into the closure is tuned. Mark the closure and its helpers
//! `#[inline(always)]`, and let a recursive function call `run` at each level.
//!
//! Setting the environment variable `TABIYA_PORTABLE` turns the tuned code off.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU8, Ordering};

const UNKNOWN: u8 = 0;
const PORTABLE: u8 = 1;
const TUNED: u8 = 2;
static DETECTED: AtomicU8 = AtomicU8::new(UNKNOWN);

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    tuned: bool,
}

impl Cpu {
    /// The baseline instructions of the target, which every processor has.
    pub const PORTABLE: Cpu = Cpu { tuned: false };

    /// The best instructions available. After the first call this costs one load.
    #[inline(always)]
    #[must_use]
    pub fn detect() -> Cpu {
        let state = DETECTED.load(Ordering::Relaxed);
        Cpu { tuned: state == TUNED || state == UNKNOWN && detect_slowly() }
    }

    /// Whether this stands for x86-64 with POPCNT, LZCNT, BMI1, BMI2, AVX2 and FMA.
    #[inline(always)]
    #[must_use]
    pub fn is_tuned(self) -> bool {
        self.tuned
    }

    /// Calls `work`, compiled for these instructions.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.tuned {
            // SAFETY: `tuned` is only set once every feature that `run_tuned` enables was detected.
            return unsafe { run_tuned(work) };
        }
        run_portable(work)
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2,fma")]
#[inline]
fn run_tuned<T>(work: impl FnOnce() -> T) -> T {
    work()
}

// Out of line, so that a tuned caller carries no second copy of the work.
#[inline(never)]
fn run_portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts loading `value` into the cache.
#[cfg(feature = "engine")]
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch has no effect that a program can observe.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cold]
fn detect_slowly() -> bool {
    let tuned = has_tuned_instructions() && std::env::var_os("TABIYA_PORTABLE").is_none();
    DETECTED.store(if tuned { TUNED } else { PORTABLE }, Ordering::Relaxed);
    tuned
}

#[cfg(target_arch = "x86_64")]
fn has_tuned_instructions() -> bool {
    is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("fma")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_tuned_instructions() -> bool {
    false
}
