//! The one way to write a file whole: as a draft beside it, which is synced and then renamed.

use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use super::stream;
use crate::toolkit::paths::{folder, resolved};

/// Drafts are hidden, so that a folder given as input does not include them.
pub(crate) const DRAFT_PREFIX: &str = ".tabiya-";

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

/// Refuses a name that a rename would destroy: a stream, a pipe, a device or a folder.
pub(crate) fn require_file(path: &Path) -> io::Result<()> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        Err(ErrorKind::IsADirectory.into())
    } else if stream::is_stream(path) {
        Err(io::Error::other("it is not an ordinary file"))
    } else {
        Ok(())
    }
}

/// Syncs many drafts at once, so that the disk can take them in one go and not one by one.
#[cfg(feature = "analysis")]
pub(crate) fn sync_files(paths: &[PathBuf]) -> io::Result<()> {
    const THREADS: usize = 16;
    let sync = |path| File::options().append(true).open(path)?.sync_all();
    std::thread::scope(|scope| {
        let mut threads = Vec::new();
        for share in paths.chunks(paths.len().div_ceil(THREADS).max(1)) {
            let work = move || share.iter().try_for_each(sync);
            threads.push(std::thread::Builder::new().spawn_scoped(scope, work)?);
        }
        threads.into_iter().try_for_each(|thread| thread.join().expect("syncing does not panic"))
    })
}

/// Makes a rename outlast a power cut, on the systems that let a folder be synced.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Writes a file that is to be read again, such as a saved game: whole, uncompressed, and never
/// to a stream. The error does not name the file.
#[cfg(feature = "analysis")]
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (draft, mut file) = Draft::start(path)?;
    io::Write::write_all(&mut file, bytes)?;
    draft.replace(file)
}

/// As [`replace_file`], but it fails with [`ErrorKind::AlreadyExists`] if the name is taken.
#[cfg(feature = "cli")]
pub(crate) fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    let (draft, mut file) = Draft::start(path)?;
    io::Write::write_all(&mut file, bytes)?;
    file.sync_all()?;
    drop(file);
    draft.path.persist_noclobber(&draft.target)?;
    sync_folder(folder(&draft.target));
    Ok(())
}
