//! Files that are never half written: the autosave, its lock and its archive.

use std::{
    collections::VecDeque,
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::StartError;
use crate::{
    pgn::MAX_GAME_BYTES,
    toolkit::{
        output::draft::{create_file, replace_file, require_file},
        paths::{folder, resolved},
    },
};

/// The file that holds the game in play. Only one program at a time has it.
#[derive(Debug)]
pub(super) struct Autosave {
    path: PathBuf,
    /// Missing while the folder allows no lock.
    lock: Option<Lock>,
    /// What we last read or wrote. Anything else in the file is somebody else's work.
    contents: Vec<u8>,
    /// Names and texts of games that must reach the archive before the file is written again.
    shelf: VecDeque<(String, Vec<u8>)>,
}

impl Autosave {
    pub(super) fn open(path: &Path) -> Result<Autosave, StartError> {
        // Caught, this signal makes a write beyond the size limit fail like any other.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
        if path.exists() && !path.is_dir() {
            require_file(path).map_err(|_| StartError::NotAFile { path: path.to_owned() })?;
        }
        // A link must share its target's lock, and not be replaced.
        let path = resolved(path);
        let unreadable = |cause| StartError::Unreadable { path: path.clone(), cause };
        if path.is_dir() {
            return Err(unreadable(ErrorKind::IsADirectory.into()));
        }
        if path.metadata().is_ok_and(|file| file.len() > MAX_GAME_BYTES as u64) {
            return Err(StartError::WouldDrop { path, what: "more than one game can take" });
        }
        let lock = lock(&path).map_err(|_| StartError::InUse { path: path.clone() })?;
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
    pub(super) fn shelve(&mut self, name: String, game: Vec<u8>) {
        let entry = (name, game);
        if !self.shelf.contains(&entry) {
            self.shelf.push_back(entry);
        }
    }

    /// The games that are still waiting for the archive.
    pub(super) fn shelved(&self) -> impl Iterator<Item = &[u8]> {
        self.shelf.iter().map(|(_, game)| game.as_slice())
    }

    /// Archives the next shelved game, if there is one, and says where.
    pub(super) fn archive_next(&mut self) -> io::Result<Option<PathBuf>> {
        let Some((name, game)) = self.shelf.front() else { return Ok(None) };
        require_file(&self.path)?;
        let folder = archive_folder(&self.path);
        let place = archive(&folder, name, game).map_err(|cause| {
            io::Error::new(cause.kind(), format!("cannot write to {}: {cause}", folder.display()))
        })?;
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

/// Where the games go that have left the save at `path`.
pub(super) fn archive_folder(path: &Path) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push("-archive");
    path.with_file_name(name)
}

/// Whether `tabiya play` keeps, or has kept, its game in this file.
pub(in crate::cli) fn is_autosave(path: &Path) -> bool {
    lock_path(&resolved(path)).exists()
}

/// Rewrites a file that is not our autosave, through `edit`.
pub(super) fn update(
    path: &Path,
    edit: impl FnOnce(Vec<u8>) -> io::Result<Vec<u8>>,
) -> io::Result<()> {
    let _lock = if is_autosave(path) { lock(path)? } else { None };
    replace_file(path, &edit(contents(path)?)?)
}

/// A file that is not there has no contents, and neither has a device.
fn contents(path: &Path) -> io::Result<Vec<u8>> {
    if path.is_file() { fs::read(path) } else { Ok(Vec::new()) }
}

/// The save itself cannot carry the lock, because each write replaces it.
fn lock_path(path: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.extend([path.file_name().unwrap_or_default(), ".lock".as_ref()]);
    path.with_file_name(name)
}

#[derive(Debug)]
struct Lock(File);

/// Closing is not enough while a child process that is just starting shares the open file.
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// Fails only if another program holds the lock. The system frees it when its holder dies.
fn lock(path: &Path) -> io::Result<Option<Lock>> {
    let open = || {
        require_file(path)?;
        fs::create_dir_all(folder(path))?;
        let name = lock_path(path);
        File::options()
            .append(true)
            .read(true)
            .create(true)
            .open(&name)
            .or_else(|_| File::open(name))
    };
    let Ok(file) = open() else { return Ok(None) };
    match file.try_lock() {
        Ok(()) => Ok(Some(Lock(file))),
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another tabiya is playing there")),
        Err(TryLockError::Error(_)) => Ok(None),
    }
}

/// Writes a game under a name that is free, unless the very same game is there already.
pub(super) fn archive(folder: &Path, name: &str, game: &[u8]) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut path = folder.join(format!("{name}.pgn"));
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            create_file(&path, game)?;
            break;
        } else if contents(&path).is_ok_and(|found| found == game) {
            break;
        }
        path = folder.join(format!("{name}-{number}.pgn"));
    }
    Ok(path)
}
