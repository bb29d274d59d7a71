//! Where a game goes when it leaves the save, so that each counts once and none is lost.
//!
//! A finished game is archived at once. If `undo` opens it again, it gains a tag that names the
//! archived copy by its hash. Of the two versions, the archive then keeps the last that has a
//! result, and the other goes to a folder beside it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use tabiya::play::VariantMatch;
use xxhash_rust::xxh3::xxh3_64;

use super::record;
use crate::cli::saves::files::{archive, archive_folder, contents, undone_folder};

pub(super) const REPLACES: &str = "Replaces";

/// A game on its way to the archive.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Shelved {
    name: String,
    pub(super) text: Vec<u8>,
    is_finished: bool,
    /// The hash of the finished game that this one was before an `undo`.
    replaces: Option<String>,
}

impl Shelved {
    /// `game`, which is written as `text`.
    pub(super) fn new(game: &VariantMatch, text: Vec<u8>) -> Shelved {
        let replaces = game.tags().get(REPLACES).map(str::to_owned);
        Shelved {
            name: record::archive_name(game),
            text,
            is_finished: game.outcome().is_some(),
            replaces,
        }
    }

    pub(super) fn damaged(text: Vec<u8>) -> Shelved {
        Shelved { name: "damaged".to_owned(), text, is_finished: false, replaces: None }
    }

    /// Writes the game beside the save at `save`, and says where.
    pub(super) fn store(&self, save: &Path) -> io::Result<PathBuf> {
        let write = |folder: PathBuf, text| {
            archive(&folder, &self.name, text).map_err(|cause| {
                let why = format!("cannot write to {}: {cause}", folder.display());
                io::Error::new(cause.kind(), why)
            })
        };
        match self.earlier_version(&archive_folder(save)) {
            Some(_) if !self.is_finished => write(undone_folder(save), &self.text),
            Some((path, text)) => {
                write(undone_folder(save), &text)?;
                fs::remove_file(path)?;
                write(archive_folder(save), &self.text)
            }
            None => write(archive_folder(save), &self.text),
        }
    }

    fn earlier_version(&self, folder: &Path) -> Option<(PathBuf, Vec<u8>)> {
        let wanted = self.replaces.as_ref()?;
        let files = fs::read_dir(folder).ok()?.flatten();
        let namesakes = files.filter(|it| it.file_name().to_string_lossy().starts_with(&self.name));
        let mut games = namesakes.filter_map(|it| Some((it.path(), contents(&it.path()).ok()?)));
        games.find(|(_, text)| hash(text) == *wanted)
    }
}

/// Notes that `game` has been opened again, after it was archived as `finished`.
pub(super) fn mark_as_reopened(game: &mut VariantMatch, finished: &str) {
    game.tags_mut().set(REPLACES, hash(finished.as_bytes()));
}

/// Takes that note back if `game` is again what the archive has.
pub(super) fn unmark_if_restored(game: &mut VariantMatch) {
    let mut restored = game.clone();
    if restored.tags_mut().remove(REPLACES) == Some(hash(record::write(&restored).as_bytes())) {
        *game = restored;
    }
}

fn hash(text: &[u8]) -> String {
    format!("{:016x}", xxh3_64(text))
}
