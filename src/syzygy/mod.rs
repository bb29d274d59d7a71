//! Syzygy endgame tablebases.
//!
//! ```no_run
//! use tabiya::{Position, syzygy::{Tablebases, Wdl}};
//!
//! let tables = Tablebases::open("syzygy")?;
//! let position: Position = "8/8/8/8/8/2k5/8/KR6 w - - 0 1".parse()?;
//! assert_eq!(tables.probe_wdl(&position), Some(Wdl::Win));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod blocks;
mod code;
mod combinations;
mod cursor;
mod files;
mod handles;
mod header;
mod layout;
mod leading_pawns;
mod leading_pieces;
mod material;
mod probe;
mod ranking;
mod storage;
mod subtable;
mod symmetry;
mod tables;

use std::{
    fmt, io,
    ops::Neg,
    path::{Path, PathBuf},
};

pub use self::ranking::RankedMove;
use self::{material::MAX_MEN, tables::Tables};
use crate::{Bitboard, Color, Game, Position, Role, Setup};

/// The result of perfect play for the side to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// A forced loss.
    Loss,
    /// A loss but for the fifty-move rule.
    BlessedLoss,
    /// A draw.
    Draw,
    /// A win but for the fifty-move rule.
    CursedWin,
    /// A forced win.
    Win,
}

/// The same result, for the other side.
impl Neg for Wdl {
    type Output = Wdl;

    fn neg(self) -> Wdl {
        match self {
            Wdl::Loss => Wdl::Win,
            Wdl::BlessedLoss => Wdl::CursedWin,
            Wdl::Draw => Wdl::Draw,
            Wdl::CursedWin => Wdl::BlessedLoss,
            Wdl::Win => Wdl::Loss,
        }
    }
}

/// An open set of tables for three to seven men, which any number of threads may probe.
///
/// A table is read when a probe first needs it. A set keeps up to 100 files open, and holds up to
/// 64 MiB of them in memory besides the headers.
///
/// No file can make a probe panic or hang, even if it changes while it is open. Damage to a table's
/// structure gives `None`. Damage that only changes its values cannot be seen and gives wrong
/// answers, so verify a download against its checksums.
pub struct Tablebases {
    tables: Tables,
    max_pieces: usize,
}

impl Tablebases {
    /// Opens the tables in some directories, separated as in `PATH`: by `:`, or by `;` on Windows.
    ///
    /// Each file's length and signature are checked.
    ///
    /// # Errors
    /// A directory cannot be read, a file is damaged ([`io::ErrorKind::InvalidData`]), or there is
    /// no table of results.
    pub fn open(paths: &str) -> io::Result<Tablebases> {
        let tables = Tables::new(files::find(paths)?);
        let max_pieces = tables.max_men().ok_or_else(|| {
            io::Error::new(io::ErrorKind::NotFound, "no Syzygy tables (.rtbw files) were found")
        })?;
        Ok(Tablebases { tables, max_pieces })
    }

    /// Opens these files, of which there may be none. One that is damaged or cannot be read is left
    /// out, and `refuse` is told why.
    pub fn from_files(paths: &[PathBuf], mut refuse: impl FnMut(&Path, io::Error)) -> Tablebases {
        let found = |path: &PathBuf| files::examine(path).map_err(|it| refuse(path, it)).ok()?;
        let tables = Tables::new(paths.iter().filter_map(found).collect());
        // Two bare kings need no table.
        Tablebases { max_pieces: tables.max_men().unwrap_or(2), tables }
    }

    /// The number of men, kings included, in the largest table.
    #[must_use]
    pub fn max_pieces(&self) -> usize {
        self.max_pieces
    }

    /// The result if the halfmove clock stood at zero, as it does after a capture or a pawn move.
    ///
    /// `None` means that a table is missing or damaged, or that a side may still castle. Where a
    /// capture wins, a position of up to eight men needs no table of its own.
    #[must_use]
    pub fn probe_wdl(&self, position: &Position) -> Option<Wdl> {
        probe::result(&self.tables, admit(position, MAX_MEN + 1)?)
    }

