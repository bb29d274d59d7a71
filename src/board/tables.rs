//! Reads the tables that `build.rs` writes.

use super::{Bitboard, Square, magics};

macro_rules! built {
    ($name:literal) => {
        Words(*include_bytes!(concat!(env!("OUT_DIR"), "/", $name)))
    };
}

pub(super) const ROOK: Slider<{ 1 << magics::ROOK.bits }> = Slider(&ROOK_WORDS);
pub(super) const BISHOP: Slider<{ 1 << magics::BISHOP.bits }> = Slider(&BISHOP_WORDS);

static ROOK_WORDS: Words<[u8; slider_bytes(magics::ROOK.bits)]> = built!("rook");
static BISHOP_WORDS: Words<[u8; slider_bytes(magics::BISHOP.bits)]> = built!("bishop");
static BETWEEN: Words<[u8; 8 * 64 * 64]> = built!("between");

/// 64-bit words, low byte first.
#[repr(align(64))]
struct Words<Bytes: ?Sized>(Bytes);

impl Words<[u8]> {
    /// A cell of the table that begins at word `start`. Indexed in two steps, it needs no check.
    #[inline(always)]
    fn cell<const COLUMNS: usize>(&self, start: usize, row: Square, column: usize) -> u64 {
        let rows = self.0.as_chunks().0[start..].as_chunks::<COLUMNS>().0;
        u64::from_le_bytes(rows[row.index()][column])
    }
}

#[inline(always)]
pub(super) fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(Words::cell::<64>(&BETWEEN, 0, a, b.index()))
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
pub(super) struct Slider<const SLOTS: usize>(&'static Words<[u8]>);

impl<const SLOTS: usize> Slider<SLOTS> {
    /// The attacks on an empty board.
    #[inline(always)]
    pub(super) fn rays(self, square: Square) -> Bitboard {
        Bitboard(self.0.cell::<1>(RAYS, square, 0))
    }

    #[inline(always)]
    pub(super) fn attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        let blockers = occupied.0 & self.0.cell::<1>(BLOCKERS, square, 0);
        let slot = magics::slot(blockers, self.0.cell::<1>(MULTIPLIERS, square, 0), SLOTS.ilog2());
        Bitboard(self.0.cell::<SLOTS>(ATTACKS, square, slot))
    }
}
