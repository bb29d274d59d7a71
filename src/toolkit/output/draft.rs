//! The one way to write a file whole: as a draft beside it, which is synced and then renamed.

use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use super::stream;
use crate::toolkit::paths::{folder, resolved};

/// Drafts are hidden, so that a folder given as input does not include them.
const DRAFT_PREFIX: &str = ".tabiya-";

/// A file under a random name, which is deleted if it is dropped before it has its real one.
#[derive(Debug)]
pub(super) struct Draft {
    pub(super) path: TempPath,
    pub(super) target: PathBuf,
}

impl Draft {
    /// Starts a draft for the file that `path` names or links to, with that file's permissions.
    pub(super) fn start(path: &Path) -> io::Result<(Draft, File)> {
        require_file(path)?;
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let target = resolved(path);
        // Opening it ourselves gives the user's usual permissions, and errors without the random name.
        let (file, path) = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .suffix(".part")
            .make_in(folder(&target), |path| File::create_new(path))?
            .into_parts();
        old.inspect(|old| inherit_access(&file, old));
        Ok((Draft { path, target }, file))
    }

    /// Gives the draft its name, in place of any file that has it.
    pub(super) fn replace(self, file: File) -> io::Result<()> {
        file.sync_all()?;
        drop(file);
        self.path.persist(&self.target)?;
        sync_folder(folder(&self.target));
        Ok(())
    }
}

/// Some file systems have no permissions, and few users may give a file away: neither is an error.
fn inherit_access(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
    let _ = file.set_permissions(old.permissions());
}

/// Refuses a name that a rename would destroy.
///
/// # Errors
/// The name is that of a stream, a pipe, a device or a folder.
pub fn require_file(path: &Path) -> io::Result<()> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        Err(ErrorKind::IsADirectory.into())
    } else if stream::is_stream(path) {
        Err(io::Error::other("it is not an ordinary file"))
    } else {
        Ok(())
    }
}

/// Makes a rename outlast a power cut, on the systems that let a folder be synced.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Writes a file that is to be read again, such as a saved game: whole, uncompressed, and never
/// to a stream.
///
/// # Errors
/// The file cannot be written, and stays as it was. The error does not name it.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (draft, mut file) = Draft::start(path)?;
    file.write_all(bytes)?;
    draft.replace(file)
}

/// As [`replace_file`], for a name that is free.
///
/// # Errors
/// Also [`ErrorKind::AlreadyExists`].
pub fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    let (draft, mut file) = Draft::start(path)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    drop(file);
    draft.path.persist_noclobber(&draft.target)?;
    sync_folder(folder(&draft.target));
    Ok(())
}

/// Reads, changes and replaces the file at `path` in `update`, while no other such call on it runs,
/// in any process. Calls must not be nested.
///
/// The lock is on the file's folder, since the file itself is replaced. Where the system cannot
/// lock a folder, as on Windows, `update` runs without it.
pub fn with_lock<T>(path: &Path, update: impl FnOnce() -> T) -> T {
    let lock = File::open(folder(&resolved(path))).ok().filter(|folder| folder.lock().is_ok());
    let outcome = update();
    // Closing is not enough while a child process that is just starting shares the open folder.
    let _ = lock.map(|folder| folder.unlock());
    outcome
}
