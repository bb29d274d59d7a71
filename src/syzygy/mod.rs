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

mod fathom;
mod files;

use std::{error::Error, ffi::CString, fmt, io, path::PathBuf};

use crate::{Move, Position};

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

/// An open set of tables, which any number of threads may probe.
///
/// A process has one set at a time. The same paths can be opened again and again, but other paths
/// only after every `Tablebases` has been dropped.
#[derive(Debug)]
pub struct Tablebases(fathom::Lease);

impl Tablebases {
    /// Opens the tables in some directories, separated as in `PATH`: by `:`, or by `;` on Windows.
    ///
    /// Each file's length and signature are checked. Its contents are mapped into memory and
    /// trusted, so it must be a true Syzygy table and stay unchanged while it is open.
    ///
    /// # Errors
    /// A directory cannot be read, a file is damaged, there is no table, or another set is open.
    pub fn open(paths: &str) -> Result<Tablebases, OpenError> {
        files::check(paths)?;
        let paths = CString::new(paths).map_err(|_| OpenError::NoTables)?;
        let lease = fathom::Lease::take(&paths).ok_or(OpenError::AnotherSetOpen)?;
        if lease.max_pieces() == 0 { Err(OpenError::NoTables) } else { Ok(Tablebases(lease)) }
    }

    /// The number of men, kings included, in the largest table.
    #[must_use]
    pub fn max_pieces(&self) -> usize {
        self.0.max_pieces()
    }

    /// The result if the halfmove clock stood at zero, as it does after a capture or a pawn move.
    ///
    /// `None` means that a table is missing or that a side may still castle.
    #[must_use]
    pub fn probe_wdl(&self, position: &Position) -> Option<Wdl> {
        self.0.probe_wdl(position)
    }

    /// The result with the halfmove clock as it stands, and the moves that keep it.
    ///
    /// In a win these are the fastest ways to a capture, a pawn move or mate, so that playing any
    /// of them, move after move, wins. This is far slower than [`Tablebases::probe_wdl`], and needs
    /// the `.rtbz` files too. `None` also means that there is no legal move.
    #[must_use]
    pub fn best_moves(&self, position: &Position) -> Option<(Wdl, Vec<Move>)> {
        let merit = |root: &fathom::RootMove| match root.wdl {
            Wdl::Win | Wdl::CursedWin => (root.wdl, -i64::from(root.distance)),
            // Distances can be a ply off, so only the longest defence is sure to hold.
            Wdl::BlessedLoss => (root.wdl, i64::from(root.distance)),
            Wdl::Draw | Wdl::Loss => (root.wdl, 0),
        };
        let roots = self.0.probe_root(position)?;
        let best = roots.iter().map(merit).max()?;
        let moves = roots
            .iter()
            .filter(|root| merit(root) == best)
            .map(|root| position.find_move(root.from, root.to, root.promotion).ok());
        Some((best.0, moves.collect::<Option<_>>()?))
    }
}

/// Why tablebases could not be opened.
#[derive(Debug)]
#[non_exhaustive]
pub enum OpenError {
    /// This directory or file cannot be read.
    Unreadable(PathBuf, io::Error),
    /// This file is cut short or is no table.
    Damaged(PathBuf),
    /// The directories hold no `.rtbw` file of standard chess.
    NoTables,
    /// Tables from other paths are still open in this process.
    AnotherSetOpen,
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(path, cause) => write!(f, "cannot read {path:?}: {cause}"),
            Self::Damaged(path) => write!(f, "{path:?} is incomplete or is not a Syzygy table"),
            Self::NoTables => f.write_str("no Syzygy tables (.rtbw files) were found"),
            Self::AnotherSetOpen => f.write_str("tablebases from other paths are still open"),
        }
    }
}

impl Error for OpenError {}
