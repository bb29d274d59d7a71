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

use std::{cmp::Reverse, error::Error, fmt, fs, io, path::Path};

use self::keys::KEYS;
use crate::{CastlingSide, Color, Move, Position, Role, Square};

/// Key, move, weight and four bytes for learning, each with the high byte first.
type Record = [u8; 16];

/// An opening book, held in memory.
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
    /// The file cannot be read, or is not a Polyglot book.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        // A device or a pipe might never end.
        if !fs::metadata(&path).map_err(BookError::Unreadable)?.is_file() {
            return Err(BookError::NotABook);
        }
        Book::from_bytes(fs::read(path).map_err(BookError::Unreadable)?)
    }

    /// Takes the contents of a `.bin` file.
    ///
    /// # Errors
    /// The bytes are not whole records in the order of their keys.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Book, BookError> {
        match bytes.as_chunks() {
            (records @ [_, ..], []) if records.is_sorted_by_key(record_key) => Ok(Book { bytes }),
            _ => Err(BookError::NotABook),
        }
    }

    /// The book's legal moves in `position`, the heaviest first.
    #[must_use]
    pub fn entries(&self, position: &Position) -> Vec<Entry> {
        let (records, key) = (self.records(), key(position));
        let first = records.partition_point(|record| record_key(record) < key);
        let found = records[first..].iter().take_while(|record| record_key(record) == key);
        let mut entries: Vec<Entry> = found.filter_map(|record| entry(record, position)).collect();
        entries.sort_by_key(|entry| Reverse(entry.weight));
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
/// The format also counts an en passant capture that a pin or a check forbids, which a [`Position`]
/// does not record. Such a position has the key of the one without that capture.
///
/// ```
/// assert_eq!(tabiya::book::key(&tabiya::Position::default()), 0x463b_9618_1691_fc9c);
/// ```
#[must_use]
pub fn key(position: &Position) -> u64 {
    let pieces = position.board().iter().map(|(square, piece)| {
        64 * (2 * piece.role.index() + usize::from(piece.color == Color::White)) + square.index()
    });
    let rights = Color::ALL
        .into_iter()
        .flat_map(|color| CastlingSide::ALL.map(|side| position.castling_rook(color, side)))
        .zip(768..)
        .filter_map(|(rook, index)| rook.and(Some(index)));
    let en_passant = position.en_passant().map(|square| 772 + square.file().index());
    let turn = (position.turn() == Color::White).then_some(780);
    pieces.chain(rights).chain(en_passant).chain(turn).fold(0, |key, index| key ^ KEYS[index])
}

fn record_key(record: &Record) -> u64 {
    (u128::from_be_bytes(*record) >> 64) as u64
}

fn entry(record: &Record, position: &Position) -> Option<Entry> {
    let bits = u16::from_be_bytes([record[8], record[9]]);
    let [to, from] = [bits, bits >> 6].map(|bits| Square::from_low_bits(bits as u8));
    let promotion = match bits >> 12 {
        0 => None,
        index => Some(*Role::ALL.get(usize::from(index))?),
    };
    let mv = position.find_move(from, to, promotion).ok()?;
    Some(Entry { mv, weight: u16::from_be_bytes([record[10], record[11]]) })
}

/// Why a book could not be opened.
#[derive(Debug)]
#[non_exhaustive]
pub enum BookError {
    /// The file cannot be read.
    Unreadable(io::Error),
    /// The file is empty, cut short or in another format.
    NotABook,
}

impl fmt::Display for BookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => write!(f, "cannot read the book: {cause}"),
            Self::NotABook => f.write_str("the file is not a complete Polyglot (.bin) book"),
        }
    }
}

impl Error for BookError {}
