//! Names of files: what they lead to, and when two are the same.

use std::{
    fs, io, iter,
    path::{Path, PathBuf},
};

/// Whether the name is `-`, which stands for standard input or output.
#[must_use]
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The absolute name of a file and then, while that is a link, of each target in turn.
pub(crate) fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 40;
    let first = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let target = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
    iter::successors(Some(first), target).take(MOST_LINKS + 1).map(in_real_folder)
}

/// The one name of a file, at the end of any links. The file need not exist.
#[must_use]
pub fn resolved(path: &Path) -> PathBuf {
    link_chain(path).last().unwrap_or_else(|| path.to_owned())
}

fn in_real_folder(path: PathBuf) -> PathBuf {
    // Windows would put `\\?\` before every name that we show.
    if cfg!(unix)
        && let (Ok(folder), Some(name)) = (fs::canonicalize(folder(&path)), path.file_name())
    {
        return folder.join(name);
    }
    path
}

/// The folder of an absolute path.
#[must_use]
pub fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The error, with the name of its file before it.
#[must_use]
pub fn named(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{path:?}: {error}"))
}
