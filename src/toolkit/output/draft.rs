//! The one way to write a file whole: as a draft beside it, which is synced and then renamed.

use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use super::{
    stream,
    volume::{rename_new, rename_over, sync_file, sync_folder},
};
use crate::toolkit::paths::{folder, resolved};

/// Drafts are hidden, so that a folder given as input does not include them.
const DRAFT_PREFIX: &str = ".tabiya-";

/// A file under a random name, which is deleted if it is dropped before it has its real one.
#[derive(Debug)]
pub(super) struct Draft {
    pub(super) path: TempPath,
    target: PathBuf,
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

    /// Whether the two would get one name. Windows and macOS ignore its case.
    pub(super) fn has_target_of(&self, other: &Draft) -> bool {
        let folded = |draft: &Draft| draft.target.to_string_lossy().to_lowercase();
        self.target == other.target
            || (cfg!(any(windows, target_os = "macos")) && folded(self) == folded(other))
    }

    /// Gives the draft its name, in place of any file that has it.
    pub(super) fn replace(self, file: File) -> io::Result<()> {
        self.place(file, rename_over)
    }

    fn place(mut self, file: File, rename: fn(&Path, &Path) -> io::Result<()>) -> io::Result<()> {
        sync_file(&file)?;
        drop(file);
        rename(&self.path, &self.target)?;
        self.path.disable_cleanup(true);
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
    draft.place(file, rename_new)
}
