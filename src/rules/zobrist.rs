//! Zobrist hashing, and the board that keeps its own hash current.

use std::fmt;

use crate::board::{Board, Color, Piece, Role, Square};

/// A 64-bit digest of the pieces, the turn, the castling rights and a legal en passant capture.
///
/// Positions that count as the same for repetition have the same hash. The keys are this crate's
/// own, and not those of Polyglot books. **A position's hash will be the same in every version**
/// and on every machine, so it may be stored.
///
/// ```
/// use tabiya::Position;
///
/// let start = Position::default();
/// let later: Position = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3".parse()?;
/// assert_eq!(start.zobrist(), later.zobrist());
/// assert_ne!(start.zobrist(), start.mirrored().zobrist());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ZobristHash(pub u64);

impl fmt::Display for ZobristHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

const fn key(index: usize) -> u64 {
    split_mix(0, index as u64)
}

/// The number at `index` in the SplitMix64 sequence of `seed`.
pub(crate) const fn split_mix(seed: u64, index: u64) -> u64 {
    let mut bits = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(seed);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A row for each piece, then one for castling rooks and en passant squares, which never coincide.
static KEYS: [[u64; 64]; 13] = {
    let mut keys = [[0; 64]; 13];
    let mut index = 0;
    while index < 13 * 64 {
        keys[index / 64][index % 64] = key(index);
        index += 1;
    }
    keys
};
const BLACK_TO_MOVE: u64 = key(13 * 64);

#[inline(always)]
fn piece_key(piece: Piece, square: Square) -> u64 {
    KEYS[2 * piece.role.index() + piece.color.index()][square.index()]
}

/// Pieces change only through here, so the hash cannot fall behind them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct HashedBoard {
    board: Board,
    hash: u64,
}

impl HashedBoard {
    pub(super) fn new(board: Board) -> HashedBoard {
        let mut hash = 0;
        for color in Color::ALL {
            for role in Role::ALL {
                for square in board.pieces(color, role) {
                    hash ^= piece_key(Piece::new(color, role), square);
                }
            }
        }
        HashedBoard { board, hash }
    }

    #[inline(always)]
    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    pub(super) fn hash(&self) -> ZobristHash {
        ZobristHash(self.hash)
    }

    #[inline(always)]
    pub(super) fn toggle(&mut self, piece: Piece, square: Square) {
        self.board.toggle(piece, square.lone_bit());
        self.hash ^= piece_key(piece, square);
    }

    #[inline(always)]
    pub(super) fn relocate(&mut self, piece: Piece, from: Square, to: Square) {
        self.board.toggle(piece, from.lone_bit() ^ to.lone_bit());
        self.hash ^= piece_key(piece, from) ^ piece_key(piece, to);
    }

    /// Notes that a castling rook or an en passant square gained or lost its right.
    #[inline(always)]
    pub(super) fn toggle_right(&mut self, square: Square) {
        self.hash ^= KEYS[12][square.index()];
    }

    #[inline(always)]
    pub(super) fn toggle_turn(&mut self) {
        self.hash ^= BLACK_TO_MOVE;
    }
}
