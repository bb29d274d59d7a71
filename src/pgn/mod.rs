//! Portable Game Notation: a streaming reader, an editable game tree and a writer.
//!
//! A [`Reader`] finds the games in any amount of text, in constant memory. Each is a [`RawGame`],
//! whose tags cost next to nothing and whose moves are only replayed when asked for:
//!
//! ```
//! use tabiya::pgn::Reader;
//!
//! let file = "[White \"Ada\"]\n\n1. f3 e5 (1... d5) 2. g4 Qh4# 0-1".as_bytes();
//! let mut reader = Reader::new(file);
//! while let Some(game) = reader.next_game()? {
//!     assert_eq!(game.tag("White").as_deref(), Some("Ada"));
//!     let end = game.replay(|position, ply| println!("{} in {position}", ply.san(position)))?;
//!     assert!(end.is_checkmate());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`GameTree`] holds one game with its comments and variations, and writes the export format.
//! [`Reader::games`] is an iterator of them. A [`Visitor`] sees the same parts as they stream by.
//!
//! Those calls give a [`Position`](crate::Position), and so are for standard chess and Chess960. With
//! the feature `variants`, each has a twin such as `variant_tree`, which takes games of any rules.
//!
//! Reading is tolerant of how text is saved, copied and typed, but never guesses at a move. A bad
//! game gives an [`Error`] with its line, column and cause, and the next game is still read.

// In layers: a module uses only those of the groups above its own.
mod departure;
mod nag;
mod result;

mod error_kind;
mod syntax;

mod comments;
pub(crate) mod input;
mod tags;

mod error;

pub(crate) mod replay;

mod write;

#[cfg(feature = "scan")]
mod game_buffer;
mod tree;

mod reader;

mod patch;

pub use comments::comment::Comment;
pub use departure::Departure;
pub use error::Error;
pub use error_kind::ErrorKind;
pub use nag::Nag;
pub use reader::{Games, ReadError, Reader};
pub use replay::{
    position::GamePosition,
    raw_game::RawGame,
    visitor::{Flow, Visitor},
};
pub use result::GameResult;
pub use tags::Tags;
#[cfg(feature = "variants")]
pub use tree::variants::VariantTree;
pub use tree::{
    GameTree, Tree,
    annotations::Annotations,
    node::{Node, NodeId},
};
pub use write::format::FormatOptions;
#[cfg(feature = "scan")]
pub(crate) use {
    comments::commands,
    game_buffer::GameBuffer,
    syntax::tag_text::{WELL_KNOWN, read_name, well_known},
    write::retag::Header,
};

pub use crate::notation::{Ply, Variant};

/// The most bytes that one game may take.
pub const MAX_GAME_BYTES: usize = 16 << 20;
/// The most tags that one game may have.
pub const MAX_TAGS: usize = 1_000;
/// How deeply variations may be nested.
pub const MAX_NESTING: usize = 1_000;
/// The most moves and comments that are read into one [`GameTree`].
pub const MAX_TREE_ITEMS: usize = 200_000;

type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;

const NO_MATCH: nom::Err<()> = nom::Err::Error(());
