//! What a scan has to say once it is over.

use super::{LeftOut, MissingPlayer, MissingTag, Spellings};
use crate::{
    pgn::ErrorKind,
    toolkit::{Diagnostic, DiagnosticKind, Severity},
};

/// How a [`Scan`](super::Scan) went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScanSummary {
    /// The chosen games that gave a value.
    pub games: u64,
    /// All the games that the scan came to, chosen or not. If it was stopped, it may be ahead.
    pub games_seen: u64,
    /// The games that were left out as invalid.
    pub invalid_games: u64,
    /// The games of other variants, and the diagrams, that the work could not take.
    pub left_out: LeftOut,
    /// The files that hold no game, or cannot be read to their end.
    pub invalid_files: u64,
    /// The games that stop short, as the last of a download that broke off does.
    pub cut_off_games: u64,
    /// The warnings about games.
    pub warnings: u64,
    /// What was asked for in vain, or may not be what was meant.
    pub misses: Vec<Miss>,
}

/// Something that a [`Scan`](super::Scan) was asked for, and that the games do not have, or have
/// in doubt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Miss {
    /// A tag that the filter tests, or that a table selects.
    #[error("{0}")]
    Tag(MissingTag),
    /// A player that the filter names.
    #[error("{0}")]
    Player(MissingPlayer),
    /// A name that fits several spellings.
    #[error("{0}")]
    Spellings(Spellings),
    /// A position that was looked for in main lines only, though there are variations.
    #[error("some games have variations, which were not searched")]
    Variations,
    /// A selected column that is null in every row.
    #[error("no game has a value for the column {0:?}")]
    Column(String),
    /// A game beyond the last.
    #[error("there is no game {number}; the input has {games}")]
    Game {
        /// The lowest such number.
        number: u32,
        /// How many games there are.
        games: u64,
    },
}

impl ScanSummary {
    /// Whether any game or file was invalid.
    #[must_use]
    pub const fn has_invalid_input(&self) -> bool {
        self.invalid_games + self.invalid_files > 0
    }

    /// Counts the game as left out, if it has only failed for its rules.
    pub(super) fn leaves_out(&mut self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity() == Severity::InvalidGame
            && matches!(diagnostic.kind(), DiagnosticKind::Pgn(error) if self.left_out.add(error))
    }

    pub(super) fn count(&mut self, diagnostic: &Diagnostic) {
        let is_cut_off = matches!(diagnostic.kind(), DiagnosticKind::Pgn(it) if *it.kind() == ErrorKind::Unfinished);
        self.cut_off_games += u64::from(is_cut_off);
        match diagnostic.severity() {
            Severity::Note => {}
            Severity::Warning => self.warnings += 1,
            Severity::InvalidGame => self.invalid_games += 1,
            Severity::InvalidFile => self.invalid_files += 1,
        }
    }
}
