//! Opening books in the Polyglot format.
//!
//! ```no_run
//! use tabiya::{Position, book::Book};
//!
//! let book = Book::open("book.bin")?;
//! let position = Position::default();
//! for entry in book.entries(&position) {
//!     println!("{} {}", position.san(entry.mv), entry.weight);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod keys;
mod record;

use std::{cmp::Reverse, fmt, fs, hint::select_unpredictable, io, ops::BitXor, path::Path};

pub(crate) use self::record::{Record, combine};
use self::record::{entry, record_key};
pub use self::{
    keys::KEYS,
    record::{BookMove, unpack_move},
};
use crate::{
    Bitboard, Board, CastlingSide, Color, Game, Move, Piece, Position, Role, Square, sort,
};

/// An opening book, held in memory.
///
/// ```
/// use tabiya::{Position, book::{Book, BookMove}};
///
/// let start = Position::default();
/// let [e4, d4] = [start.parse_move("e4")?, start.parse_move("d4")?];
/// let book = Book::from_moves([(BookMove::new(&start, d4), 1), (BookMove::new(&start, e4), 3)])?;
/// assert_eq!(book.entries(&start)[0].mv, e4);
/// assert_eq!(book.choose(&start, 3), Some(d4));
/// assert_eq!(Book::from_bytes(book.as_bytes().to_vec())?, book);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Book {
    bytes: Vec<u8>,
}

/// A move that a book knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Entry {
    /// The move, which is legal.
    pub mv: Move,
    /// How often to play it, relative to the position's other entries. Zero means never.
    pub weight: u16,
}

impl Book {
    /// Reads a `.bin` file.
    ///
    /// # Errors
    /// The file cannot be read or, with [`io::ErrorKind::InvalidData`], is not a Polyglot book.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Book> {
        let unreadable =
            |it: io::Error| io::Error::new(it.kind(), format!("cannot read the book: {it}"));
        // A device or a pipe might never end.
        if !fs::metadata(&path).map_err(unreadable)?.is_file() {
            return Err(not_a_book());
        }
        Book::from_bytes(fs::read(path).map_err(unreadable)?)
    }

    /// Takes the contents of a `.bin` file.
    ///
    /// # Errors
    /// The bytes are not whole records in the order of their keys.
    pub fn from_bytes(bytes: Vec<u8>) -> io::Result<Book> {
        match bytes.as_chunks() {
            (records @ [_, ..], []) if records.is_sorted_by_key(record_key) => Ok(Book { bytes }),
            _ => Err(not_a_book()),
        }
    }

    /// Makes a book of moves and their weights, in any order. The weights of a move that is given
    /// twice add up, to at most 65,535.
    ///
    /// # Errors
    /// There is no move, and an empty file would not open again.
    pub fn from_moves(moves: impl IntoIterator<Item = (BookMove, u16)>) -> io::Result<Book> {
        let mut moves: Vec<(BookMove, u16)> = moves.into_iter().collect();
        combine(&mut moves, |weight, more| *weight = weight.saturating_add(more));
        Book::from_parts([moves])
    }

    /// From lists that each have whole positions and no move twice, all in the order of their keys.
    pub(crate) fn from_parts(
        parts: impl IntoIterator<Item = Vec<(BookMove, u16)>>,
    ) -> io::Result<Book> {
        let mut records = Vec::new();
        for mut moves in parts {
            for rivals in moves.chunk_by_mut(|(a, _), (b, _)| a.key() == b.key()) {
                // Some programs take a position's first record as its best move.
                rivals.sort_by_key(|&(_, weight)| Reverse(weight));
            }
            records.extend(moves.iter().map(|&(mv, weight)| mv.record(weight)));
        }
        let bytes = records.into_flattened();
        if bytes.is_empty() {
            return Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "there is no move to put in the book",
            ));
        }
        Ok(Book { bytes })
    }

    /// The contents of a `.bin` file.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The book's legal moves in `position`, the heaviest first.
    #[must_use]
    pub fn entries(&self, position: &Position) -> Vec<Entry> {
        let (records, key) = (self.records(), key(position));
        let first = records.partition_point(|record| record_key(record) < key);
        let found = records[first..].iter().take_while(|record| record_key(record) == key);
        let mut entries: Vec<Entry> = found.filter_map(|record| entry(record, position)).collect();
        sort::by_key(&mut entries, |entry| Reverse(entry.weight));
        entries
    }

    /// Draws a move in proportion to its weight, with `random` as the source of chance.
    #[must_use]
    pub fn choose(&self, position: &Position, random: u64) -> Option<Move> {
        let entries = self.entries(position);
        let ticket =
            random.checked_rem(entries.iter().map(|entry| u64::from(entry.weight)).sum())?;
        let mut tickets = 0;
        entries.into_iter().find_map(|entry| {
            tickets += u64::from(entry.weight);
            (ticket < tickets).then_some(entry.mv)
        })
    }

    /// As [`Book::choose`] for the game's position, but none if the move would bring back an
    /// earlier position: a book cannot tell whether a draw is welcome.
    #[must_use]
    pub fn choose_in(&self, game: &Game, random: u64) -> Option<Move> {
        let mv = self.choose(game.position(), random)?;
        (game.position().after(mv).repetitions_after(game.positions()) == 1).then_some(mv)
    }

    fn records(&self) -> &[Record] {
        self.bytes.as_chunks().0
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("records", &self.records().len()).finish()
    }
}