    /// What the table of results holds. Unlike [`Tablebases::probe_wdl`], it ignores en passant, and
    /// may be too low where a capture is best.
    #[must_use]
    pub fn stored_wdl(&self, position: &Position) -> Option<Wdl> {
        admit(position, self.max_pieces).and_then(|_| self.tables.stored_result(position))
    }

    /// The distance to zeroing: the plies until a capture, a pawn move or mate, with the winner
    /// hurrying and the loser stalling. It needs the `.rtbz` files too.
    ///
    /// It is positive in a win, negative in a loss, and zero in a draw or after mate. Beyond 100
    /// either way, the fifty-move rule draws. As for [`Tablebases::probe_wdl`], the halfmove clock
    /// is taken to be zero. Some tables round a distance down by a ply.
    ///
    /// ```no_run
    /// let tables = tabiya::syzygy::Tablebases::open("syzygy")?;
    /// assert_eq!(tables.probe_dtz(&"k7/8/1K6/8/8/8/8/7R w - - 0 1".parse()?), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn probe_dtz(&self, position: &Position) -> Option<i32> {
        let prospect = probe::prospect(&self.tables, admit(position, MAX_MEN + 1)?)?;
        let plies = i32::try_from(prospect.plies).ok()?;
        Some(if prospect.result < Wdl::Draw { -plies } else { plies })
    }

    /// Every legal move with its result under the halfmove clock, best first.
    ///
    /// With `.rtbw` files alone, the moves are ranked by result, and a winning capture or pawn move
    /// comes before the other wins.
    ///
    /// ```no_run
    /// use tabiya::{Position, syzygy::{Tablebases, Wdl}};
    ///
    /// let position: Position = "8/k1P5/8/K7/8/8/8/8 w - - 0 1".parse()?;
    /// let moves = Tablebases::open("syzygy")?.ranked_moves(&position).unwrap();
    /// assert_eq!((moves[0].mv, moves[0].result), (position.parse_move("c8=R")?, Wdl::Win));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn ranked_moves(&self, position: &Position) -> Option<Vec<RankedMove>> {
        ranking::rank(&self.tables, admit(position, self.max_pieces)?, &[])
    }

    /// As [`Tablebases::ranked_moves`] for the game's current position, but a move is a draw if it
    /// repeats a position for the third time, or lets the loser force that within two moves.
    #[must_use]
    pub fn ranked_moves_in(&self, game: &Game) -> Option<Vec<RankedMove>> {
        let position = admit(game.position(), self.max_pieces)?;
        ranking::rank(&self.tables, position, &ranking::repeated_positions(game))
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebases").field("max_pieces", &self.max_pieces).finish_non_exhaustive()
    }
}

/// The position, if tables of so many men can hold it.
fn admit(position: &Position, most_men: usize) -> Option<&Position> {
    let is_small = position.board().occupied().count() <= most_men;
    (is_small && position.castling_rooks().is_empty() && is_sound(position)).then_some(position)
}

/// Illegal unchecked moves can garble a position, and only a legal one has an index.
fn is_sound(position: &Position) -> bool {
    let (board, us) = (position.board(), position.turn());
    let add = |(all, twice): (Bitboard, Bitboard), men| (all | men, twice | all & men);
    let roles = Role::ALL.map(|role| board.by_role(role));
    let (all, twice) = roles.into_iter().fold((Bitboard::EMPTY, Bitboard::EMPTY), add);
    let has_one_king = |color| board.pieces(color, Role::King) == position.king(color).into();
    let is_plausible = |square| Setup::from(*position).plausible_en_passant() == Ok(Some(square));
    all == board.occupied()
        && (twice | board.by_color(us) & board.by_color(!us)).is_empty()
        && (board.by_role(Role::Pawn) & Bitboard::BACK_RANKS).is_empty()
        && Color::ALL.into_iter().all(has_one_king)
        && board.attackers(position.king(!us), us, all).is_empty()
        && position.en_passant().is_none_or(is_plausible)
}
