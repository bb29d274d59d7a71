//! Files of games that are never half written, with their locks and archives.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use tabiya::toolkit::{
    create_file,
    paths::{folder, resolved},
    replace_file, require_file, with_lock,
};

/// Where the games go that have left the save at `path`.
pub(crate) fn archive_folder(path: &Path) -> PathBuf {
    folder_beside(path, "-archive")
}

/// Where the versions of those games go that an `undo` has left behind.
pub(crate) fn undone_folder(path: &Path) -> PathBuf {
    folder_beside(path, "-undone")
}

fn folder_beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    path.with_file_name(name)
}

/// Whether `tabiya play` keeps, or has kept, its game in this file.
pub(crate) fn is_autosave(path: &Path) -> bool {
    lock_path(&resolved(path)).exists()
}

/// Rewrites a file that is not our autosave, through `edit`.
pub(super) fn update(
    path: &Path,
    edit: impl FnOnce(Vec<u8>) -> io::Result<Vec<u8>>,
) -> io::Result<()> {
    let _lock = if is_autosave(path) { lock(path)? } else { None };
    with_lock(path, || replace_file(path, &edit(contents(path)?)?))
}

/// A file that is not there has no contents, and neither has a device.
pub(crate) fn contents(path: &Path) -> io::Result<Vec<u8>> {
    if path.is_file() { fs::read(path) } else { Ok(Vec::new()) }
}

/// The save itself cannot carry the lock, because each write replaces it.
fn lock_path(path: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.extend([path.file_name().unwrap_or_default(), ".lock".as_ref()]);
    path.with_file_name(name)
}

#[derive(Debug)]
pub(crate) struct Lock(File);

/// Closing is not enough while a child process that is just starting shares the open file.
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// Fails only if another program holds the lock. The system frees it when its holder dies.
pub(crate) fn lock(path: &Path) -> io::Result<Option<Lock>> {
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
pub(crate) fn archive(folder: &Path, name: &str, game: &[u8]) -> io::Result<PathBuf> {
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
