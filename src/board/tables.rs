//! Reads the tables that `build.rs` writes.

use super::{Bitboard, Square, magics};

macro_rules! built {
    ($name:literal) => {
        Words(*include_bytes!(concat!(env!("OUT_DIR"), "/", $name)))
    };
}

pub(super) const ROOK: Slider<{ magics::ROOK.bits }> = Slider(&ROOK_WORDS);
pub(super) const BISHOP: Slider<{ magics::BISHOP.bits }> = Slider(&BISHOP_WORDS);

static ROOK_WORDS: Words<[u8; slider_bytes(magics::ROOK.bits)]> = built!("rook");
static BISHOP_WORDS: Words<[u8; slider_bytes(magics::BISHOP.bits)]> = built!("bishop");
static BETWEEN: Words<[u8; 8 * 64 * 64]> = built!("between");

/// 64-bit words, low byte first.
#[repr(align(64))]
struct Words<Bytes: ?Sized>(Bytes);

impl Words<[u8]> {
    #[inline(always)]
    fn get(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[index])
    }
}

#[inline(always)]
pub(super) fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(Words::get(&BETWEEN, 64 * a.index() + b.index()))
}

// Where the parts of a slider's table start. The first three have a word for each square.
const RAYS: usize = 0;
const BLOCKERS: usize = 64;
const MULTIPLIERS: usize = 2 * 64;
const ATTACKS: usize = 3 * 64;

const fn slider_bytes(bits: u32) -> usize {
    8 * (ATTACKS + (64 << bits))
}

/// Magic lookup with the same number of slots for every square. That wastes address space, but
/// makes the shift a constant and the bounds check needless.
#[derive(Clone, Copy)]
pub(super) struct Slider<const BITS: u32>(&'static Words<[u8]>);

impl<const BITS: u32> Slider<BITS> {
    /// The attacks on an empty board.
    #[inline(always)]
    pub(super) fn rays(self, square: Square) -> Bitboard {
        Bitboard(self.0.get(RAYS + square.index()))
    }

    #[inline(always)]
    pub(super) fn attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        let at = square.index();
        let blockers = occupied.0 & self.0.get(BLOCKERS + at);
        let slot = magics::slot(blockers, self.0.get(MULTIPLIERS + at), BITS);
        Bitboard(self.0.get(ATTACKS + (at << BITS) + slot))
    }
}
