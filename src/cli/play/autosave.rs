//! The file that holds the game in play.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::{bail, ensure};
use tabiya::{
    pgn::MAX_GAME_BYTES,
    toolkit::{paths::resolved, replace_file, require_file},
};

use super::{StartError, archive::Shelved};
use crate::cli::saves::files::{Lock, contents, lock};

/// The file that holds the game in play. Only one program at a time has it.
#[derive(Debug)]
pub(super) struct Autosave {
    path: PathBuf,
    /// Missing while the folder allows no lock.
    lock: Option<Lock>,
    /// What we last read or wrote. Anything else in the file is somebody else's work.
    contents: Vec<u8>,
    /// The games that must reach the archive before the file is written again.
    shelf: VecDeque<Shelved>,
}

impl Autosave {
    pub(super) fn open(path: &Path) -> anyhow::Result<Autosave> {
        ensure!(
            !path.exists() || path.is_dir() || require_file(path).is_ok(),
            "cannot keep the game in {}: it is not an ordinary file; use --save with another",
            path.display()
        );
        // A link must share its target's lock, and not be replaced.
        let path = resolved(path);
        let unreadable = |cause| StartError::Unreadable { path: path.clone(), cause };
        if path.is_dir() {
            bail!(unreadable(ErrorKind::IsADirectory.into()));
        }
        if path.metadata().is_ok_and(|file| file.len() > MAX_GAME_BYTES as u64) {
            bail!(StartError::WouldDrop { path, what: "more than one game can take" });
        }
        let Ok(lock) = lock(&path) else {
            bail!(
                "another tabiya is already playing the game in {}; quit it, or use --save with \
                 another file",
                path.display()
            );
        };
        let contents = contents(&path).map_err(unreadable)?;
        Ok(Autosave { path, lock, contents, shelf: VecDeque::new() })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn contents(&self) -> &[u8] {
        &self.contents
    }

    /// Queues a game for the archive.
    pub(super) fn shelve(&mut self, game: Shelved) {
        if !self.shelf.contains(&game) {
            self.shelf.push_back(game);
        }
    }

    /// The games that are still waiting for the archive.
    pub(super) fn shelved(&self) -> impl Iterator<Item = &[u8]> {
        self.shelf.iter().map(|game| game.text.as_slice())
    }

    /// Archives the next shelved game, if there is one, and says where.
    pub(super) fn archive_next(&mut self) -> io::Result<Option<PathBuf>> {
        let Some(game) = self.shelf.front() else { return Ok(None) };
        require_file(&self.path)?;
        let place = game.store(&self.path)?;
        self.shelf.pop_front();
        Ok(Some(place))
    }

    pub(super) fn write(&mut self, game: &[u8]) -> io::Result<()> {
        debug_assert!(self.shelf.is_empty(), "the file may hold a game that is not archived yet");
        if self.lock.is_none() {
            self.lock = lock(&self.path)?;
        }
        let found = contents(&self.path)?;
        if !found.is_empty() && found != self.contents {
            return Err(io::Error::other("another program has changed the file"));
        }
        if found != game {
            replace_file(&self.path, game)?;
        }
        self.contents = game.to_vec();
        Ok(())
    }
}
