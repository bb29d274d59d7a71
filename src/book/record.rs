//! One record of a Polyglot book: a position's key, a move and its weight.

use super::{Entry, Keys};
use crate::{CastlingStyle, Move, Position, Role, Square, UciMove};

/// Key, move, weight and four bytes for learning, each with the high byte first.
pub(crate) type Record = [u8; 16];

/// A move in a position, as a book files it: small, and fit to be the key of a map.
///
/// [`Book::from_moves`](super::Book::from_moves) makes a book of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, packed(2))]
pub struct BookMove {
    key: u64,
    bits: u16,
}

impl BookMove {
    /// Files `mv`, which is legal in `position`.
    #[must_use]
    pub fn new(position: &Position, mv: Move) -> BookMove {
        BookMove::with_keys(&mut Keys::default(), position, mv)
    }

    #[inline(always)]
    pub(crate) fn with_keys(keys: &mut Keys, position: &Position, mv: Move) -> BookMove {
        // The format writes castling as the king taking its rook.
        let written = position.uci(mv, CastlingStyle::Chess960);
        let promotion = written.promotion.map_or(0, Role::index);
        let bits = promotion << 12 | written.from.index() << 6 | written.to.index();
        BookMove { key: keys.of(position), bits: bits as u16 }
    }

    /// The position's [`key`](super::key).
    #[must_use]
    pub fn key(self) -> u64 {
        self.key
    }

    pub(super) fn record(self, weight: u16) -> Record {
        let fields = u128::from(self.key) << 32 | u128::from(self.bits) << 16 | u128::from(weight);
        (fields << 32).to_be_bytes()
    }
}

/// Sorts `moves`, and makes one entry of each move with `add`.
pub(crate) fn combine<T: Copy>(moves: &mut Vec<(BookMove, T)>, add: impl Fn(&mut T, T)) {
    // As one number, two compare without a branch.
    moves.sort_unstable_by_key(|(mv, _)| u128::from(mv.key) << 64 | u128::from(mv.bits));
    moves.dedup_by(|(later, more), (kept, sum)| {
        if later == kept {
            add(sum, *more);
        }
        later == kept
    });
}

pub(super) fn record_key(record: &Record) -> u64 {
    (u128::from_be_bytes(*record) >> 64) as u64
}

/// The move in a record's two bytes, unless they name no piece. Castling is written as the king
/// taking its rook.
#[must_use]
pub fn unpack_move(bits: u16) -> Option<UciMove> {
    let [to, from] = [bits, bits >> 6].map(|bits| Square::from_low_bits(bits as u8));
    let promotion = match bits >> 12 {
        0 => None,
        index => Some(*Role::ALL.get(usize::from(index))?),
    };
    Some(UciMove { from, to, promotion })
}

pub(super) fn entry(record: &Record, position: &Position) -> Option<Entry> {
    let UciMove { from, to, promotion } = unpack_move(u16::from_be_bytes([record[8], record[9]]))?;
    let mv = position.find_move(from, to, promotion).ok()?;
    Some(Entry { mv, weight: u16::from_be_bytes([record[10], record[11]]) })
}
