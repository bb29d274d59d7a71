//! A fast chess library: legal moves, notation, games and PGN, for standard chess and Chess960.
//!
//! ```
//! use tabiya::Position;
//!
//! let mut position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
//! for mv in position.legal_moves() {
//!     println!("{}", position.san(mv));
//! }
//! position.play(position.parse_move("Ra8")?)?;
//! assert!(position.is_checkmate());
//!
//! let file = "1. f3 e5 2. g4 Qh4# 0-1".as_bytes(); // or any `std::io::Read`
//! let mut games = tabiya::pgn::Reader::new(file);
//! while let Some(game) = games.next_game()? {
//!     assert!(game.replay(|_position, _ply| {})?.is_checkmate());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Start with [`Position`] for the rules, [`Game`] for history and outcomes, and [`pgn`] for files.
//! [`cpu`] gives your own loops the processor's best instructions. An error's `Display` is a phrase
//! for people that includes its cause, so no error has a `source`.
//!
//! # Features
//!
//! With `default-features = false` the crate is rules, notation, PGN and diagrams.
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | Games and outcomes. Positions, boards, squares, pieces and moves, as the text that `Display` gives. A [`Move`] also names its piece, as in `Pe2e4`; for `e2e4`, store a [`UciMove`] |
//! | `variants` (default) | The module `variant`: any placement of pieces, and the variants that Lichess plays |
//! | `openings`, `book`, `syzygy` | Opening names, Polyglot books, endgame tablebases |
//! | `engine` | The modules `engine` and `uci`; turns on `book` and `syzygy` |
//! | `toolkit` | Compressed input, code pages and a parallel pipeline for PGN |
//! | `scan` | The module `analysis` without `review`: facts, filters, the index, tables and statistics; turns on `book`, `openings`, `toolkit` and `variants` |
//! | `analysis` | `scan` and `engine`, and with them the review of games |
//! | `arrow` | `scan`, with tables as Arrow record batches |
//! | `parquet` (default) | `scan`, with tables written as Parquet |
//! | `two-player` | The module `play`: a match with players, clocks and offers |
//! | `cli` (default) | The `tabiya` command, and all of the above but `serde`, `arrow` and `parquet` |
//! | `train` | The module `train` and, with `cli`, its command: matches and tuning of the engine |
//! | `tune` | `train`, and the search's parameters as UCI options |

mod board;
pub mod cpu;
pub mod diagram;
mod game;
mod notation;
pub mod pgn;
mod rules;
mod sort;
pub mod text;

#[cfg(feature = "scan")]
pub mod analysis;
#[cfg(feature = "book")]
pub mod book;
#[cfg(feature = "engine")]
pub mod engine;
#[cfg(feature = "openings")]
pub mod openings;
#[cfg(feature = "two-player")]
pub mod play;
#[cfg(feature = "syzygy")]
pub mod syzygy;
#[cfg(feature = "toolkit")]
pub mod toolkit;
#[cfg(feature = "train")]
pub mod train;
#[cfg(feature = "engine")]
pub mod uci;
#[cfg(feature = "variants")]
pub mod variant;

pub use board::{
    Bitboard, Board, ByColor, Color, Direction, File, Material, Piece, Rank, Role, Square, Squares,
    attacks,
};
pub use game::Game;
pub use notation::{
    CastlingStyle, Epd, EpdError, EpdLine, EpdReader, FenError, Language, MoveError, Operation,
    San, SanMove, Score, Separator, Suffix, TimeControl, UciMove,
};
pub use rules::{
    CastlingSide, DrawReason, IllegalMove, Move, MoveList, Moves, Outcome, PieceValues, Position,
    Setup, SetupError, UnpackError, Unreachable, WinReason, ZobristHash, perft,
};
pub use text::ParseValueError;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeSamples;

#[cfg(all(doctest, feature = "scan"))]
#[doc = include_str!("../docs/library.md")]
struct GuideSamples;
