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
//! Two environment variables hold the library back, whatever their value: `TABIYA_PORTABLE` turns
//! all tuned code off, and `TABIYA_NO_AVX512` only the few routines that are written for AVX-512.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU8, Ordering};

/// A [`Level`] as a number, or 0 before detection.
static DETECTED: AtomicU8 = AtomicU8::new(0);

/// Each level has the instructions of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Portable = 1,
    Avx2,
    Avx512,
}

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    level: Level,
}

impl Cpu {
    /// The baseline instructions of the target, which every processor has.
    pub const PORTABLE: Cpu = Cpu { level: Level::Portable };

    /// The best instructions available. After the first call this costs one load.
    #[inline(always)]
    #[must_use]
    pub fn detect() -> Cpu {
        let level = match DETECTED.load(Ordering::Relaxed) {
            3 => Level::Avx512,
            2 => Level::Avx2,
            1 => Level::Portable,
            _ => detect_slowly(),
        };
        Cpu { level }
    }

    /// Every set that can run here, the portable one first, so that a test can compare them.
    #[cfg(test)]
    pub(crate) fn available() -> impl Iterator<Item = Cpu> {
        let levels = [Level::Portable, Level::Avx2, Level::Avx512].into_iter();
        levels.filter(|&level| level <= best_level()).map(|level| Cpu { level })
    }

    /// Whether this stands for x86-64 with POPCNT, LZCNT, BMI1, BMI2, AVX2 and FMA.
    #[inline(always)]
    #[must_use]
    pub fn is_tuned(self) -> bool {
        self.level >= Level::Avx2
    }

    /// Whether this is tuned and also stands for AVX-512 as Ice Lake and Zen 4 have it: F, BW, DQ,
    /// VL, VBMI, VBMI2, VNNI and VPOPCNTDQ. Earlier processors slow their clock for AVX-512.
    ///
    /// [`Cpu::run`] does not use it, since a third copy of every caller would cost compile time.
    #[inline(always)]
    #[must_use]
    pub fn has_avx512(self) -> bool {
        self.level == Level::Avx512
    }

    /// Calls `work`, compiled for these instructions.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.is_tuned() {
            // SAFETY: a `Cpu` is only tuned once every feature that `run_tuned` enables was detected.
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
#[cfg(any(feature = "engine", feature = "scan"))]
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
fn detect_slowly() -> Level {
    let is_set = |name| std::env::var_os(name).is_some();
    let level = if is_set("TABIYA_PORTABLE") {
        Level::Portable
    } else if is_set("TABIYA_NO_AVX512") {
        best_level().min(Level::Avx2)
    } else {
        best_level()
    };
    DETECTED.store(level as u8, Ordering::Relaxed);
    level
}

#[cfg(target_arch = "x86_64")]
fn best_level() -> Level {
    macro_rules! has {
        ($($feature:tt),*) => { $(is_x86_feature_detected!($feature))&&* };
    }
    let has_avx512 = has!("avx512f", "avx512bw", "avx512dq", "avx512vl")
        && has!("avx512vbmi", "avx512vbmi2", "avx512vnni", "avx512vpopcntdq");
    match has!("popcnt", "lzcnt", "bmi1", "bmi2", "avx2", "fma") {
        true if has_avx512 => Level::Avx512,
        true => Level::Avx2,
        false => Level::Portable,
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn best_level() -> Level {
    Level::Portable
}
