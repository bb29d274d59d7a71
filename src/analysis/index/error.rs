//! Why an index cannot be made or used.

use std::io;

use crate::{pgn::MAX_GAME_BYTES, toolkit::Diagnostic};

/// Why an [`Index`](super::Index) cannot be made or used. `Unreadable` names the PGN file, and an
/// `Io` error in writing names the index.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum IndexError {
    /// The games are not those that were indexed.
    #[error("the file has changed since it was indexed")]
    Stale,
    /// The index is cut off, or its bytes are not those that were written.
    #[error("the index is damaged")]
    Damaged,
    /// The index has another format, or its maker may have read PGN differently.
    #[error("the index is from another version of tabiya")]
    OtherVersion,
    /// The index is of the games as read with another language or encoding.
    #[error("the index was made with another language or encoding")]
    OtherSettings,
    /// The games changed while they were being read.
    #[error("the file changed while it was being read")]
    Changed,
    /// The games are in a stream, a pipe or a device.
    #[error("only an ordinary file can be indexed")]
    NotAFile,
    /// The games are in several members of a zip archive.
    #[error("an archive of several files cannot be indexed; unpack it first")]
    SeveralMembers,
    /// The game on this line has more than [`MAX_GAME_BYTES`], so its end is not known.
    #[error("the game on line {0} has more than {MAX_GAME_BYTES} bytes, so no index is made")]
    GameTooLong(u64),
    /// The file holds no game, or cannot be read to its end.
    #[error("{0}")]
    Unreadable(Diagnostic),
    /// The system cannot read or write a file.
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(super) type Result<T, E = IndexError> = std::result::Result<T, E>;
