//! Files that are never half written: the autosave, its lock and its archive.

use std::{
    collections::VecDeque,
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::StartError;
use crate::toolkit::paths::{folder, resolved};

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
        // A link must share its target's lock, and not be replaced.
        let path = resolved(path);
        let unreadable = |cause| StartError::Unreadable { path: path.clone(), cause };
        if path.is_dir() {
            return Err(unreadable(ErrorKind::IsADirectory.into()));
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
        let mut folder = self.path.file_stem().unwrap_or_default().to_owned();
        folder.push("-archive");
        let folder = self.path.with_file_name(folder);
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
            replace(&self.path, game)?;
        }
        self.contents = game.to_vec();
        Ok(())
    }
}

/// Rewrites a file that is not our autosave, through `edit`.
pub(super) fn update(
    path: &Path,
    edit: impl FnOnce(Vec<u8>) -> io::Result<Vec<u8>>,
) -> io::Result<()> {
    let _lock = if lock_path(path).exists() { lock(path)? } else { None };
    replace(path, &edit(contents(path)?)?)
}

/// A file that is not there has no contents, and neither has a device.
fn contents(path: &Path) -> io::Result<Vec<u8>> {
    if path.is_file() { fs::read(path) } else { Ok(Vec::new()) }
}

/// Renaming over a device or a pipe would destroy it.
fn require_file(path: &Path) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    Ok(())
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

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    require_file(path)?;
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let file = staged(folder(path), bytes)?;
    if let Some(permissions) = permissions {
        // Some file systems have no permissions to set.
        let _ = file.as_file().set_permissions(permissions);
    }
    file.persist(path)?;
    sync_folder(folder(path));
    Ok(())
}

/// Writes a game under a name that is free, unless the very same game is there already.
fn archive(folder: &Path, name: &str, game: &[u8]) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut path = folder.join(format!("{name}.pgn"));
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            staged(folder, game)?.persist_noclobber(&path)?;
            sync_folder(folder);
            break;
        } else if contents(&path).is_ok_and(|found| found == game) {
            break;
        }
        path = folder.join(format!("{name}-{number}.pgn"));
    }
    Ok(path)
}

/// A temporary file whose bytes have reached the disk.
fn staged(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Opening it ourselves gives the user's usual permissions, and errors without the random name.
    let mut builder = tempfile::Builder::new();
    let mut file = builder.prefix(".tabiya-").make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Makes a rename outlast a power cut, on the systems that let a folder be synced.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
