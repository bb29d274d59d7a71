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

use std::{cmp::Reverse, fmt, fs, io, path::Path};

pub(crate) use self::record::Record;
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
        moves.sort_unstable();
        moves.dedup_by(|(later, more), (kept, weight)| {
            if later == kept {
                *weight = weight.saturating_add(*more);
            }
            later == kept
        });
        // Some programs take a position's first record as its best move.
        moves.sort_unstable_by_key(|&(mv, weight)| (mv.key(), Reverse(weight), mv));
        let bytes: Vec<u8> = moves.into_iter().flat_map(|(mv, weight)| mv.record(weight)).collect();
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
#[derive(Default)]
pub(crate) struct Keys {
    board: Board,
    /// The part of the key that stands for `board`.
    pieces: u64,
}

impl Keys {
    pub(crate) fn of(&mut self, position: &Position) -> u64 {
        let (old, new) = (self.board, *position.board());
        let colors = Color::ALL.map(|color| old.by_color(color) ^ new.by_color(color));
        let roles = Role::ALL.map(|role| old.by_role(role) ^ new.by_role(role));
        for square in colors.into_iter().chain(roles).fold(Bitboard::EMPTY, |all, it| all | it) {
            for piece in [old.piece_at(square), new.piece_at(square)].into_iter().flatten() {
                self.pieces ^= KEYS[piece_index(square, piece)];
            }
        }
        self.board = new;
        let rook = |color, side| position.castling_rook(color, side);
        other_indices(rook, position.pseudo_legal_en_passant(), position.turn())
            .fold(self.pieces, |key, index| key ^ KEYS[index])
    }
}

/// The places in [`KEYS`] of the numbers that make up the [`key`] of any placement. The format has
/// none for pockets or checks.
#[cfg(feature = "variants")]
pub fn key_indices(position: &crate::variant::VariantPosition) -> impl Iterator<Item = usize> {
    let rook = |color, side| position.castling_rook(color, side);
    let pieces = position.board().iter().map(|(square, piece)| piece_index(square, piece));
    pieces.chain(other_indices(rook, position.pseudo_legal_en_passant(), position.turn()))
}

fn piece_index(square: Square, piece: Piece) -> usize {
    64 * (2 * piece.role.index() + usize::from(piece.color == Color::White)) + square.index()
}

fn other_indices(
    castling_rook: impl Fn(Color, CastlingSide) -> Option<Square>,
    en_passant: Option<Square>,
    turn: Color,
) -> impl Iterator<Item = usize> {
    let rights = Color::ALL
        .into_iter()
        .flat_map(move |color| CastlingSide::ALL.map(|side| castling_rook(color, side)))
        .zip(768..)
        .filter_map(|(rook, index)| rook.and(Some(index)));
    let en_passant = en_passant.map(|square| 772 + square.file().index());
    rights.chain(en_passant).chain((turn == Color::White).then_some(780))
}

fn not_a_book() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the file is not a complete Polyglot (.bin) book")
}
