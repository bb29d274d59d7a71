//! Tells when two names are those of one file, which need not exist yet.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// The one name of a file, at the end of any links.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder(&path).join(target);
    }
    // Windows would put `\\?\` before every name that we show.
    if cfg!(unix)
        && let (Ok(folder), Some(name)) = (fs::canonicalize(folder(&path)), path.file_name())
    {
        return folder.join(name);
    }
    path
}

/// The folder of an absolute path.
pub(crate) fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
