//! Outputs that are written to where they are, and never replaced: streams, pipes and devices.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use crate::toolkit::paths::{folder, link_chain};

/// Whether the name is, or links to, anything but an ordinary file or a place for a new one.
pub(super) fn is_stream(path: &Path) -> bool {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => true,
        // Windows has no metadata for its devices. Any other cause shows when the name is opened.
        Err(error) if error.kind() != ErrorKind::NotFound => true,
        _ => descriptor(path).is_some(),
    }
}

/// The name of an open file that `path` leads to, as `/dev/stdout` leads to `/proc/7/fd/1`.
///
/// The file behind it may be an ordinary one, but its owner would not follow a replacement.
fn descriptor(path: &Path) -> Option<PathBuf> {
    link_chain(path).find(|name| {
        let folder = folder(name);
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
    })
}

/// Opens a stream for writing, and keeps what it holds.
pub(super) fn open(path: &Path) -> io::Result<File> {
    let Some(name) = descriptor(path) else { return File::options().write(true).open(path) };
    #[cfg(unix)]
    if let Some(standard) = duplicate_standard(&name) {
        return standard;
    }
    // Linux would open the file anew, whatever its owner opened it for.
    if name.symlink_metadata()?.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is only open for reading"));
    }
    File::options().append(true).open(path)
}

/// A duplicate shares the shell's place in the file, and works for a socket too.
#[cfg(unix)]
fn duplicate_standard(name: &Path) -> Option<io::Result<File>> {
    use std::os::fd::AsFd;

    let is_ours = fs::canonicalize("/dev/fd").is_ok_and(|ours| ours == folder(name));
    let duplicate = match name.file_name().filter(|_| is_ours)?.to_str()? {
        "1" => io::stdout().as_fd().try_clone_to_owned(),
        "2" => io::stderr().as_fd().try_clone_to_owned(),
        _ => return None,
    };
    Some(duplicate.map(File::from))
}