/// The key under which Polyglot books file a position.
///
/// By that format's rule an en passant square counts whenever a pawn stands beside the one that has
/// just passed it, even if a pin or a check forbids the capture. A [`Position`] remembers that from
/// the move or the FEN that made it, although its own FEN, its hash and its equality do not show it.
///
/// ```
/// assert_eq!(tabiya::book::key(&tabiya::Position::default()), 0x463b_9618_1691_fc9c);
/// ```
#[must_use]
pub fn key(position: &Position) -> u64 {
    Keys::default().of(position)
}

/// Gives the keys of positions, and is quick where each is much like the one before.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keys {
    board: Board,
    /// The part of the key that stands for `board`.
    pieces: u64,
}

impl Keys {
    #[inline(always)]
    pub(crate) fn of(&mut self, position: &Position) -> u64 {
        let (old, new) = (self.board, *position.board());
        let colors = Color::ALL.map(|color| old.by_color(color) ^ new.by_color(color));
        let roles = Role::ALL.map(|role| old.by_role(role) ^ new.by_role(role));
        let union = |sets: &[Bitboard]| sets.iter().fold(Bitboard::EMPTY, |all, &it| all | it);
        let changed = union(&colors) | union(&roles);
        self.pieces ^= pieces_key(&old, changed) ^ pieces_key(&new, changed);
        self.board = new;
        let rook = |color, side| position.castling_rook(color, side);
        let others = other_indices(rook, position.pseudo_legal_en_passant(), position.turn());
        let share = |&(counts, index): &(bool, usize)| select_unpredictable(counts, KEYS[index], 0);
        others.iter().map(share).fold(self.pieces, u64::bitxor)
    }
}

/// The part of a key that stands for the men on some `squares`.
#[inline(always)]
fn pieces_key(board: &Board, squares: Bitboard) -> u64 {
    (squares & board.occupied()).into_iter().fold(0, |key, square| {
        let color = Color::ALL[usize::from(board.by_color(Color::Black).contains(square))];
        key ^ KEYS[piece_index(square, Piece::new(color, board.role_or_pawn_at(square)))]
    })
}

/// The places in [`KEYS`] of the numbers that make up the [`key`] of any placement. The format has
/// none for pockets or checks.
#[cfg(feature = "variants")]
pub fn key_indices(position: &crate::variant::VariantPosition) -> impl Iterator<Item = usize> {
    let rook = |color, side| position.castling_rook(color, side);
    let pieces = position.board().iter().map(|(square, piece)| piece_index(square, piece));
    let others = other_indices(rook, position.pseudo_legal_en_passant(), position.turn());
    pieces.chain(others.into_iter().filter_map(|(counts, index)| counts.then_some(index)))
}

fn piece_index(square: Square, piece: Piece) -> usize {
    64 * (2 * piece.role.index() + usize::from(piece.color == Color::White)) + square.index()
}

/// The places for castling, en passant and the turn, each with whether it counts.
#[inline(always)]
fn other_indices(
    castling_rook: impl Fn(Color, CastlingSide) -> Option<Square>,
    en_passant: Option<Square>,
    turn: Color,
) -> [(bool, usize); 6] {
    use CastlingSide::{King, Queen};
    [
        (castling_rook(Color::White, King).is_some(), 768),
        (castling_rook(Color::White, Queen).is_some(), 769),
        (castling_rook(Color::Black, King).is_some(), 770),
        (castling_rook(Color::Black, Queen).is_some(), 771),
        (en_passant.is_some(), 772 + en_passant.map_or(0, |square| square.file().index())),
        (turn == Color::White, 780),
    ]
}

fn not_a_book() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the file is not a complete Polyglot (.bin) book")
}
