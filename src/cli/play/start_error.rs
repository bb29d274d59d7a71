//! Why a file gives no game to play, and what to do about it.

use std::{io, path::PathBuf};

#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    #[error("cannot read {path}: {cause}")]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{path} was saved by a later version of tabiya, and has been left untouched")]
    LaterVersion { path: PathBuf },
    #[error("cannot play from {path}: {cause}")]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "{path} holds {what}, which saving there would drop; continue a game from it with \
         --from, and use --save with another file or move this one away"
    )]
    WouldDrop { path: PathBuf, what: &'static str },
}
